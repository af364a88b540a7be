//! A network as one search uses it.

use std::cell::Cell;
use std::sync::Arc;

use tilesaver_game::{Board, Packed, Rank};

use super::learnable::mean_after;
use super::neural::FIRST_ORDERED;
use super::neural_evaluator::Judge;
use super::profile::Profile;
use super::tuples::UNITS_PER_MOVE;
use super::{Learnable, MOVE, Network, USUAL_CEILING};
use crate::eval::{Evaluator, Guide, Tuning, Value};

const VALUE_PER_TUPLE_UNIT: Value = MOVE / UNITS_PER_MOVE as Value;
const MEMO_BITS: u32 = 14;

pub struct NetworkEvaluator {
    network: Arc<Network>,
    profile: Profile,
    /// Gives every value if the network has a neural part.
    judge: Option<Judge>,
    /// Recent boards with their n-tuple sums: most leaves of a search come up more than once. It
    /// changes no value, and the empty board in a fresh entry is never asked for.
    memo: Box<[Cell<(Packed, Value)>]>,
}

impl NetworkEvaluator {
    pub fn new(network: Arc<Network>) -> NetworkEvaluator {
        let profile = Profile::of(&network);
        NetworkEvaluator {
            judge: profile.odds.map(|odds| Judge::new(network.clone(), odds)),
            profile,
            network,
            memo: vec![Cell::default(); 1 << MEMO_BITS].into(),
        }
    }

    #[inline(always)]
    fn tuple_value(&self, board: Packed) -> Value {
        let entry = &self.memo[board.slot(0, MEMO_BITS)];
        if entry.get().0 != board {
            entry.set((board, VALUE_PER_TUPLE_UNIT * self.network.tuple_sum(board)));
        }
        entry.get().1
    }
}

impl<T: Learnable> Evaluator<T> for NetworkEvaluator {
    fn ceiling(&self, root: &Board) -> Rank {
        let has_six_sizes = (root.ranks_present() >> FIRST_ORDERED).count_ones() >= 6;
        if has_six_sizes { self.profile.crowded_ceiling } else { USUAL_CEILING }
    }

    fn tuning(&self) -> Tuning {
        self.profile.tuning
    }

    #[inline(always)]
    fn guide(&self) -> Option<&dyn Guide<T>> {
        self.judge.as_ref().map(|judge| judge as _)
    }

    #[inline(always)]
    fn dead(&self) -> Value {
        self.profile.dead
    }

    #[inline(always)]
    fn value(&self, afterstate: T::Node) -> Value {
        match &self.judge {
            Some(judge) => judge.value::<T>(afterstate),
            None => mean_after::<T>(afterstate, self.profile.dead, |board| self.tuple_value(board)),
        }
    }

    #[inline]
    fn one_ply(&self, tree: T, afterstate: T::Node, slides: &mut u64) -> Value {
        self.mean_of_best(tree, tree.last_outcomes(afterstate), slides)
    }
}
