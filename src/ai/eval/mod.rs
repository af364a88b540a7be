//! The evaluators, which say how good a board is: a hand-made heuristic for each game, and the
//! learned networks.
//!
//! An evaluator values an afterstate: the board after the player's slide, before the new tile
//! arrives.

mod classic_heuristic;
pub mod line_terms;
pub mod network;
pub(crate) mod strategy;
mod threes_heuristic;
mod tuning;

pub use classic_heuristic::ClassicHeuristic;
pub use network::Network;
pub use threes_heuristic::ThreesHeuristic;
use tilesaver_game::{Board, Line, Packed, Rank, Tree};
pub use tuning::{Deepening, Margins, Tuning};

/// How good a board or a move is, on its evaluator's own scale. Values are integers so that every
/// machine finds the same best move.
pub type Value = i32;

/// An evaluator's cheap estimates of the player's replies to a new tile. A pruned search uses them
/// for move ordering, and for forward pruning: skipping the replies that are hardly ever best.
pub trait Guide<T: Tree> {
    /// Estimates the value of the best reply to `outcome`, which followed `afterstate`, without
    /// looking at any reply.
    fn estimate_best_reply(&self, afterstate: T::Node, outcome: T::Node) -> Value;

    /// Estimates the value of each reply to `outcome`. `options` are their afterstates, and `legal`
    /// has a bit for each that is legal. The estimates of the others mean nothing.
    fn estimate_replies(
        &self,
        afterstate: T::Node,
        outcome: T::Node,
        options: &[T::Node; 4],
        legal: u32,
    ) -> [Value; 4];

    /// The estimate below which a reply is not worth searching, when the best reply so far has the
    /// value `best`.
    fn pruning_threshold(&self, best: Value) -> Value;
}

/// A value function for the afterstates of one game.
pub trait Evaluator<T: Tree> {
    /// Whether this is its game's [`Heuristic`], whose values the explainer can split into terms.
    const HAS_TERMS: bool = false;

    /// The highest rank that this evaluator should be shown. The search renumbers the big tiles of
    /// the root's board to fit under it.
    fn ceiling(&self, _root: &Board) -> Rank {
        Packed::TOP_RANK
    }

    fn tuning(&self) -> Tuning;

    /// The evaluator's estimates of replies, if it has any. Only a neural network does.
    #[inline(always)]
    fn guide(&self) -> Option<&dyn Guide<T>> {
        None
    }

    /// The value of a lost game, which is below that of every live board.
    fn dead(&self) -> Value;

    /// The static evaluation of an afterstate, with no search.
    fn value(&self, afterstate: T::Node) -> Value;

    /// The value of an afterstate when searched one ply deep. Adds the number of slides tried to
    /// `slides`. Most of a search's time goes here, so evaluators override it with faster ways.
    #[inline]
    fn one_ply(&self, tree: T, afterstate: T::Node, slides: &mut u64) -> Value {
        self.mean_of_best(tree, tree.outcomes(afterstate), slides)
    }

    /// One ply of expectimax: the weighted mean, over these outcomes, of the best reply's value.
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

/// A hand-made evaluator. A board's value is the sum, over its rows and columns, of a base and four
/// terms.
pub trait Heuristic<T: Tree>: Evaluator<T> {
    const LINE_BASE: Value;

    /// A line's terms for order, pairs, merges and room. A penalty is negative.
    fn line_terms(line: Line) -> [Value; 4];

    fn board(afterstate: T::Node) -> Packed;
}

/// A weighted mean, from its weighted sum and total weight. It rounds down, so that adding a
/// constant to every value adds exactly that constant to the mean.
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
