//! The forward pass in plain loops. It defines what the SIMD code must give, to the last bit, and
//! runs on processors that have none of its instructions.

use super::dense::Dense;
use super::features::FEATURES;
use super::{Activations, Block, Input, LANES, Neural, Outputs, WEIGHT_BITS};

pub fn forward(neural: &Neural, input: &Input, activations: &mut Activations) {
    let (first, rest) = activations.units.split_at_mut(neural.architecture.width);
    let (second, rest) = rest.split_at_mut(neural.architecture.hidden);
    let third = &mut rest[..neural.architecture.hidden];
    for (units, strip) in first.iter_mut().zip(neural.embeddings.chunks(FEATURES)) {
        let mut sums = [0_i16; LANES];
        for &feature in &input.features {
            for (sum, &number) in sums.iter_mut().zip(&strip[usize::from(feature)].0) {
                *sum = sum.wrapping_add(number);
            }
        }
        units.0 = sums.map(|sum| sum.max(0));
    }
    hidden_layer(&neural.layers[0], first, second);
    hidden_layer(&neural.layers[1], second, third);
    activations.outputs = group_sums(&neural.layers[2], 0, third);
}

fn hidden_layer(layer: &Dense, inputs: &[Block], units: &mut [Block]) {
    for (index, block) in units.iter_mut().enumerate() {
        let sums = [2 * index, 2 * index + 1].map(|group| group_sums(layer, group, inputs));
        for (output, unit) in block.0.iter_mut().enumerate() {
            let (group, lane) = layer.place(output);
            let rounded = sums[group][lane].wrapping_add(1 << (WEIGHT_BITS - 1)) >> WEIGHT_BITS;
            *unit = rounded.clamp(0, i16::MAX.into()) as i16;
        }
    }
}

/// The weighted sums of one group of a layer's outputs, before rounding and ReLU.
fn group_sums(layer: &Dense, group: usize, inputs: &[Block]) -> Outputs {
    let mut sums = layer.biases[group];
    let pairs = inputs.iter().flat_map(|block| block.0.as_chunks::<2>().0);
    for (&[first, second], weights) in pairs.zip(&layer.weights[group * layer.inputs / 2..]) {
        for (sum, weights) in sums.iter_mut().zip(weights.0.as_chunks::<2>().0) {
            let products = i32::from(first) * i32::from(weights[0])
                + i32::from(second) * i32::from(weights[1]);
            *sum = sum.wrapping_add(products);
        }
    }
    sums
}
