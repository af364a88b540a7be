//! A network with a neural part, as one search uses it.

use std::cell::{Ref, RefCell};
use std::sync::Arc;

use super::neural::{Activations, Kernel, Neural, OUTPUT_BITS, OUTPUTS, Symmetry, sigmoid};
use super::{Learnable, Network, memo_slot};
use crate::eval::{Guide, Value, odds_step};
use crate::game::Packed;

const MEMO_BITS: u32 = 15;
/// A remembered output keeps this many bits fewer, which leaves steps of 1/1024 in its log-odds.
const DROPPED_BITS: u32 = OUTPUT_BITS - 10;
/// A reply is skipped when its guessed log-odds trail the best one's by over 1 / this.
const HOPELESS_ODDS_PARTS: i64 = 16;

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
    activations: RefCell<Activations>,
    /// It changes no value, and the empty board in a fresh entry is never asked for.
    memo: RefCell<Box<[Verdict]>>,
}

impl Judge {
    /// `None` if the network has no neural part.
    pub fn new(network: &Arc<Network>) -> Option<Judge> {
        network.neural.is_some().then(|| Judge {
            network: network.clone(),
            activations: Activations::new(Kernel::for_play()).into(),
            memo: RefCell::new(vec![Verdict::default(); 1 << MEMO_BITS].into()),
        })
    }

    /// The value of a board after a slide.
    #[inline(never)]
    pub fn value<T: Learnable>(&self, slid: T::Node) -> Value {
        let (mut sum, mut count) = (0, 0);
        for board in T::boards_after(slid) {
            (sum, count) = (sum + self.verdict::<T>(slid, board).value, count + 1);
        }
        // Only a lost game is worth 0.
        (sum / count).max(1)
    }

    fn neural(&self) -> &Neural {
        self.network.neural.as_ref().expect("a judge is only made for a network that has one")
    }

    #[inline(never)]
    fn verdict<T: Learnable>(&self, slid: T::Node, board: Packed) -> Ref<'_, Verdict> {
        let context = T::context(slid);
        let slot = memo_slot(board, context, MEMO_BITS);
        self.refresh::<T>(&mut self.memo.borrow_mut()[slot], slid, board, context);
        Ref::map(self.memo.borrow(), |memo| &memo[slot])
    }

    #[inline(always)]
    fn refresh<T: Learnable>(
        &self,
        verdict: &mut Verdict,
        slid: T::Node,
        board: Packed,
        context: u32,
    ) {
        if (verdict.board, verdict.context) == (board, context) {
            return;
        }
        let (neural, activations) = (self.neural(), &mut *self.activations.borrow_mut());
        let sight = neural.look(board, context, self.network.tuple_sum(board), activations);
        *verdict = Verdict {
            board,
            context,
            value: neural.value_of(T::chance(slid, &sight, &activations.outputs)),
            symmetry: sight.symmetry,
            outputs: std::array::from_fn(|index| shortened(activations.outputs[index])),
        };
    }

    fn guess(&self, verdict: &Verdict, output: usize) -> Value {
        // No output has learned what follows the top tile of Threes, which ends the game.
        if verdict.value == self.neural().top_value() {
            return verdict.value;
        }
        self.neural().value_of(sigmoid(i32::from(verdict.outputs[output]) << DROPPED_BITS)).max(1)
    }
}

#[inline(always)]
fn shortened(output: i32) -> i16 {
    (output >> DROPPED_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

impl<T: Learnable> Guide<T> for Judge {
    fn best_guess(&self, slid: T::Node, outcome: T::Node) -> Value {
        let verdict = self.verdict::<T>(slid, T::board_between(slid, outcome));
        self.guess(&verdict, T::output(slid, outcome, verdict.symmetry))
    }

    fn guesses(
        &self,
        slid: T::Node,
        outcome: T::Node,
        options: &[T::Node; 4],
        legal: u32,
    ) -> [Value; 4] {
        let mut guesses = [0; 4];
        for direction in (0..4).filter(|direction| legal >> direction & 1 == 1) {
            let verdict = self.verdict::<T>(slid, T::board_between(slid, outcome));
            guesses[direction] =
                match T::reply_output(outcome, verdict.symmetry.direction(direction)) {
                    Some(output) => self.guess(&verdict, output),
                    None => {
                        drop(verdict);
                        self.value::<T>(options[direction])
                    }
                };
        }
        guesses
    }

    /// A fixed step in log-odds, since that is how the network's errors are spread.
    fn least_hopeful(&self, best: Value) -> Value {
        best - odds_step(best, self.neural().top_value(), HOPELESS_ODDS_PARTS)
    }
}
