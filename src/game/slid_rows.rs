//! A game's slides on packed boards, looked up row by row.

use super::{Line, Packed, Row, RowTable, Rules};

/// A table of what every row becomes when slid left and right. Two tiles of the top packed rank
/// merge into one of the same rank, since the next would not fit.
pub struct SlidRows(RowTable<[Row; 2]>);

impl SlidRows {
    /// Builds the table from [`Rules::slide_line`].
    pub fn of(rules: &dyn Rules) -> SlidRows {
        let reversed = |[a, b, c, d]: Line| [d, c, b, a];
        SlidRows(RowTable::build(|line| {
            let left = rules.slide_line(line).after;
            let right = reversed(rules.slide_line(reversed(line)).after);
            [Packed::row_of(left), Packed::row_of(right)]
        }))
    }

    /// What `row` becomes when slid left, and when slid right.
    #[inline(always)]
    pub fn row(&self, row: Row) -> [Row; 2] {
        self.0[row]
    }

    /// The board after each direction's slide, and a bit for each direction that is legal.
    #[inline(always)]
    pub fn slides(&self, board: Packed) -> ([Packed; 4], u32) {
        let (left, right) = self.sideways(board);
        let (up, down) = self.sideways(board.transposed());
        let (up, down) = (up.transposed(), down.transposed());
        let moved = |slid: Packed| u32::from(slid != board);
        (
            [up, right, down, left],
            moved(up) | moved(right) << 1 | moved(down) << 2 | moved(left) << 3,
        )
    }

    /// The board slid left, and slid right.
    #[inline(always)]
    fn sideways(&self, board: Packed) -> (Packed, Packed) {
        let [a, b, c, d] = board.rows();
        let (a, b, c, d) = (self.0[a], self.0[b], self.0[c], self.0[d]);
        (Packed::from_rows([a[0], b[0], c[0], d[0]]), Packed::from_rows([a[1], b[1], c[1], d[1]]))
    }
}
