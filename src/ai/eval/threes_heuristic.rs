//! The row heuristic for Threes, with the weights that halfrost published.

use std::rc::Rc;
use std::sync::LazyLock;

use tilesaver_game::{Line, Packed, RowTable, ThreesNode, ThreesTree};

use super::line_terms::{empty_cells, tiles_in_runs, unevenness};
use super::strategy::TileSizes;
use super::{Deepening, Evaluator, Heuristic, Margins, Tuning, Value};

const BASE: Value = 10_000;
const PER_EMPTY_CELL: Value = 500;
const PER_TILE_IN_A_RUN: Value = 200;
const PER_ONE_BESIDE_TWO: Value = 700;
const PER_UNEVENNESS: Value = 40;
const PER_RANK: Value = 100;
/// Every value is multiplied by this, so that rounding a mean loses nothing that matters.
const SCALE: Value = 16;

/// The value of every line, and the value of a lost game: less than eight of the worst line.
static TABLE: LazyLock<(RowTable<Value>, Value)> = LazyLock::new(|| {
    let values = RowTable::build(|line| {
        ThreesHeuristic::LINE_BASE + ThreesHeuristic::line_terms(line).iter().sum::<Value>()
    });
    let worst_line = values.entries().iter().copied().fold(0, Value::min);
    (values, 8 * worst_line - 1)
});

/// The hand-made evaluator for Threes: the sum of a value for each row and each column.
#[derive(Clone, Copy)]
pub struct ThreesHeuristic {
    values: &'static RowTable<Value>,
    dead: Value,
}

impl ThreesHeuristic {
    /// The heuristic. Its lookup table is built on the first call, and shared by all later ones.
    pub fn shared() -> Self {
        ThreesHeuristic { values: &TABLE.0, dead: TABLE.1 }
    }
}

impl Heuristic<ThreesTree> for ThreesHeuristic {
    const LINE_BASE: Value = SCALE * BASE;

    fn line_terms(line: Line) -> [Value; 4] {
        let ones_beside_twos =
            line.windows(2).filter(|pair| matches!(pair, [1, 2] | [2, 1])).count() as Value;
        let terms = [
            -PER_UNEVENNESS * unevenness(line, 2),
            PER_TILE_IN_A_RUN * tiles_in_runs(line) + PER_ONE_BESIDE_TWO * ones_beside_twos,
            -PER_RANK * line.into_iter().map(Value::from).sum::<Value>(),
            PER_EMPTY_CELL * empty_cells(line),
        ];
        terms.map(|term| SCALE * term)
    }

    fn board(afterstate: ThreesNode) -> Packed {
        afterstate.board
    }
}

impl Evaluator<ThreesTree> for ThreesHeuristic {
    const HAS_TERMS: bool = true;

    fn tuning(&self) -> Tuning {
        Tuning {
            cost: 3,
            margins: Margins { slight: 3_200, serious: 48_000 },
            deepening: Deepening { three_ply_halvings: 6, halvings_a_ply: 2, growth: 12 },
            strategy: Rc::new(TileSizes { usual_slides: 35_000 }),
        }
    }

    #[inline(always)]
    fn dead(&self) -> Value {
        self.dead
    }

    #[inline(always)]
    fn value(&self, afterstate: ThreesNode) -> Value {
        self.values.sum_of_rows(afterstate.board)
            + self.values.sum_of_rows(afterstate.board.transposed())
    }

    /// The heuristic ignores the preview, so the last ply tries only where the previewed tile
    /// lands, and not which tile is previewed next.
    #[inline]
    fn one_ply(&self, tree: ThreesTree, afterstate: ThreesNode, slides: &mut u64) -> Value {
        let outcomes = afterstate.landings().map(|board| (afterstate.on(board), 1));
        self.mean_of_best(tree, (outcomes, afterstate.landing_count()), slides)
    }
}
