//! An n-tuple network: the sum of one weight for each of 28 patches of six cells.
//!
//! It predicts how many more moves a game will last. docs/learned-player.md gives the reasons.

pub mod coder;
mod evaluator;
pub mod features;
pub mod file;
mod learnable;

pub use evaluator::NetworkEvaluator;
pub use learnable::Learnable;

use super::Value;
use crate::game::{GameKind, Packed};
use features::{Features, WEIGHTS};

/// Weights count eighths of a move.
pub const UNITS_PER_MOVE: f32 = 8.0;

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

    #[inline(never)]
    fn sum(&self, board: Packed) -> Value {
        let weight = |feature: u32| Value::from(self.weights[feature as usize]);
        let ([a, b, c, d], set) = self.features.map_groups(
            board,
            #[inline(always)]
            |[a, b, c, d, e, f, g]| {
                weight(a) + weight(b) + weight(c) + weight(d) + weight(e) + weight(f) + weight(g)
            },
        );
        a + b + c + d + weight(set)
    }
}
