//! 2048 on packed boards, by row lookup.

use std::sync::LazyLock;

use super::{Classic, Line, Packed, Position, Rank, Row, RowTable, Rules, Tree};

/// The odds of the new tile being a 2 or a 4.
pub const TWO_WEIGHT: u32 = 9;
pub const FOUR_WEIGHT: u32 = 1;

static SLID_ROWS: LazyLock<RowTable<[Row; 2]>> = LazyLock::new(|| {
    let reversed = |[a, b, c, d]: Line| [d, c, b, a];
    RowTable::build(|line| {
        let left = Classic.slide_line(line).after;
        let right = reversed(Classic.slide_line(reversed(line)).after);
        [Packed::row_of(left), Packed::row_of(right)]
    })
});

/// Two tiles of the top packed rank merge into one of the same rank.
#[derive(Clone, Copy)]
pub struct ClassicTree(&'static RowTable<[Row; 2]>);

impl ClassicTree {
    pub fn shared() -> Self {
        ClassicTree(&SLID_ROWS)
    }

    /// The row slid left and slid right.
    #[inline(always)]
    pub fn slid_row(self, row: Row) -> [Row; 2] {
        self.0[row]
    }

    #[inline(always)]
    fn slid_sideways(self, board: Packed) -> (Packed, Packed) {
        let [a, b, c, d] = board.rows();
        let (a, b, c, d) = (self.0[a], self.0[b], self.0[c], self.0[d]);
        (Packed::from_rows([a[0], b[0], c[0], d[0]]), Packed::from_rows([a[1], b[1], c[1], d[1]]))
    }
}

impl Tree for ClassicTree {
    type Node = Packed;
    type Outcomes = Spawns;

    fn root(self, position: &Position, ceiling: Rank) -> Packed {
        Packed::new(&position.board.renumbered(ceiling))
    }

    #[inline(always)]
    fn slides(self, board: Packed) -> ([Packed; 4], u32) {
        let (left, right) = self.slid_sideways(board);
        let (up, down) = self.slid_sideways(board.transposed());
        let (up, down) = (up.transposed(), down.transposed());
        let moved = |slid: Packed| u32::from(slid != board);
        (
            [up, right, down, left],
            moved(up) | moved(right) << 1 | moved(down) << 2 | moved(left) << 3,
        )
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

#[derive(Clone)]
pub struct Spawns {
    board: Packed,
    /// Each bit is itself a packed 2 or 4 in an empty cell.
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
