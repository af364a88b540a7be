//! A network as one search uses it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::neural::{Activations, Kernel};
use super::tuples::UNITS_PER_MOVE;
use super::{Learnable, MOVE, Network};
use crate::eval::{Evaluator, Tuning, Value};
use crate::game::{Packed, Rank};

const VALUE_PER_TUPLE_UNIT: Value = MOVE / UNITS_PER_MOVE as Value;
const MEMO_BITS: u32 = 14;

#[derive(Clone, Copy, Default)]
struct Remembered {
    board: Packed,
    context: u32,
    value: Value,
}

pub struct NetworkEvaluator {
    network: Arc<Network>,
    dead: Value,
    /// Recent boards with their values: most leaves of a search come up more than once. It changes
    /// no value, and the empty board in a fresh entry is never asked for.
    memo: Box<[Cell<Remembered>]>,
    activations: RefCell<Activations>,
}

impl NetworkEvaluator {
    pub fn new(network: Arc<Network>) -> NetworkEvaluator {
        NetworkEvaluator {
            dead: network.dead(),
            network,
            memo: vec![Cell::default(); 1 << MEMO_BITS].into(),
            activations: Activations::new(Kernel::for_play()).into(),
        }
    }

    /// The value of one of the boards that stand for a slide.
    #[inline(always)]
    fn board_value<T: Learnable>(&self, slid: T::Node, board: Packed) -> Value {
        let context = if self.network.neural.is_some() { T::context(slid) } else { 0 };
        let spread = board.0 ^ board.0 >> 29 ^ u64::from(context) << 30;
        let index = spread.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - MEMO_BITS);
        let entry = &self.memo[index as usize];
        if (entry.get().board, entry.get().context) != (board, context) {
            entry.set(Remembered { board, context, value: self.fresh_value::<T>(slid, board) });
        }
        entry.get().value
    }

    #[inline(never)]
    fn fresh_value<T: Learnable>(&self, slid: T::Node, board: Packed) -> Value {
        let tuple_sum = self.network.tuple_sum(board);
        let Some(neural) = &self.network.neural else { return VALUE_PER_TUPLE_UNIT * tuple_sum };
        let activations = &mut self.activations.borrow_mut();
        let sight = neural.look(board, T::context(slid), tuple_sum, activations);
        neural.value_of(T::chance(slid, &sight, &activations.outputs))
    }
}

impl<T: Learnable> Evaluator<T> for NetworkEvaluator {
    /// Training hardly goes past the first 32768.
    const CEILING: Rank = 14;

    fn tuning(&self) -> Tuning {
        self.network.tuning()
    }

    #[inline(always)]
    fn dead(&self) -> Value {
        self.dead
    }

    #[inline(always)]
    fn value(&self, slid: T::Node) -> Value {
        let (mut sum, mut count) = (0, 0);
        for board in T::boards_after(slid) {
            (sum, count) = (sum + self.board_value::<T>(slid, board), count + 1);
        }
        (sum / count).max(self.dead + 1)
    }

    #[inline]
    fn one_ply(&self, tree: T, slid: T::Node, slides: &mut u64) -> Value {
        self.mean_of_best(tree, tree.last_outcomes(slid), slides)
    }
}
