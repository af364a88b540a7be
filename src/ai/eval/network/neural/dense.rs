//! A dense layer, with its weights in the order that the SIMD code reads them.

use super::{Block, LANES, OUTPUTS, UNIT_BITS};

/// A fully connected layer.
///
/// One SIMD instruction multiplies a pair of inputs by a pair of weights for each output, and adds
/// the two products. So a block holds the weights from two inputs to a group of 32 outputs.
#[derive(Clone)]
pub struct Dense {
    pub inputs: usize,
    pub outputs: usize,
    /// For each group of outputs, a block for each pair of inputs.
    pub(super) weights: Vec<Block>,
    /// The biases of each group of outputs, on the scale of the sums that they start.
    pub(super) biases: Vec<[i32; OUTPUTS]>,
}

impl Dense {
    #[inline(never)]
    pub fn zeros(inputs: usize, outputs: usize) -> Dense {
        let weights = vec![Block::ZERO; inputs * outputs / LANES];
        Dense { inputs, outputs, weights, biases: vec![[0; OUTPUTS]; outputs / OUTPUTS] }
    }

    /// The group and the lane in which an output is summed. Narrowing two groups to one block takes
    /// four lanes from each in turn, so a hidden layer's outputs are dealt out to end up in order.
    #[inline(always)]
    pub(super) fn place(&self, output: usize) -> (usize, usize) {
        if self.outputs == OUTPUTS {
            return (0, output);
        }
        (output / LANES * 2 + output / 4 % 2, output % LANES / 8 * 4 + output % 4)
    }

    /// How many numbers [`Self::set`] takes.
    pub fn size(&self) -> usize {
        (self.inputs + 1) * self.outputs
    }

    /// Sets the layer from a matrix in row-major order: the weights from each input, and last the
    /// biases.
    pub fn set(&mut self, numbers: &[i16]) {
        for (input, row) in numbers.chunks(self.outputs).enumerate() {
            for (output, &number) in row.iter().enumerate() {
                let (group, lane) = self.place(output);
                if input == self.inputs {
                    self.biases[group][lane] = i32::from(number) << UNIT_BITS;
                } else {
                    self.weights[(group * self.inputs + input) / 2].0[2 * lane + input % 2] =
                        number;
                }
            }
        }
    }

    /// The layer's weights and biases, in the order that [`Self::set`] takes them.
    pub fn numbers(&self) -> Vec<i16> {
        let number = |index: usize| {
            let (input, (group, lane)) = (index / self.outputs, self.place(index % self.outputs));
            match input == self.inputs {
                true => (self.biases[group][lane] >> UNIT_BITS) as i16,
                false => self.weights[(group * self.inputs + input) / 2].0[2 * lane + input % 2],
            }
        };
        (0..self.size()).map(number).collect()
    }
}
