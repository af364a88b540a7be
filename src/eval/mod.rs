//! How good a board is.

mod classic_heuristic;
pub mod network;

pub use classic_heuristic::ClassicHeuristic;
pub use network::Network;

use crate::game::{Packed, Rank, Tree};

/// Whole numbers, so that every machine finds the same best move.
pub type Value = i32;

pub trait Evaluator<T: Tree> {
    /// The time of one slide and its evaluation, in units of the 2048 heuristic's.
    const COST: u32;

    /// The slides that `depth=auto` may spend on a usual board. It is set so that a move averages
    /// under 3 ms in a desktop browser.
    const AUTO_SLIDES: u64;

    /// The highest rank that this evaluator should be shown at the root.
    const CEILING: Rank = Packed::TOP_RANK;

    /// The value of a lost game: below that of every live board.
    fn dead(&self) -> Value;

    /// The value of a board after a slide.
    fn value(&self, slid: T::Node) -> Value;

    /// The value one move deeper: the mean, over the outcomes, of the best slide's value.
    /// Adds the slides that it tried to `slides`. Most of a search's time goes here.
    #[inline]
    fn one_ply(&self, tree: T, slid: T::Node, slides: &mut u64) -> Value {
        let (outcomes, total) = tree.outcomes(slid);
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
