//! The row heuristic for 2048, with the weights that nneonneo published.

use std::sync::LazyLock;

use super::line_shape::{empty_cells, tiles_in_runs, unevenness};
use super::{AutoPlan, Evaluator, Focus, Value, mean};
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

/// A row after sliding one way, with all that the last ply wants to know of it.
#[derive(Clone, Copy)]
struct SlidRow {
    /// The row stood up as column 0.
    upright: u64,
    value: Value,
    moved: u32,
}

struct Tables {
    values: RowTable<Value>,
    slid: RowTable<[SlidRow; 2]>,
    dead: Value,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    // Rank^3.5 by square root: unlike `powf`, that rounds the same on every platform.
    let bulks = std::array::from_fn(|rank| (rank.pow(7) as f64).sqrt());
    let values = RowTable::build(|line| line_value(line, &bulks));
    let tree = ClassicTree::shared();
    let slid = RowTable::build(|line| {
        let row = Packed::row_of(line);
        tree.slid_row(row).map(|slid| SlidRow {
            upright: Packed(slid.into()).transposed().0,
            value: values[slid],
            moved: u32::from(slid != row),
        })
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

    #[inline(always)]
    fn rows_value(self, board: Packed) -> Value {
        let [a, b, c, d] = board.rows();
        let values = &self.0.values;
        values[a] + values[b] + values[c] + values[d]
    }
}

impl Evaluator<ClassicTree> for ClassicHeuristic {
    const COST: u32 = 1;
    const AUTO: AutoPlan = AutoPlan {
        usual_slides: 100_000,
        focus: Focus::TileSizes,
        first_halvings: 8,
        halvings_a_ply: 1,
        growth: 4,
    };

    #[inline(always)]
    fn dead(&self) -> Value {
        self.0.dead
    }

    #[inline(always)]
    fn value(&self, board: Packed) -> Value {
        self.rows_value(board) + self.rows_value(board.transposed())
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
            twos +=
                sideways.best(row, 1 << (4 * column)).max(lengthways.best(column, 1 << (4 * row)));
            fours +=
                sideways.best(row, 2 << (4 * column)).max(lengthways.best(column, 2 << (4 * row)));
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
    /// For each way and row, the other three rows added up.
    others: [[SlidRow; 4]; 2],
}

impl Axis {
    #[inline(always)]
    fn new(heuristic: ClassicHeuristic, board: Packed) -> Axis {
        let rows = board.rows();
        let table = &heuristic.0.slid;
        let others = [Self::all_but_each(0, rows, table), Self::all_but_each(1, rows, table)];
        Axis { heuristic, rows, others }
    }

    #[inline(always)]
    fn all_but_each(way: usize, rows: [Row; 4], table: &RowTable<[SlidRow; 2]>) -> [SlidRow; 4] {
        let (a, b) = (table[rows[0]][way], table[rows[1]][way].at(1));
        let (c, d) = (table[rows[2]][way].at(2), table[rows[3]][way].at(3));
        let (upper, lower) = (a.with(b), c.with(d));
        [b.with(lower), a.with(lower), upper.with(d), upper.with(c)]
    }

    /// The better of the two slides once `tile` is in row `index`.
    #[inline(always)]
    fn best(&self, index: usize, tile: Row) -> Value {
        let slid = &self.heuristic.0.slid[self.rows[index] | tile];
        let left = self.value(self.others[0][index].with(slid[0].at(index)));
        let right = self.value(self.others[1][index].with(slid[1].at(index)));
        left.max(right)
    }

    #[inline(always)]
    fn value(&self, whole: SlidRow) -> Value {
        let value = whole.value + self.heuristic.rows_value(Packed(whole.upright));
        std::hint::select_unpredictable(whole.moved != 0, value, self.heuristic.0.dead)
    }
}

impl SlidRow {
    #[inline(always)]
    fn at(self, index: usize) -> SlidRow {
        SlidRow { upright: self.upright << (4 * index), ..self }
    }

    #[inline(always)]
    fn with(self, other: SlidRow) -> SlidRow {
        SlidRow {
            upright: self.upright | other.upright,
            value: self.value + other.value,
            moved: self.moved | other.moved,
        }
    }
}
