//! The learned player's network: an n-tuple part, a neural part, or both.
//!
//! It predicts how many more moves a game will last. docs/learned-player.md gives the reasons.

pub mod coder;
pub mod file;
mod learnable;
pub mod neural;
mod neural_evaluator;
mod profile;
mod stretch;
mod tuple_evaluator;
pub mod tuples;

use std::sync::Arc;

pub use learnable::Learnable;
use neural::Neural;
pub use profile::TIGHT_TOP_VALUE;
pub use stretch::{Stretch, is_tight};
use tilesaver_game::{GameKind, Packed, Rank};
pub use tuple_evaluator::NetworkEvaluator;
use tuples::Tuples;

use super::Value;

/// One move of a game's length, in a network's values.
pub const MOVE: Value = 64;

/// The highest rank that a network is usually shown, since training hardly goes past 32768.
pub const USUAL_CEILING: Rank = 14;

/// Has at least one of the two parts.
#[derive(Clone)]
pub struct Network {
    pub game: GameKind,
    pub tuples: Option<Arc<Tuples>>,
    pub neural: Option<Neural>,
}

impl Network {
    pub fn of_tuples(tuples: Tuples) -> Network {
        Network { game: tuples.spec.game, tuples: Some(tuples.into()), neural: None }
    }

    pub fn without_neural_part(&self) -> Network {
        Network { game: self.game, tuples: self.tuples.clone(), neural: None }
    }

    /// With both parts, 2048's neural part judges the tight stretches and the other part the rest.
    pub fn parts_take_turns(&self) -> bool {
        self.game == GameKind::Classic && self.tuples.is_some() && self.neural.is_some()
    }

    /// The n-tuple sum that the neural part corrects, if the two judge together. Otherwise 0.
    #[inline(always)]
    pub fn prior(&self, board: Packed) -> Value {
        if self.parts_take_turns() { 0 } else { self.tuple_sum(board) }
    }

    /// 0 without an n-tuple part.
    #[inline(always)]
    pub fn tuple_sum(&self, board: Packed) -> Value {
        self.tuples.as_ref().map_or(0, |tuples| tuples.sum(board))
    }
}
