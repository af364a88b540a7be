//! How good a board is.

mod classic_heuristic;
mod line_terms;
pub mod network;
pub(crate) mod strategy;
mod threes_heuristic;
mod tuning;

pub use classic_heuristic::ClassicHeuristic;
pub use network::Network;
pub use threes_heuristic::ThreesHeuristic;
use tilesaver_game::{Board, Packed, Rank, Tree};
pub use tuning::{Deepening, Margins, Tuning};

/// Whole numbers, so that every machine finds the same best move.
pub type Value = i32;

/// Lets a pruned search skip the replies that are hardly ever best, known as forward pruning.
pub trait Guide<T: Tree> {
    /// What the best reply to `outcome` is worth, by the board after `afterstate` alone.
    fn estimate_best_reply(&self, afterstate: T::Node, outcome: T::Node) -> Value;

    /// What each of the replies in `options` is worth. Those not in `legal` may be anything.
    fn estimate_replies(
        &self,
        afterstate: T::Node,
        outcome: T::Node,
        options: &[T::Node; 4],
        legal: u32,
    ) -> [Value; 4];

    /// A reply is not worth a search if its estimate is below this, when the best is `best`.
    fn pruning_threshold(&self, best: Value) -> Value;
}

pub trait Evaluator<T: Tree> {
    /// The highest rank that this evaluator should be shown at the root.
    fn ceiling(&self, _root: &Board) -> Rank {
        Packed::TOP_RANK
    }

    fn tuning(&self) -> Tuning;

    /// Only a neural network can guess what a reply is worth without trying it.
    #[inline(always)]
    fn guide(&self) -> Option<&dyn Guide<T>> {
        None
    }

    /// The value of a lost game: below that of every live board.
    fn dead(&self) -> Value;

    /// The value of a board after a slide.
    fn value(&self, afterstate: T::Node) -> Value;

    /// The value one move deeper: the mean, over the outcomes, of the best slide's value.
    /// Adds the slides that it tried to `slides`. Most of a search's time goes here.
    #[inline]
    fn one_ply(&self, tree: T, afterstate: T::Node, slides: &mut u64) -> Value {
        self.mean_of_best(tree, tree.outcomes(afterstate), slides)
    }

    #[inline(always)]
    fn mean_of_best(
        &self,
        tree: T,
        (outcomes, total): (impl Iterator<Item = (T::Node, u32)>, u32),
        slides: &mut u64,
    ) -> Value {
        let mut sum = 0;
        for (node, weight) in outcomes {
            let (options, mut legal) = tree.slides(node);
            let mut best = self.dead();
            while legal != 0 {
                best = best.max(self.value(options[legal.trailing_zeros() as usize & 3]));
                legal &= legal - 1;
            }
            sum += i64::from(best) * i64::from(weight);
            *slides += 4;
        }
        mean(sum, total)
    }
}

/// Rounds down, so that adding a constant to every value adds exactly that to the mean.
#[inline(always)]
pub fn mean(sum: i64, weight: u32) -> Value {
    sum.div_euclid(weight.into()) as Value
}

/// A margin in log-odds, for values that stand for a chance. A neural network's errors are about
/// equally large in log-odds whatever the chance, so one such margin suits every board.
#[derive(Clone, Copy)]
pub struct LogOddsMargin {
    divisor: i64,
}

impl LogOddsMargin {
    /// A margin of `1 / divisor`.
    pub const fn one_over(divisor: i64) -> LogOddsMargin {
        LogOddsMargin { divisor }
    }

    /// The value that lies this margin below `value`, where `top` stands for certainty. It is a
    /// first-order estimate: a chance `p` moves by `p * (1 - p)` for each unit of log-odds.
    #[inline(always)]
    pub fn below(self, value: Value, top: Value) -> Value {
        let step = i64::from(value) * i64::from(top - value) / (self.divisor * i64::from(top));
        value - step as Value
    }
}
