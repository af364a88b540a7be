//! The row heuristic for 2048, with the weights that nneonneo published.

use std::sync::LazyLock;

use super::line_shape::{empty_cells, tiles_in_runs, unevenness};
use super::{AutoPlan, Evaluator, Focus, Margins, Tuning, Value, mean};
use crate::game::{ClassicTree, FOUR_WEIGHT, Line, Packed, Row, RowTable, TWO_WEIGHT};

const BASE: Value = 200_000;
const PER_EMPTY_CELL: Value = 270;
const PER_TILE_IN_A_RUN: Value = 700;
const PER_UNEVENNESS: Value = 47;
const PER_BULK: f64 = 11.0;

fn line_value(line: Line, bulks: &[f64; 16]) -> Value {
    let bulk: f64 = line.iter().map(|&rank| bulks[usize::from(rank)]).sum();
    BASE + PER_EMPTY_CELL * empty_cells(line) + PER_TILE_IN_A_RUN * tiles_in_runs(line)
        - PER_UNEVENNESS * unevenness(line, 4)
        - (PER_BULK * bulk + 0.5) as Value
}

/// Bit packing: a row's value is shifted up by this many bits, and the lowest is set if the row
/// moved. One addition of four rows then gives both their value and whether the slide is legal.
const MOVED_BITS: u32 = 3;
/// Rank 1 in each cell of a row. Multiplying by these is quicker than a shift by a variable.
const PLACES: [Row; 4] = [1, 1 << 4, 1 << 8, 1 << 12];

/// Rows after sliding left and after sliding right, with all that the last ply wants to know.
#[derive(Clone, Copy)]
struct BothSlides {
    /// Stood up as columns.
    upright: [u64; 2],
    values_and_moved: [Value; 2],
}

struct Tables {
    values: RowTable<Value>,
    slid: RowTable<BothSlides>,
    dead: Value,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    // Rank^3.5 by square root: unlike `powf`, that rounds the same on every platform.
    let bulks = std::array::from_fn(|rank| (rank.pow(7) as f64).sqrt());
    let values = RowTable::build(|line| line_value(line, &bulks));
    let tree = ClassicTree::shared();
    let slid = RowTable::build(|line| {
        let row = Packed::row_of(line);
        let slid = tree.slid_row(row);
        BothSlides {
            upright: slid.map(|slid| Packed(slid.into()).transposed().0),
            values_and_moved: slid
                .map(|slid| values[slid] << MOVED_BITS | Value::from(slid != row)),
        }
    });
    let worst_line = values.entries().iter().copied().fold(0, Value::min);
    Tables { values, slid, dead: 8 * worst_line - 1 }
});

/// The sum of a value for each row and each column.
#[derive(Clone, Copy)]
pub struct ClassicHeuristic(&'static Tables);

impl ClassicHeuristic {
    pub fn shared() -> Self {
        ClassicHeuristic(&TABLES)
    }

    pub fn row_values(self) -> &'static RowTable<Value> {
        &self.0.values
    }
}

impl Evaluator<ClassicTree> for ClassicHeuristic {
    fn tuning(&self) -> Tuning {
        Tuning {
            cost: 1,
            margins: Margins { slight: 500, serious: 20_000 },
            auto: AutoPlan {
                usual_slides: 100_000,
                focus: Focus::TileSizes,
                two_ply_halvings: None,
                first_halvings: 8,
                halvings_a_ply: 1,
                growth: 4,
                trusted_from: Value::MIN,
            },
        }
    }

    #[inline(always)]
    fn dead(&self) -> Value {
        self.0.dead
    }

    #[inline(always)]
    fn value(&self, board: Packed) -> Value {
        self.0.values.sum_of_rows(board) + self.0.values.sum_of_rows(board.transposed())
    }

    /// A new tile changes one row and one column, so the other lines are slid just once.
    #[inline]
    fn one_ply(&self, _: ClassicTree, board: Packed, slides: &mut u64) -> Value {
        let sideways = Axis::new(*self, board);
        let lengthways = Axis::new(*self, board.transposed());
        let mut empty = board.empty_bits();
        let cells = empty.count_ones();
        let (mut twos, mut fours) = (0, 0);
        while empty != 0 {
            let cell = empty.trailing_zeros() as usize / 4;
            empty &= empty - 1;
            let (row, column) = (cell / 4 % 4, cell % 4);
            let (across, down) = (PLACES[column], PLACES[row]);
            twos += sideways.best(row, across).max(lengthways.best(column, down)) >> MOVED_BITS;
            fours +=
                sideways.best(row, 2 * across).max(lengthways.best(column, 2 * down)) >> MOVED_BITS;
        }
        *slides += u64::from(8 * cells);
        let sum =
            i64::from(twos) * i64::from(TWO_WEIGHT) + i64::from(fours) * i64::from(FOUR_WEIGHT);
        mean(sum, cells * (TWO_WEIGHT + FOUR_WEIGHT))
    }
}

/// A board slid both ways along its rows, ready for one row to be swapped.
struct Axis {
    heuristic: ClassicHeuristic,
    rows: [Row; 4],
    /// For each row, the other three added up.
    others: [BothSlides; 4],
}

impl Axis {
    #[inline(always)]
    fn new(heuristic: ClassicHeuristic, board: Packed) -> Axis {
        let (rows, table) = (board.rows(), &heuristic.0.slid);
        let (a, b) = (table[rows[0]], table[rows[1]].at(1));
        let (c, d) = (table[rows[2]].at(2), table[rows[3]].at(3));
        let (upper, lower) = (a.with(b), c.with(d));
        Axis {
            heuristic,
            rows,
            others: [b.with(lower), a.with(lower), upper.with(d), upper.with(c)],
        }
    }

    /// The better of the two slides once `tile` is in row `index`, above [`MOVED_BITS`].
    #[inline(always)]
    fn best(&self, index: usize, tile: Row) -> Value {
        let slid = self.heuristic.0.slid[self.rows[index] | tile];
        let whole = self.others[index].with(slid.at(index));
        self.value(whole, 0).max(self.value(whole, 1))
    }

    #[inline(always)]
    fn value(&self, whole: BothSlides, way: usize) -> Value {
        let (columns, rows) = (Packed(whole.upright[way]), whole.values_and_moved[way]);
        let Tables { values, dead, .. } = self.heuristic.0;
        let has_moved = rows & ((1 << MOVED_BITS) - 1) != 0;
        let value = rows + (values.sum_of_rows(columns) << MOVED_BITS);
        std::hint::select_unpredictable(has_moved, value, dead << MOVED_BITS)
    }
}

impl BothSlides {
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
}
