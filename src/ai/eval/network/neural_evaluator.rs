//! A network with a neural part, as one search uses it.

use std::cell::{Ref, RefCell};
use std::sync::Arc;

use tilesaver_game::Packed;

use super::learnable::mean_after;
use super::neural::{
    Activations, Chance, Kernel, Neural, OUTPUT_BITS, OUTPUTS, SURE, Symmetry, sigmoid,
};
use super::profile::Odds;
use super::{Learnable, Network};
use crate::eval::{Guide, Value, odds_step};

const MEMO_BITS: u32 = 15;
/// A remembered output keeps this many bits fewer, which leaves steps of 1/1024 in its log-odds.
const DROPPED_BITS: u32 = OUTPUT_BITS - 10;

/// What the network made of a board.
#[derive(Clone, Copy, Default)]
struct Verdict {
    board: Packed,
    context: u32,
    value: Value,
    symmetry: Symmetry,
    outputs: [i16; OUTPUTS],
}

pub struct Judge {
    network: Arc<Network>,
    odds: Odds,
    activations: RefCell<Activations>,
    /// It changes no value, and the empty board in a fresh entry is never asked for.
    memo: RefCell<Box<[Verdict]>>,
}

impl Judge {
    pub fn new(network: Arc<Network>, odds: Odds) -> Judge {
        Judge {
            network,
            odds,
            activations: Activations::new(Kernel::for_play()).into(),
            memo: RefCell::new(vec![Verdict::default(); 1 << MEMO_BITS].into()),
        }
    }

    /// The value of a board after a slide.
    #[inline(never)]
    pub fn value<T: Learnable>(&self, afterstate: T::Node) -> Value {
        mean_after::<T>(afterstate, 0, |board| self.verdict::<T>(afterstate, board).value)
    }

    fn neural(&self) -> &Neural {
        self.network.neural.as_ref().expect("a judge is only made for a network that has one")
    }

    #[inline(never)]
    fn verdict<T: Learnable>(&self, afterstate: T::Node, board: Packed) -> Ref<'_, Verdict> {
        let context = T::context(afterstate);
        let slot = board.slot(context, MEMO_BITS);
        self.refresh::<T>(&mut self.memo.borrow_mut()[slot], afterstate, board, context);
        Ref::map(self.memo.borrow(), |memo| &memo[slot])
    }

    #[inline(always)]
    fn refresh<T: Learnable>(
        &self,
        verdict: &mut Verdict,
        afterstate: T::Node,
        board: Packed,
        context: u32,
    ) {
        if (verdict.board, verdict.context) == (board, context) {
            return;
        }
        let (neural, activations) = (self.neural(), &mut *self.activations.borrow_mut());
        let input = neural.forward(board, context, self.network.prior(board), activations);
        *verdict = Verdict {
            board,
            context,
            value: self.value_of(T::chance(afterstate, &input, &activations.outputs)),
            symmetry: input.symmetry,
            outputs: std::array::from_fn(|index| shortened(activations.outputs[index])),
        };
    }

    #[inline(always)]
    fn value_of(&self, chance: Chance) -> Value {
        (self.odds.top as u64 * u64::from(chance) / u64::from(SURE)) as Value
    }

    fn estimate(&self, verdict: &Verdict, output: usize) -> Value {
        // No output has learned what follows the top tile of Threes, which ends the game.
        if verdict.value == self.odds.top {
            return verdict.value;
        }
        self.value_of(sigmoid(i32::from(verdict.outputs[output]) << DROPPED_BITS)).max(1)
    }
}

#[inline(always)]
fn shortened(output: i32) -> i16 {
    (output >> DROPPED_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

impl<T: Learnable> Guide<T> for Judge {
    fn estimate_best_reply(&self, afterstate: T::Node, outcome: T::Node) -> Value {
        let verdict = self.verdict::<T>(afterstate, T::board_between(afterstate, outcome));
        self.estimate(&verdict, T::output(afterstate, outcome, verdict.symmetry))
    }

    fn estimate_replies(
        &self,
        afterstate: T::Node,
        outcome: T::Node,
        options: &[T::Node; 4],
        legal: u32,
    ) -> [Value; 4] {
        let outputs = T::first_reply_output(outcome).map(|first| {
            (first, self.verdict::<T>(afterstate, T::board_between(afterstate, outcome)))
        });
        let mut estimates = [0; 4];
        for direction in (0..4).filter(|direction| legal >> direction & 1 == 1) {
            estimates[direction] = match &outputs {
                Some((first, verdict)) => {
                    self.estimate(verdict, first + verdict.symmetry.direction(direction))
                }
                None => self.value::<T>(options[direction]),
            };
        }
        estimates
    }

    /// A fixed step in log-odds, since that is how the network's errors are spread.
    fn pruning_threshold(&self, best: Value) -> Value {
        best - odds_step(best, self.odds.top, self.odds.hopeless_parts)
    }
}
