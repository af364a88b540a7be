//! The game tree of 2048, on packed boards, with slides looked up row by row.

use std::sync::LazyLock;

use super::{Classic, Packed, Position, Rank, Row, SlidRows, Tree};

/// The weight of a new tile being a 2, against [`FOUR_WEIGHT`].
pub const TWO_WEIGHT: u32 = 9;
/// The weight of a new tile being a 4, against [`TWO_WEIGHT`].
pub const FOUR_WEIGHT: u32 = 1;

static SLID_ROWS: LazyLock<SlidRows> = LazyLock::new(|| SlidRows::of(&Classic));

/// The [`Tree`] of 2048. A node is just a packed board.
#[derive(Clone, Copy)]
pub struct ClassicTree(&'static SlidRows);

impl ClassicTree {
    /// The tree, whose lookup table is built on first use and shared by all threads.
    pub fn shared() -> Self {
        ClassicTree(&SLID_ROWS)
    }

    /// What `row` becomes when slid left, and when slid right.
    #[inline(always)]
    pub fn slid_row(self, row: Row) -> [Row; 2] {
        self.0.row(row)
    }
}

impl Tree for ClassicTree {
    type Node = Packed;
    type Outcomes = Spawns;

    fn root(self, position: &Position, ceiling: Rank) -> Packed {
        let board = position.board.renumbered(ceiling);
        // Only sixteen different tiles cannot be renumbered to fit. They have no move, and packing
        // would make two of them equal. So an empty board stands in for them, since it has no move
        // either.
        if board.top_rank() > Packed::TOP_RANK { Packed(0) } else { Packed::new(&board) }
    }

    #[inline(always)]
    fn slides(self, board: Packed) -> ([Packed; 4], u32) {
        self.0.slides(board)
    }

    #[inline(always)]
    fn outcomes(self, board: Packed) -> (Spawns, u32) {
        let empty = board.empty_bits();
        (
            Spawns { board, tiles: empty | empty << 1 },
            empty.count_ones() * (TWO_WEIGHT + FOUR_WEIGHT),
        )
    }

    #[inline(always)]
    fn key(board: Packed) -> (u64, u32) {
        (board.0, 0)
    }
}

/// An iterator over the boards that a new tile can make of an afterstate, each with its weight.
#[derive(Clone)]
pub struct Spawns {
    board: Packed,
    /// The new tiles still to yield. Each set bit, taken alone, is a packed 2 or 4 in an empty
    /// cell.
    tiles: u64,
}

impl Iterator for Spawns {
    type Item = (Packed, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.tiles == 0 {
            return None;
        }
        let tile = self.tiles & self.tiles.wrapping_neg();
        self.tiles ^= tile;
        let is_two = tile & 0x1111_1111_1111_1111 != 0;
        Some((Packed(self.board.0 | tile), if is_two { TWO_WEIGHT } else { FOUR_WEIGHT }))
    }
}
