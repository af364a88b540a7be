//! An n-tuple network: the sum of one weight for each of 28 patches of six cells.
//!
//! It predicts how many more moves a game will last. docs/learned-player.md gives the reasons.

pub mod coder;
pub mod features;
pub mod file;
mod learnable;

pub use learnable::Learnable;

use std::sync::Arc;

use super::{AutoPlan, Evaluator, Value};
use crate::game::{GameKind, Packed, Rank};
use features::{Features, WEIGHTS};

/// Weights count eighths of a move.
pub const UNITS_PER_MOVE: f32 = 8.0;

/// Finer than the weights, so that rounding a mean loses nothing that matters.
const VALUE_PER_UNIT: Value = 8;

pub struct Network {
    pub game: GameKind,
    weights: Box<[i16; WEIGHTS]>,
    features: Features,
}

impl Network {
    /// Takes exactly [`WEIGHTS`] weights.
    pub fn new(game: GameKind, weights: Vec<i16>) -> Network {
        let weights = weights
            .into_boxed_slice()
            .try_into()
            .unwrap_or_else(|_| panic!("a weight for each feature"));
        Network { game, weights, features: Features::shared(game) }
    }

    fn sum(&self, board: Packed) -> Value {
        self.features
            .of(board)
            .iter()
            .map(|&feature| Value::from(self.weights[feature as usize]))
            .sum()
    }
}

impl<T: Learnable> Evaluator<T> for Arc<Network> {
    const COST: u32 = T::COST;
    const AUTO: AutoPlan = T::AUTO;

    /// Training hardly goes past the first 32768.
    const CEILING: Rank = 14;

    fn dead(&self) -> Value {
        0
    }

    #[inline]
    fn value(&self, slid: T::Node) -> Value {
        let (sum, count) = T::boards_after(slid)
            .fold((0, 0), |(sum, count), board| (sum + self.sum(board), count + 1));
        (VALUE_PER_UNIT * sum / count).max(1)
    }

    #[inline]
    fn one_ply(&self, tree: T, slid: T::Node, slides: &mut u64) -> Value {
        self.mean_of_best(tree, tree.last_outcomes(slid), slides)
    }
}
