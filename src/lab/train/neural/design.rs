//! The architecture and the horizon that a new neural network is given.
//!
//! A run that starts from an existing neural network keeps that network's own.

use tilesaver_ai::eval::network::neural::Architecture;

use super::companion::Companion;

/// What is chosen once for a new neural network.
pub struct Design {
    pub architecture: Architecture,
    /// The number of moves over which survival is discounted.
    pub horizon: u16,
    /// The weight of the n-tuple network's value at the start, in log-odds for each 512 moves.
    pub prior_weight: f32,
}

impl Design {
    /// An n-tuple network takes up much of a file's room, so a neural network that shares a file
    /// with one has narrower embeddings.
    pub fn beside(companion: &Companion) -> Design {
        match companion {
            // 8,000 features -> 512 -> 64 -> 64 -> 32 outputs.
            Companion::None => Design {
                architecture: Architecture { width: 8, hidden: 1 },
                horizon: 256,
                prior_weight: 0.0,
            },
            // 8,000 -> 384 -> 64 -> 64 -> 32. The coach's rewards already account for the moves
            // further ahead, so the horizon can be shorter.
            Companion::Coach(_) | Companion::Block(_) => Design {
                architecture: Architecture { width: 6, hidden: 1 },
                horizon: 160,
                prior_weight: 0.0,
            },
            // 8,000 -> 192 -> 64 -> 64 -> 32.
            Companion::Prior(_) => Design {
                architecture: Architecture { width: 3, hidden: 1 },
                horizon: 256,
                prior_weight: 2.0,
            },
        }
    }
}
