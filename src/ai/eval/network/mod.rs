//! The learned player's networks, which predict how much longer a game will last.
//!
//! There are two designs: n-tuple networks ([`tuples`]) and neural networks ([`neural`]). A network
//! file holds one of them or one of each, and [`Network`] names the kinds of player that result.
//! docs/learned-player.md gives the reasons for the designs.

mod additions;
pub mod block;
pub mod coder;
pub mod endgame;
pub mod file;
mod forecast;
mod learnable;
pub mod neural;
mod neural_evaluator;
mod profile;
mod stretch;
mod tuple_evaluator;
pub mod tuples;

use std::sync::Arc;

pub use additions::{Additions, MOST_TABLES};
pub use forecast::Forecast;
pub use learnable::Learnable;
use neural::Neural;
pub(crate) use neural_evaluator::NeuralEvaluator;
pub use profile::TIGHT_TOP_VALUE;
pub use stretch::{Stretch, is_tight};
use tilesaver_game::{GameKind, Rank};
pub(crate) use tuple_evaluator::TupleEvaluator;
use tuples::Tuples;

use super::Value;

/// The value of one more move of a game's expected length.
pub const MOVE: Value = 64;

/// The highest rank that a network is usually shown: that of 2048's 16384. Training seldom gets
/// further, so the search renumbers larger tiles downwards.
pub const USUAL_CEILING: Rank = 14;

/// The weights of a learned player, by the kind of player that they make. A clone shares them.
///
/// [`Player::thinker`](crate::search::Player::thinker) builds the search for each kind.
#[derive(Clone)]
pub enum Network {
    /// An n-tuple network values every board.
    Tuples(Arc<Tuples>),
    /// A neural network values every board. Threes ships with this kind.
    Neural(Arc<Neural>),
    /// In 2048, a neural network values the [tight](is_tight) boards, and an n-tuple network all
    /// others, apart from those that the additions take. 2048 ships with this kind.
    Alternating { roomy: Arc<Tuples>, tight: Arc<Neural>, additions: Additions },
    /// In Threes, a neural network corrects an n-tuple network, whose value is added to each of its
    /// outputs at a learned weight.
    Residual { prior: Arc<Tuples>, neural: Arc<Neural> },
}

impl Network {
    pub fn of_tuples(tuples: Tuples) -> Network {
        Network::Tuples(tuples.into())
    }

    /// A neural network, with the n-tuple network that its file may hold too. A file does not say
    /// how the two work together: the game decides that.
    pub fn of_neural(neural: Neural, tuples: Option<Arc<Tuples>>) -> Network {
        let Some(tuples) = tuples else { return Network::Neural(neural.into()) };
        match neural.game {
            GameKind::Classic => Network::Alternating {
                roomy: tuples,
                tight: neural.into(),
                additions: Additions::default(),
            },
            GameKind::Threes => Network::Residual { prior: tuples, neural: neural.into() },
        }
    }

    pub fn game(&self) -> GameKind {
        match self {
            Network::Tuples(tuples) => tuples.spec.game,
            Network::Neural(neural)
            | Network::Alternating { tight: neural, .. }
            | Network::Residual { neural, .. } => neural.game,
        }
    }

    /// The additions, which only an alternating network can have.
    pub fn additions(&self) -> Option<&Additions> {
        if let Network::Alternating { additions, .. } = self { Some(additions) } else { None }
    }

    /// The n-tuple network, whatever its role.
    pub fn tuples(&self) -> Option<&Arc<Tuples>> {
        match self {
            Network::Neural(_) => None,
            Network::Tuples(tuples)
            | Network::Alternating { roomy: tuples, .. }
            | Network::Residual { prior: tuples, .. } => Some(tuples),
        }
    }

    /// The neural network, whatever its role, but never the one for the block.
    pub fn neural(&self) -> Option<&Neural> {
        match self {
            Network::Tuples(_) => None,
            Network::Neural(neural)
            | Network::Alternating { tight: neural, .. }
            | Network::Residual { neural, .. } => Some(neural),
        }
    }
}
