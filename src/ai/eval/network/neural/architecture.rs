//! The architecture of a neural network, and the scales of its fixed-point numbers.
//!
//! ```text
//! 38 active features out of 8,000
//!   -> the sum of their embeddings   the accumulator: 64 * width numbers, then ReLU
//!   -> a dense layer                 64 * hidden numbers, then ReLU
//!   -> a dense layer                 64 * hidden numbers, then ReLU
//!   -> a dense layer                 32 outputs, in log-odds
//! ```

/// An activation, or a number in an embedding, has this many bits after the binary point.
pub const UNIT_BITS: u32 = 10;
/// A weight of a dense layer has this many bits after the binary point.
pub const WEIGHT_BITS: u32 = 12;
/// An output has this many bits after the binary point.
pub const OUTPUT_BITS: u32 = UNIT_BITS + WEIGHT_BITS;

/// The numbers in a [`Block`].
pub const LANES: usize = 64;
pub const OUTPUTS: usize = 32;
pub type Outputs = [i32; OUTPUTS];

/// The run of numbers that every loop of the forward pass works on: two whole cache lines.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Block(pub [i16; LANES]);

impl Block {
    pub(super) const ZERO: Block = Block([0; LANES]);
}

/// The sizes of a neural network's layers, in blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Architecture {
    /// The size of an embedding, and so of the accumulator.
    pub width: usize,
    /// The size of each of the two hidden layers.
    pub hidden: usize,
}

impl Architecture {
    pub const LARGEST: Architecture = Architecture { width: 16, hidden: 4 };

    /// Whether a file or a checkpoint may have these sizes.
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
