//! The neural network, in integer arithmetic, after the NNUE of chess engines.
//!
//! A board has a few active features out of many (`features`). Each feature has an embedding, which
//! is a learned vector. Their sum goes through ReLU and three small dense layers (`architecture`).
//! Each output is the log-odds that the game goes on after one thing that can happen next.

mod architecture;
mod dense;
pub mod features;
pub mod file;
mod order;
mod plain;
mod sigmoid;
mod simd;
mod symmetry;

pub use architecture::{
    Architecture, Block, LANES, OUTPUT_BITS, OUTPUTS, Outputs, UNIT_BITS, WEIGHT_BITS,
};
use dense::Dense;
pub use features::Input;
use features::{FEATURES, FeatureExtractor, FeatureList};
pub use order::FIRST_ORDERED;
pub use sigmoid::{Chance, SURE, sigmoid};
pub use simd::Kernel;
pub use symmetry::Symmetry;
use tilesaver_game::{GameKind, Packed};

use crate::eval::Value;

/// A neural network, with the integer weights that play uses.
#[derive(Clone)]
pub struct Neural {
    pub game: GameKind,
    pub architecture: Architecture,
    /// The number of moves over which survival is discounted: a loss this far ahead counts about a
    /// third as much as one at once.
    pub horizon: u16,
    /// The number of moves of self-play that the network has learned from, in all its runs.
    pub experience: u64,
    /// What each unit of an n-tuple network's value adds to every output, in a residual network.
    pub prior_weight: i16,
    /// The embeddings, in strips. The first strip has the first block of every feature's embedding,
    /// the second strip the second block, and so on.
    pub embeddings: Vec<Block>,
    pub layers: [Dense; 3],
    extractor: FeatureExtractor,
}

/// The number of boards whose accumulators are kept. A search keeps meeting boards much like those
/// of a few passes ago, so it reads about half as many embeddings as it would by keeping only one.
const RECENT_BOARDS: usize = 16;

/// The sum of the embeddings of one board's features.
#[derive(Clone, Copy)]
struct Accumulator {
    /// The board in its canonical orientation.
    board: Packed,
    features: FeatureList,
    sums: [Block; Architecture::LARGEST.width],
}

impl Accumulator {
    /// An accumulator that no pass starts from, since it shares at most one feature with any board.
    const UNUSED: Accumulator =
        Accumulator { board: Packed(0), features: [0; _], sums: [Block::ZERO; _] };
}

/// What each layer made of the last board, and the accumulators of a few boards before it. Keeping
/// those lets the next forward pass update one incrementally, by only the features that differ.
pub struct Activations {
    kernel: Kernel,
    /// A ring buffer of the accumulators of the latest SIMD passes.
    recent: [Accumulator; RECENT_BOARDS],
    /// The index in `recent` that the next pass overwrites.
    oldest: usize,
    /// The inputs of the three dense layers, one after the other.
    pub units: [Block; Architecture::LARGEST.width + 2 * Architecture::LARGEST.hidden],
    pub outputs: Outputs,
}

impl Activations {
    /// Fresh activations. They may serve only one network, and only while its embeddings stay the
    /// same.
    pub fn new(kernel: Kernel) -> Activations {
        Activations {
            kernel,
            recent: [Accumulator::UNUSED; _],
            oldest: 0,
            units: [Block::ZERO; _],
            outputs: [0; _],
        }
    }
}

impl Neural {
    /// A network with no embeddings yet, and all other weights 0.
    fn empty(game: GameKind, architecture: Architecture, horizon: u16) -> Neural {
        Neural {
            game,
            architecture,
            horizon,
            experience: 0,
            prior_weight: 0,
            embeddings: Vec::with_capacity(architecture.width * FEATURES),
            layers: architecture.layers().map(|(inputs, outputs)| Dense::zeros(inputs, outputs)),
            extractor: FeatureExtractor::shared(game),
        }
    }

    /// A network with every weight 0.
    pub fn zeros(game: GameKind, architecture: Architecture, horizon: u16) -> Neural {
        Neural {
            embeddings: vec![Block::ZERO; architecture.width * FEATURES],
            ..Neural::empty(game, architecture, horizon)
        }
    }

    /// The forward pass: runs the network on a board, and leaves the outputs in `activations`.
    ///
    /// `prior` is the n-tuple network's value of the board in a residual network, and otherwise 0.
    #[inline(never)]
    pub fn forward(
        &self,
        board: Packed,
        context: u32,
        prior: Value,
        activations: &mut Activations,
    ) -> Input {
        let input = self.extractor.extract(board, context);
        activations.kernel.forward(self, &input, activations);
        if prior != 0 {
            let shift = prior.wrapping_mul(self.prior_weight.into());
            activations.outputs.iter_mut().for_each(|output| *output = output.wrapping_add(shift));
        }
        input
    }
}
