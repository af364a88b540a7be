//! The n-tuple network. A board's value is the sum of one weight for each of 28 tuples of six
//! cells, looked up by the tiles in those cells, and of one weight for its set of big tiles.
//!
//! It predicts how many more moves a game will last. docs/learned-player.md gives the reasons.

pub mod features;
pub mod file;
mod spec;

use features::{FeatureExtractor, WEIGHTS};
pub use spec::{ENDGAME_SUMS, TupleSpec};
use tilesaver_game::Packed;

use crate::eval::Value;

/// A weight counts eighths of a move.
pub const UNITS_PER_MOVE: f32 = 8.0;

/// An n-tuple network, with the integer weights that play uses.
pub struct Tuples {
    pub spec: TupleSpec,
    weights: Vec<i16>,
    features: FeatureExtractor,
}

impl Tuples {
    /// Takes exactly [`WEIGHTS`] weights for each stage, one stage after the other.
    pub fn new(spec: TupleSpec, weights: Vec<i16>) -> Tuples {
        assert!(weights.len() == spec.stages() * WEIGHTS, "a weight for each feature");
        Tuples { spec, weights, features: FeatureExtractor::shared(spec) }
    }

    /// The value of a board, in the units of a weight.
    #[inline(never)]
    pub fn sum(&self, board: Packed) -> Value {
        let overview = self.features.overview(board);
        let weights = &self.weights.as_chunks::<WEIGHTS>().0[overview.stage];
        let weight = |feature: u32| Value::from(weights[feature as usize]);
        let [a, b, c, d] = self.features.map_groups(
            board,
            overview,
            #[inline(always)]
            |[a, b, c, d, e, f, g]| {
                weight(a) + weight(b) + weight(c) + weight(d) + weight(e) + weight(f) + weight(g)
            },
        );
        a + b + c + d + weight(overview.feature())
    }
}
