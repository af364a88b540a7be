//! A fast `one_ply` for 2048's heuristic, since a search spends most of its time on the last ply.
//!
//! Two facts save work. A new tile changes only one row and one column, so the other lines are slid
//! just once. And the tile slides to the same place from every cell of a gap, which is a run of
//! empty cells in a line, so each gap is tried just once.

use std::hint::select_unpredictable;

use tilesaver_game::{CELLS, ClassicTree, FOUR_WEIGHT, Packed, Row, RowTable, TWO_WEIGHT};

use super::Tables;
use crate::eval::{Value, mean};

/// Bit packing: a row's value is shifted up by this many bits, and the lowest is set if the row
/// moved. One addition of four rows then gives both their value and whether the slide is legal.
const MOVED_BITS: u32 = 3;
/// A row with rank 1 in one cell, for each of the four cells. Multiplying by these is quicker than
/// a shift by a variable amount.
const PLACES: [Row; 4] = [1, 1 << 4, 1 << 8, 1 << 12];

/// For each empty cell, the value of the better of the two slides along the rows, after a 2 appears
/// there and after a 4. Each value is shifted up by [`MOVED_BITS`].
type Bests = [[Value; 2]; CELLS];

impl Tables {
    /// Gives exactly what `Evaluator::mean_of_best` gives. It also adds the same to `slides`, four
    /// for each new tile, though it works out equal slides only once.
    #[inline]
    pub fn last_ply(&self, board: Packed, slides: &mut u64) -> Value {
        let turned = board.transposed();
        // Rows and columns are both looked up first, so that the waits for memory overlap.
        let (rows, columns) = (self.slid_board(board), self.slid_board(turned));
        let [sideways, lengthways] = &mut [Bests::default(); 2];
        self.find_bests(board, &rows, sideways);
        self.find_bests(turned, &columns, lengthways);
        let mut empty = board.empty_bits();
        let (mut cells, mut twos, mut fours) = (0, 0, 0);
        while empty != 0 {
            let cell = take_cell(&mut empty);
            let (across, down) = (sideways[cell], lengthways[cell % 4 * 4 + cell / 4]);
            twos += across[0].max(down[0]) >> MOVED_BITS;
            fours += across[1].max(down[1]) >> MOVED_BITS;
            cells += 1;
        }
        *slides += u64::from(8 * cells);
        let sum =
            i64::from(twos) * i64::from(TWO_WEIGHT) + i64::from(fours) * i64::from(FOUR_WEIGHT);
        mean(sum, cells * (TWO_WEIGHT + FOUR_WEIGHT))
    }

    /// The board after a slide to the left and after one to the right, with no new tile.
    #[inline(always)]
    fn slid_board(&self, board: Packed) -> BothSlides {
        let ([a, b, c, d], slid) = (board.rows(), &self.slid);
        slid[a].with(slid[b].at(1)).with(slid[c].at(2)).with(slid[d].at(3))
    }

    /// Fills in `bests` for every empty cell of `board`, gap by gap.
    #[inline(never)]
    fn find_bests(&self, board: Packed, slid_board: &BothSlides, bests: &mut Bests) {
        let empty = board.empty_bits();
        let mut firsts = empty & !(empty << 4 & 0xfff0_fff0_fff0_fff0);
        let mut lasts = empty & !(empty >> 4 & 0x0fff_0fff_0fff_0fff);
        while firsts != 0 {
            let (first, last) = (take_cell(&mut firsts), take_cell(&mut lasts));
            let row = (board.0 >> (first / 4 * 16)) as Row;
            let other_rows = slid_board.without(self.slid[row].at(first / 4));
            let gap = Gap { first, last, row, other_rows };
            self.fill(gap, 1, bests);
            self.fill(gap, 2, bests);
        }
    }

