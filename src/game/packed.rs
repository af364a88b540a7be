//! The search's bitboard: four bits a cell, in one word.

use std::ops::Index;

use super::{Board, Line, Rank};

/// One row of a packed board: four cells, the leftmost in the lowest bits.
pub type Row = u16;

/// A bitboard: a board's sixteen ranks in four bits each, with cell 0 in the lowest bits.
///
/// ```
/// # use tilesaver_game::{Board, Packed};
/// let board = Board([1, 2, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
/// assert_eq!(Packed::new(&board).rows(), [0x4321, 0, 0, 0]);
/// assert_eq!(Packed::new(&board).transposed().rows(), [1, 2, 3, 4]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Packed(pub u64);

impl Packed {
    /// The highest rank that fits in four bits.
    pub const TOP_RANK: Rank = 15;

    /// Packs a board. Ranks above [`Self::TOP_RANK`] are cut down to it, so call
    /// [`Board::renumbered`] first.
    pub fn new(board: &Board) -> Packed {
        let ranks = board.0.iter().rev().map(|&rank| u64::from(rank.min(Self::TOP_RANK)));
        Packed(ranks.fold(0, |cells, rank| cells << 4 | rank))
    }

    pub fn unpacked(self) -> Board {
        Board(std::array::from_fn(|cell| (self.0 >> (4 * cell)) as Rank & 15))
    }

    /// Packs one line, cutting its ranks down as [`Self::new`] does.
    pub fn row_of(line: Line) -> Row {
        line.iter().rev().fold(0, |row, &rank| row << 4 | Row::from(rank.min(Self::TOP_RANK)))
    }

    /// The four rows, from the top.
    #[inline(always)]
    pub fn rows(self) -> [Row; 4] {
        [self.0 as Row, (self.0 >> 16) as Row, (self.0 >> 32) as Row, (self.0 >> 48) as Row]
    }

    #[inline(always)]
    pub fn from_rows([a, b, c, d]: [Row; 4]) -> Packed {
        Packed(u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48)
    }

    /// The board with its rows as columns. It swaps the cells across the diagonal of each 2x2
    /// block, and then the blocks.
    #[inline(always)]
    pub fn transposed(self) -> Packed {
        let cells = (self.0 ^ self.0 >> 12) & 0x0000_f0f0_0000_f0f0;
        let half = self.0 ^ cells ^ cells << 12;
        let blocks = (half ^ half >> 24) & 0x0000_0000_ff00_ff00;
        Packed(half ^ blocks ^ blocks << 24)
    }

    /// The rank of the largest tile. It is found bit by bit from the top, in all cells at once, by
    /// keeping only the cells that match the largest rank in the bits so far.
    #[inline(always)]
    pub fn top_rank(self) -> Rank {
        let (mut leaders, mut rank) = (0x1111_1111_1111_1111, 0);
        for bit in [3, 2, 1, 0] {
            let ahead = leaders & self.0 >> bit;
            rank |= Rank::from(ahead != 0) << bit;
            leaders = if ahead != 0 { ahead } else { leaders };
        }
        rank
    }

    /// The board with each cell's rank replaced, by a table that replaces two cells at once. It is
    /// written without a loop, which a build for size would not unroll.
    #[inline(always)]
    pub fn renamed(self, pairs: &[u8; 256]) -> Packed {
        #[inline(always)]
        fn row(row: Row, pairs: &[u8; 256]) -> Row {
            Row::from(pairs[usize::from(row >> 8)]) << 8 | Row::from(pairs[usize::from(row & 255)])
        }
        let [a, b, c, d] = self.rows();
        Packed::from_rows([row(a, pairs), row(b, pairs), row(c, pairs), row(d, pairs)])
    }

    /// The index of this board in a hash table of 2^`bits` entries, by Fibonacci hashing. `label`
    /// is the rest of the key, and is mixed in.
    #[inline(always)]
    pub fn slot(self, label: u32, bits: u32) -> usize {
        let spread = self.0 ^ self.0 >> 29 ^ u64::from(label) << 30;
        (spread.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - bits)) as usize
    }

    /// A mask with the lowest bit of every empty cell set.
    #[inline(always)]
    pub fn empty_bits(self) -> u64 {
        let pairs = self.0 | self.0 >> 2;
        !(pairs | pairs >> 1) & 0x1111_1111_1111_1111
    }
}

const ROWS: usize = 1 << Row::BITS;

/// A lookup table with an entry for every possible [`Row`].
pub struct RowTable<T>(Box<[T; ROWS]>);

impl<T> RowTable<T> {
    /// Fills the table by calling `entry` with the four ranks of each row.
    pub fn build(mut entry: impl FnMut(Line) -> T) -> Self {
        let line = |row: usize| [row, row >> 4, row >> 8, row >> 12].map(|rank| rank as Rank & 15);
        let entries: Box<[T]> = (0..ROWS).map(|row| entry(line(row))).collect();
        RowTable(entries.try_into().unwrap_or_else(|_| unreachable!("one entry for each row")))
    }

    /// All entries, in the order of their rows.
    pub fn entries(&self) -> &[T] {
        &self.0[..]
    }
}

impl RowTable<i32> {
    /// The sum of the entries for the board's four rows.
    #[inline(always)]
    pub fn sum_of_rows(&self, board: Packed) -> i32 {
        let [a, b, c, d] = board.rows();
        self[a] + self[b] + self[c] + self[d]
    }
}

impl<T> Index<Row> for RowTable<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, row: Row) -> &T {
        &self.0[usize::from(row)]
    }
}
