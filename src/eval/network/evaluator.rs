//! A network as one search uses it.

use std::cell::Cell;
use std::sync::Arc;

use super::{Learnable, Network};
use crate::eval::{AutoPlan, Evaluator, Margins, Value};
use crate::game::{Packed, Rank};

/// Finer than the weights, so that rounding a mean loses nothing that matters.
pub const VALUE_PER_UNIT: Value = 8;
const MEMO_BITS: u32 = 14;

pub struct NetworkEvaluator {
    network: Arc<Network>,
    /// Recent boards with their sums: most leaves of a search come up more than once. It changes
    /// no value, and the empty board in a fresh entry is never asked for.
    memo: Box<[Cell<(Packed, Value)>]>,
}

impl NetworkEvaluator {
    pub fn new(network: Arc<Network>) -> NetworkEvaluator {
        NetworkEvaluator { network, memo: vec![Cell::default(); 1 << MEMO_BITS].into() }
    }

    #[inline(always)]
    fn sum(&self, board: Packed) -> Value {
        let spread = (board.0 ^ board.0 >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let entry = &self.memo[(spread >> (u64::BITS - MEMO_BITS)) as usize];
        if entry.get().0 != board {
            entry.set((board, self.network.sum(board)));
        }
        entry.get().1
    }
}

impl<T: Learnable> Evaluator<T> for NetworkEvaluator {
    const COST: u32 = T::COST;
    const AUTO: AutoPlan = T::AUTO;
    const MARGINS: Margins = T::MARGINS;

    /// Training hardly goes past the first 32768.
    const CEILING: Rank = 14;

    fn trusted_from(&self) -> Value {
        if self.network.layout.has_endgame { Value::MIN } else { T::TRUSTED_FROM }
    }

    fn dead(&self) -> Value {
        T::DEAD
    }

    #[inline(always)]
    fn value(&self, slid: T::Node) -> Value {
        let (mut sum, mut count) = (0, 0);
        for board in T::boards_after(slid) {
            (sum, count) = (sum + self.sum(board), count + 1);
        }
        (VALUE_PER_UNIT * sum / count).max(T::DEAD + 1)
    }

    #[inline]
    fn one_ply(&self, tree: T, slid: T::Node, slides: &mut u64) -> Value {
        self.mean_of_best(tree, tree.last_outcomes(slid), slides)
    }
}
