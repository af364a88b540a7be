//! The evaluator that values boards by a neural network, and guides the search with its outputs.

use std::cell::{Ref, RefCell};
use std::sync::Arc;

use tilesaver_game::{Board, Packed, Rank};

use super::Learnable;
use super::learnable::mean_after;
use super::neural::{
    Activations, Chance, FIRST_ORDERED, Kernel, Neural, OUTPUT_BITS, OUTPUTS, SURE, Symmetry,
    sigmoid,
};
use super::profile::NeuralProfile;
use super::tuples::Tuples;
use crate::eval::{Evaluator, Guide, Tuning, Value};

/// The value of a lost game, which has no chance of going on.
const DEAD: Value = 0;
const MEMO_BITS: u32 = 15;
/// The memo drops this many low bits of each output, which leaves steps of 1/1024 in log-odds.
const DROPPED_BITS: u32 = OUTPUT_BITS - 10;

/// The result of one forward pass, with the board and context that it is for.
#[derive(Clone, Copy, Default)]
struct Evaluation {
    board: Packed,
    context: u32,
    value: Value,
    /// How the board was turned for the network. The outputs refer to the turned board.
    symmetry: Symmetry,
    /// The outputs, each without its [`DROPPED_BITS`].
    outputs: [i16; OUTPUTS],
}

/// A neural network as one search uses it. A value is the chance that the game goes on, scaled to
/// the profile's top value.
pub struct NeuralEvaluator {
    neural: Arc<Neural>,
    /// The n-tuple network whose values the neural one corrects, if it was trained to.
    prior: Option<Arc<Tuples>>,
    profile: NeuralProfile,
    activations: RefCell<Activations>,
    /// Recent evaluations, since a search asks about most boards more than once. An unused entry
    /// holds the empty board, which no search evaluates.
    memo: RefCell<Box<[Evaluation]>>,
}

impl NeuralEvaluator {
    /// The evaluator for a network that values every board of a game.
    pub fn for_whole_games(neural: &Arc<Neural>, prior: Option<&Arc<Tuples>>) -> Self {
        Self::new(neural, prior, NeuralProfile::whole_games(neural))
    }

    /// The evaluator for a network that values only the tight boards of 2048.
    pub fn for_tight_stretches(neural: &Arc<Neural>) -> Self {
        Self::new(neural, None, NeuralProfile::tight_stretches())
    }

    /// The evaluator for a network that builds and plays the block.
    pub fn for_block(neural: &Arc<Neural>) -> Self {
        Self::new(neural, None, NeuralProfile::block())
    }

    #[inline(never)]
    fn new(neural: &Arc<Neural>, prior: Option<&Arc<Tuples>>, profile: NeuralProfile) -> Self {
        NeuralEvaluator {
            neural: neural.clone(),
            prior: prior.cloned(),
            profile,
            activations: Activations::new(Kernel::for_play()).into(),
            memo: RefCell::new(vec![Evaluation::default(); 1 << MEMO_BITS].into()),
        }
    }

    /// Evaluates one of the boards that stand for `afterstate`, unless the memo has it.
    #[inline(never)]
    fn evaluate<T: Learnable>(&self, afterstate: T::Node, board: Packed) -> Ref<'_, Evaluation> {
        let context = T::context(afterstate);
        let slot = board.slot(context, MEMO_BITS);
        self.refresh::<T>(&mut self.memo.borrow_mut()[slot], afterstate, board, context);
        Ref::map(self.memo.borrow(), |memo| &memo[slot])
    }

    #[inline(always)]
    fn refresh<T: Learnable>(
        &self,
        entry: &mut Evaluation,
        afterstate: T::Node,
        board: Packed,
        context: u32,
    ) {
        if (entry.board, entry.context) == (board, context) {
            return;
        }
        let activations = &mut *self.activations.borrow_mut();
        let prior = self.prior.as_ref().map_or(0, |tuples| tuples.sum(board));
        let input = self.neural.forward(board, context, prior, activations);
        *entry = Evaluation {
            board,
            context,
            value: self.value_of(T::chance(afterstate, &input, &activations.outputs)),
            symmetry: input.symmetry,
            outputs: std::array::from_fn(|index| shortened(activations.outputs[index])),
        };
    }

    #[inline(always)]
    fn value_of(&self, chance: Chance) -> Value {
        (self.profile.top as u64 * u64::from(chance) / u64::from(SURE)) as Value
    }

    /// The value that one output stands for.
    fn estimate(&self, evaluation: &Evaluation, output: usize) -> Value {
        // Only a board with the top tile of Threes has the top value. That tile ends the game, so
        // no output has learned what follows it.
        if evaluation.value == self.profile.top {
            return evaluation.value;
        }
        self.value_of(sigmoid(i32::from(evaluation.outputs[output]) << DROPPED_BITS)).max(DEAD + 1)
    }
}

#[inline(always)]
fn shortened(output: i32) -> i16 {
    (output >> DROPPED_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

impl<T: Learnable> Evaluator<T> for NeuralEvaluator {
    fn ceiling(&self, root: &Board) -> Rank {
        let has_six_sizes = (root.ranks_present() >> FIRST_ORDERED).count_ones() >= 6;
        if has_six_sizes { self.profile.crowded_ceiling } else { self.profile.ceiling }
    }

    fn tuning(&self) -> Tuning {
        self.profile.tuning.clone()
    }

    #[inline(always)]
    fn guide(&self) -> Option<&dyn Guide<T>> {
        Some(self)
    }

    #[inline(always)]
    fn dead(&self) -> Value {
        DEAD
    }

    #[inline(never)]
    fn value(&self, afterstate: T::Node) -> Value {
        mean_after::<T>(afterstate, DEAD, |board| self.evaluate::<T>(afterstate, board).value)
    }

    #[inline]
    fn one_ply(&self, tree: T, afterstate: T::Node, slides: &mut u64) -> Value {
        self.mean_of_best(tree, tree.last_outcomes(afterstate), slides)
    }
}

impl<T: Learnable> Guide<T> for NeuralEvaluator {
    fn estimate_best_reply(&self, afterstate: T::Node, outcome: T::Node) -> Value {
        let evaluation = self.evaluate::<T>(afterstate, T::board_between(afterstate, outcome));
        self.estimate(&evaluation, T::output(afterstate, outcome, evaluation.symmetry))
    }

    /// Reads the estimates off the outputs in a game that has one for each reply, and otherwise
    /// evaluates each reply.
    fn estimate_replies(
        &self,
        afterstate: T::Node,
        outcome: T::Node,
        options: &[T::Node; 4],
        legal: u32,
    ) -> [Value; 4] {
        let evaluate = || self.evaluate::<T>(afterstate, T::board_between(afterstate, outcome));
        let outputs = T::first_reply_output(outcome).map(|first| (first, evaluate()));
        let mut estimates = [0; 4];
        for direction in (0..4).filter(|direction| legal >> direction & 1 == 1) {
            estimates[direction] = match &outputs {
                Some((first, evaluation)) => {
                    self.estimate(evaluation, first + evaluation.symmetry.direction(direction))
                }
                None => Evaluator::<T>::value(self, options[direction]),
            };
        }
        estimates
    }

    fn pruning_threshold(&self, best: Value) -> Value {
        self.profile.pruning_margin.below(best, self.profile.top)
    }
}