    /// Fills in `bests` for a new tile of this rank in each cell of one gap.
    ///
    /// A new tile with an empty cell beside it can always slide that way. So only the gap's first
    /// cell can make left illegal, and only its last cell right.
    #[inline(always)]
    fn fill(&self, gap: Gap, rank: Row, bests: &mut Bests) {
        let Gap { first, last, .. } = gap;
        let (left, left_if_legal) = self.slide(gap, first, rank, 0);
        let (right, right_if_legal) = self.slide(gap, last, rank, 1);
        let tile = usize::from(rank - 1);
        // In a short gap the two middle cells are also its ends, and are overwritten.
        bests[(first + last) / 2][tile] = left.max(right);
        bests[(first + last).div_ceil(2)][tile] = left.max(right);
        bests[last][tile] = left.max(right_if_legal);
        bests[first][tile] =
            left_if_legal.max(select_unpredictable(first == last, right_if_legal, right));
    }

    /// The value after a new tile in `cell` and a slide, to the left if `way` is 0 and to the right
    /// if it is 1. The second result is the same, but is the value of a lost game if no tile moved.
    #[inline(always)]
    fn slide(&self, gap: Gap, cell: usize, rank: Row, way: usize) -> (Value, Value) {
        let row = self.slid[gap.row | (rank * PLACES[cell % 4])];
        let board = gap.other_rows.with(row.at(gap.first / 4));
        let (columns, rows) = (Packed(board.upright[way]), board.values_and_moved[way]);
        let value = rows + (self.values.sum_of_rows(columns) << MOVED_BITS);
        let has_moved = rows & ((1 << MOVED_BITS) - 1) != 0;
        (value, select_unpredictable(has_moved, value, self.dead << MOVED_BITS))
    }
}

/// Removes the lowest cell from a set of cells, and returns its index. The set has the lowest of
/// each cell's four bits.
#[inline(always)]
fn take_cell(cells: &mut u64) -> usize {
    let cell = cells.trailing_zeros() as usize / 4 % CELLS;
    *cells &= *cells - 1;
    cell
}

/// A run of empty cells in one row, from the cell `first` to the cell `last`.
#[derive(Clone, Copy)]
struct Gap {
    first: usize,
    last: usize,
    row: Row,
    other_rows: BothSlides,
}

/// One or more rows after a slide to the left, and after a slide to the right.
#[derive(Clone, Copy)]
pub struct BothSlides {
    /// The slid rows, transposed, so that the board's columns can be looked up as rows.
    upright: [u64; 2],
    /// The sum of the slid rows' values, packed as [`MOVED_BITS`] describes.
    values_and_moved: [Value; 2],
}

impl BothSlides {
    /// Both slides of every possible row, each placed as the board's first row.
    pub fn table(values: &RowTable<Value>) -> RowTable<BothSlides> {
        let tree = ClassicTree::shared();
        RowTable::build(|line| {
            let row = Packed::row_of(line);
            let slid = tree.slid_row(row);
            BothSlides {
                upright: slid.map(|slid| Packed(slid.into()).transposed().0),
                values_and_moved: slid
                    .map(|slid| values[slid] << MOVED_BITS | Value::from(slid != row)),
            }
        })
    }

    /// Moves a single row from the board's first row to the row with this index.
    #[inline(always)]
    fn at(self, index: usize) -> BothSlides {
        let ([left, right], place) = (self.upright, u64::from(PLACES[index]));
        BothSlides { upright: [left * place, right * place], ..self }
    }

    #[inline(always)]
    fn with(self, other: BothSlides) -> BothSlides {
        let ([a, b], [c, d]) = (self.upright, other.upright);
        let ([e, f], [g, h]) = (self.values_and_moved, other.values_and_moved);
        BothSlides { upright: [a | c, b | d], values_and_moved: [e + g, f + h] }
    }

    #[inline(always)]
    fn without(self, other: BothSlides) -> BothSlides {
        let ([a, b], [c, d]) = (self.upright, other.upright);
        let ([e, f], [g, h]) = (self.values_and_moved, other.values_and_moved);
        BothSlides { upright: [a ^ c, b ^ d], values_and_moved: [e - g, f - h] }
    }
}
