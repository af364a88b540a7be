//! The neural part of a network, in whole numbers, after the NNUE of chess engines.
//!
//! A board selects rows of a table. Their sum goes through ReLU and three small dense layers. Each
//! output is the log-odds that the game goes on after one thing that can happen next.

mod dense;
pub mod features;
pub mod file;
mod order;
mod plain;
mod sigmoid;
mod simd;
mod symmetry;

use dense::Dense;
pub use features::Input;
use features::{FEATURES, FeatureExtractor, FeatureList};
pub use order::FIRST_ORDERED;
pub use sigmoid::{Chance, SURE, sigmoid};
pub use simd::Kernel;
pub use symmetry::Symmetry;
use tilesaver_game::{GameKind, Packed};

use crate::eval::Value;

/// An activation, or a number in the table, is out of 2 to this power.
pub const UNIT_BITS: u32 = 10;
/// The same for a weight of a dense layer.
pub const WEIGHT_BITS: u32 = 12;
/// The same for an output.
pub const OUTPUT_BITS: u32 = UNIT_BITS + WEIGHT_BITS;

pub const LANES: usize = 64;
pub const OUTPUTS: usize = 32;
pub type Outputs = [i32; OUTPUTS];

/// The piece that all loops work in: two whole cache lines.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    const ZERO: Block = Block([0; LANES]);
}

/// The sizes of the layers, in blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    /// Of a row of the table.
    pub width: usize,
    /// Of each of the two hidden layers.
    pub hidden: usize,
}

impl Architecture {
    pub const LARGEST: Architecture = Architecture { width: 16, hidden: 4 };

    pub fn is_allowed(self) -> bool {
        (1..=Self::LARGEST.width).contains(&self.width)
            && (1..=Self::LARGEST.hidden).contains(&self.hidden)
    }

    /// How many inputs and outputs each dense layer has.
    pub fn layers(self) -> [(usize, usize); 3] {
        let (width, hidden) = (LANES * self.width, LANES * self.hidden);
        [(width, hidden), (hidden, hidden), (hidden, OUTPUTS)]
    }
}

#[derive(Clone)]
pub struct Neural {
    pub game: GameKind,
    pub architecture: Architecture,
    /// Survival is discounted: a loss this many moves ahead counts about a third.
    pub horizon: u16,
    /// The moves of self-play that it has learned from.
    pub experience: u64,
    /// What each unit of the n-tuple part's sum adds to every output.
    pub prior_weight: i16,
    /// A strip for each block of the width: that block of every row.
    pub embeddings: Vec<Block>,
    pub layers: [Dense; 3],
    extractor: FeatureExtractor,
}

/// What each layer made of the last board. The next board only adds and removes the rows that differ.
pub struct Activations {
    kernel: Kernel,
    /// The rows that `accumulator` holds. `None` if it is of no use.
    features: Option<FeatureList>,
    accumulator: [Block; Architecture::LARGEST.width],
    /// The inputs of the three dense layers, one after the other.
    pub units: [Block; Architecture::LARGEST.width + 2 * Architecture::LARGEST.hidden],
    pub outputs: Outputs,
}

impl Activations {
    /// They serve one network only, and only while its table does not change.
    pub fn new(kernel: Kernel) -> Activations {
        Activations {
            kernel,
            features: None,
            accumulator: [Block::ZERO; _],
            units: [Block::ZERO; _],
            outputs: [0; _],
        }
    }
}

impl Neural {
    /// With no table yet, and all other weights 0.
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

    pub fn zeros(game: GameKind, architecture: Architecture, horizon: u16) -> Neural {
        Neural {
            embeddings: vec![Block::ZERO; architecture.width * FEATURES],
            ..Neural::empty(game, architecture, horizon)
        }
    }

    /// Runs the network on a board, and leaves the result in `activations`.
    #[inline(never)]
    pub fn forward(
        &self,
        board: Packed,
        context: u32,
        tuple_sum: Value,
        activations: &mut Activations,
    ) -> Input {
        let input = self.extractor.extract(board, context);
        activations.kernel.forward(self, &input.features, activations);
        if tuple_sum != 0 {
            let prior = tuple_sum.wrapping_mul(self.prior_weight.into());
            activations.outputs.iter_mut().for_each(|output| *output = output.wrapping_add(prior));
        }
        input
    }
}
