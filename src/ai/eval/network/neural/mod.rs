//! The neural part of a network, in whole numbers, after the NNUE of chess engines.
//!
//! A board selects rows of a table. Their sum goes through ReLU and three small dense layers. Each
//! output is the log-odds that the game goes on after one thing that can happen next.

mod dense;
pub mod file;
pub mod inputs;
mod order;
mod plain;
mod sigmoid;
mod simd;
mod symmetry;

use dense::Dense;
pub use inputs::Sight;
use inputs::{Eyes, Inputs, ROWS};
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
pub struct Shape {
    /// Of a row of the table.
    pub width: usize,
    /// Of each of the two hidden layers.
    pub hidden: usize,
}

impl Shape {
    pub const LARGEST: Shape = Shape { width: 16, hidden: 4 };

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
    pub shape: Shape,
    /// Survival is discounted: a loss this many moves ahead counts about a third.
    pub horizon: u16,
    /// The moves of self-play that it has learned from.
    pub experience: u64,
    /// What each unit of the n-tuple part's sum adds to every output.
    pub trust: i16,
    /// A strip for each block of the width: that block of every row.
    pub table: Vec<Block>,
    pub layers: [Dense; 3],
    eyes: Eyes,
}

/// What each layer made of the last board. The next board only adds and removes the rows that differ.
pub struct Activations {
    kernel: Kernel,
    /// The rows that `row_sum` holds. `None` if it is of no use.
    inputs: Option<Inputs>,
    row_sum: [Block; Shape::LARGEST.width],
    /// The inputs of the three dense layers, one after the other.
    pub units: [Block; Shape::LARGEST.width + 2 * Shape::LARGEST.hidden],
    pub outputs: Outputs,
}

impl Activations {
    /// They serve one network only, and only while its table does not change.
    pub fn new(kernel: Kernel) -> Activations {
        Activations {
            kernel,
            inputs: None,
            row_sum: [Block::ZERO; _],
            units: [Block::ZERO; _],
            outputs: [0; _],
        }
    }
}

impl Neural {
    /// With no table yet, and all other weights 0.
    fn empty(game: GameKind, shape: Shape, horizon: u16) -> Neural {
        Neural {
            shape,
            horizon,
            experience: 0,
            trust: 0,
            table: Vec::with_capacity(shape.width * ROWS),
            layers: shape.layers().map(|(inputs, outputs)| Dense::zeros(inputs, outputs)),
            eyes: Eyes::shared(game),
        }
    }

    pub fn zeros(game: GameKind, shape: Shape, horizon: u16) -> Neural {
        Neural {
            table: vec![Block::ZERO; shape.width * ROWS],
            ..Neural::empty(game, shape, horizon)
        }
    }

    /// Runs the network on a board, and leaves the result in `activations`.
    #[inline(never)]
    pub fn look(
        &self,
        board: Packed,
        context: u32,
        tuple_sum: Value,
        activations: &mut Activations,
    ) -> Sight {
        let sight = self.eyes.see(board, context);
        activations.kernel.forward(self, &sight.inputs, activations);
        if tuple_sum != 0 {
            let prior = tuple_sum.wrapping_mul(self.trust.into());
            activations.outputs.iter_mut().for_each(|output| *output = output.wrapping_add(prior));
        }
        sight
    }
}
