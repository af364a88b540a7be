//! The evaluator that values boards by an n-tuple network.

use std::cell::Cell;
use std::sync::Arc;

use tilesaver_game::{Board, Packed, Rank};

use super::learnable::mean_after;
use super::profile::TupleProfile;
use super::tuples::{Tuples, UNITS_PER_MOVE};
use super::{Learnable, MOVE, USUAL_CEILING};
use crate::eval::{Evaluator, Tuning, Value};

const VALUE_PER_TUPLE_UNIT: Value = MOVE / UNITS_PER_MOVE as Value;
const MEMO_BITS: u32 = 14;

/// An n-tuple network as one search uses it.
pub struct TupleEvaluator {
    tuples: Arc<Tuples>,
    profile: TupleProfile,
    /// Recent boards with their values, since most leaves of a search come up more than once. An
    /// unused entry holds the empty board, which no search evaluates.
    memo: Box<[Cell<(Packed, Value)>]>,
}

impl TupleEvaluator {
    #[inline(never)]
    pub fn new(tuples: &Arc<Tuples>) -> TupleEvaluator {
        TupleEvaluator {
            tuples: tuples.clone(),
            profile: TupleProfile::of(tuples.spec),
            memo: vec![Cell::default(); 1 << MEMO_BITS].into(),
        }
    }

    #[inline(always)]
    fn board_value(&self, board: Packed) -> Value {
        let entry = &self.memo[board.slot(0, MEMO_BITS)];
        if entry.get().0 != board {
            entry.set((board, VALUE_PER_TUPLE_UNIT * self.tuples.sum(board)));
        }
        entry.get().1
    }
}

impl<T: Learnable> Evaluator<T> for TupleEvaluator {
    fn ceiling(&self, _: &Board) -> Rank {
        USUAL_CEILING
    }

    fn tuning(&self) -> Tuning {
        self.profile.tuning.clone()
    }

    #[inline(always)]
    fn dead(&self) -> Value {
        self.profile.dead
    }

    #[inline(always)]
    fn value(&self, afterstate: T::Node) -> Value {
        mean_after::<T>(afterstate, self.profile.dead, |board| self.board_value(board))
    }

    #[inline]
    fn one_ply(&self, tree: T, afterstate: T::Node, slides: &mut u64) -> Value {
        self.mean_of_best(tree, tree.last_outcomes(afterstate), slides)
    }
}
