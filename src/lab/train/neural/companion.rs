//! The companion: an n-tuple network that helps to train a neural network, and shares its file.

use std::sync::Arc;

use tilesaver_ai::eval::network::tuples::Tuples;
use tilesaver_ai::eval::{Network, Value};
use tilesaver_game::{GameKind, Packed};

/// The n-tuple network of a run, by its role in training. The run never changes its weights.
pub enum Companion {
    /// The neural network learns alone.
    None,
    /// In 2048 the n-tuple network shapes the rewards and supplies positions in the tight stretches
    /// to start from. The run makes a `Network::Alternating`.
    Coach(Arc<Tuples>),
    /// In Threes the neural network learns to correct the n-tuple network's values. The run makes a
    /// `Network::Residual`.
    Prior(Arc<Tuples>),
    /// In 2048 the neural network learns to build a block. It will join the networks of this
    /// `Network::Alternating`, which take no part in the training.
    Block(Network),
}

impl Companion {
    pub fn of(tuples: Option<&Arc<Tuples>>) -> Companion {
        let Some(tuples) = tuples.cloned() else { return Companion::None };
        match tuples.spec.game {
            GameKind::Classic => Companion::Coach(tuples),
            GameKind::Threes => Companion::Prior(tuples),
        }
    }

    pub fn tuples(&self) -> Option<Arc<Tuples>> {
        match self {
            Companion::None | Companion::Block(_) => None,
            Companion::Coach(tuples) | Companion::Prior(tuples) => Some(tuples.clone()),
        }
    }

    /// The value that the neural network is to correct on this board, or 0 if it corrects none.
    #[inline(always)]
    pub fn prior(&self, board: Packed) -> Value {
        if let Companion::Prior(tuples) = self { tuples.sum(board) } else { 0 }
    }
}
