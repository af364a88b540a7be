//! The row heuristic for 2048, with the weights that nneonneo published.

mod last_ply;

use std::rc::Rc;
use std::sync::LazyLock;

use last_ply::BothSlides;
use tilesaver_game::{ClassicTree, Line, Packed, Rank, RowTable};

use super::line_terms::{empty_cells, tiles_in_runs, unevenness};
use super::strategy::TileSizes;
use super::{Deepening, Evaluator, Heuristic, Margins, Tuning, Value};

const BASE: Value = 200_000;
const PER_EMPTY_CELL: Value = 270;
const PER_TILE_IN_A_RUN: Value = 700;
const PER_UNEVENNESS: Value = 47;
/// A tile's bulk is its rank to the power of 3.5. Penalising it rewards merging large tiles.
const PER_BULK: f64 = 11.0;

/// A line's terms, given the sum of its tiles' bulks.
fn terms_with_bulk(line: Line, bulk: f64) -> [Value; 4] {
    [
        -PER_UNEVENNESS * unevenness(line, 4),
        PER_TILE_IN_A_RUN * tiles_in_runs(line),
        -((PER_BULK * bulk + 0.5) as Value),
        PER_EMPTY_CELL * empty_cells(line),
    ]
}

/// Rank^3.5 is found by a square root, which unlike `powf` rounds the same on every platform.
fn bulk(rank: Rank) -> f64 {
    f64::from(u32::from(rank).pow(7)).sqrt()
}

/// The lookup tables, with an entry for every possible line.
struct Tables {
    values: RowTable<Value>,
    slid: RowTable<BothSlides>,
    /// The value of a lost game: less than eight of the worst line.
    dead: Value,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let bulks: [f64; 16] = std::array::from_fn(|rank| bulk(rank as Rank));
    let values = RowTable::build(|line| {
        let bulk = line.iter().map(|&rank| bulks[usize::from(rank)]).sum();
        BASE + terms_with_bulk(line, bulk).iter().sum::<Value>()
    });
    let slid = BothSlides::table(&values);
    let worst_line = values.entries().iter().copied().fold(0, Value::min);
    Tables { values, slid, dead: 8 * worst_line - 1 }
});

/// The hand-made evaluator for 2048: the sum of a value for each row and each column.
#[derive(Clone, Copy)]
pub struct ClassicHeuristic(&'static Tables);

impl ClassicHeuristic {
    /// The heuristic. Its lookup tables are built on the first call, and shared by all later ones.
    pub fn shared() -> Self {
        ClassicHeuristic(&TABLES)
    }

    /// The value of every possible row or column.
    pub fn row_values(self) -> &'static RowTable<Value> {
        &self.0.values
    }
}

impl Heuristic<ClassicTree> for ClassicHeuristic {
    const LINE_BASE: Value = BASE;

    fn line_terms(line: Line) -> [Value; 4] {
        terms_with_bulk(line, line.into_iter().map(bulk).sum())
    }

    fn board(afterstate: Packed) -> Packed {
        afterstate
    }
}

impl Evaluator<ClassicTree> for ClassicHeuristic {
    const HAS_TERMS: bool = true;

    fn tuning(&self) -> Tuning {
        Tuning {
            cost: 1,
            margins: Margins { slight: 500, serious: 20_000 },
            deepening: Deepening { three_ply_halvings: 8, halvings_a_ply: 1, growth: 4 },
            strategy: Rc::new(TileSizes { usual_slides: 100_000 }),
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

    #[inline(always)]
    fn one_ply(&self, _: ClassicTree, board: Packed, slides: &mut u64) -> Value {
        self.0.last_ply(board, slides)
    }
}
