//! The master copy of the dense layers, and its optimisers: Muon for the weights of the hidden
//! layers, and Adam for the rest.
//!
//! The master copy is in floating point, and is rounded into the integer network that plays. In a
//! residual network, the prior weight is the factor by which the n-tuple network's value is added
//! to each output.

use ndarray::{Array2, ArrayView2, Zip, s};
use rand::RngExt;
use tilesaver_ai::eval::network::neural::{Neural, OUTPUT_BITS, WEIGHT_BITS};
use tilesaver_game::Random;

use super::design::Design;
use super::embeddings::rounded;
use super::minibatch::Minibatch;
use super::schedule::{self, DENSE_DECAY, MOMENTUM};

/// The integer that stands for a weight of 1.
const WEIGHT_UNIT: f32 = (1 << WEIGHT_BITS) as f32;
/// The integer that stands for a prior weight of 1. That weight adds 1 to the log-odds for each
/// 4,096 units of the n-tuple network's value, which is 512 moves.
const PRIOR_WEIGHT_UNIT: f32 = (1 << (OUTPUT_BITS - 12)) as f32;

/// A matrix of weights, with the optimisers' running means of its gradient and of the squares.
struct Parameter {
    weights: Array2<f32>,
    momentum: Array2<f32>,
    mean_square: Array2<f32>,
}

/// The three dense layers in floating point, and the weight of an n-tuple network's value.
pub struct DenseLayers {
    /// Each layer's matrix has a row for each input, and a last row of biases.
    dense: [Parameter; 3],
    /// A matrix of one number.
    prior_weight: Parameter,
    steps: f32,
}

impl DenseLayers {
    /// New layers, by He initialisation. The last layer starts at 0, so that in a residual network
    /// the n-tuple network alone decides at first.
    pub fn random(design: &Design, random: &mut Random) -> DenseLayers {
        let mut matrices = design
            .architecture
            .layers()
            .map(|(inputs, outputs)| Array2::zeros((inputs + 1, outputs)));
        for matrix in &mut matrices[..2] {
            let size = (6.0 / matrix.nrows() as f32).sqrt();
            matrix
                .slice_mut(s![..-1, ..])
                .map_inplace(|weight| *weight = random.random_range(-size..size));
        }
        DenseLayers::new(matrices, design.prior_weight)
    }

    /// The layers of an existing network.
    pub fn of(neural: &Neural) -> DenseLayers {
        let matrices = neural.layers.each_ref().map(|layer| {
            let weights = layer.numbers().into_iter().map(|number| f32::from(number) / WEIGHT_UNIT);
            Array2::from_shape_vec((layer.inputs + 1, layer.outputs), weights.collect())
                .expect("a layer has this many numbers")
        });
        DenseLayers::new(matrices, f32::from(neural.prior_weight) / PRIOR_WEIGHT_UNIT)
    }

    fn new(matrices: [Array2<f32>; 3], prior_weight: f32) -> DenseLayers {
        let parameter = |weights: Array2<f32>| {
            let zeros = Array2::zeros(weights.raw_dim());
            Parameter { weights, momentum: zeros.clone(), mean_square: zeros }
        };
        DenseLayers {
            dense: matrices.map(parameter),
            prior_weight: parameter(ndarray::array![[prior_weight]]),
            steps: 0.0,
        }
    }

    /// Each layer's weights, without its biases.
    pub fn matrices(&self) -> [ArrayView2<'_, f32>; 3] {
        self.dense.each_ref().map(|layer| layer.weights.slice(s![..-1, ..]))
    }

    /// Every weight, in the order of a checkpoint.
    pub fn weights(&self) -> impl Iterator<Item = f32> {
        self.dense
            .iter()
            .chain([&self.prior_weight])
            .flat_map(|parameter| &parameter.weights)
            .copied()
    }

    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        self.dense
            .iter_mut()
            .chain([&mut self.prior_weight])
            .flat_map(|parameter| &mut parameter.weights)
    }

    /// Takes one step of the optimisers, on the sum of the minibatches' gradients.
    pub fn learn(&mut self, minibatches: &[Minibatch], rate: f32) {
        self.steps += 1.0;
        let freshness = schedule::freshness(self.steps);
        for (index, layer) in self.dense.iter_mut().enumerate() {
            let mut gradient = Array2::zeros(layer.weights.raw_dim());
            minibatches.iter().for_each(|minibatch| gradient += &minibatch.layer_gradients[index]);
            let mut step = layer.adam_step(&gradient, freshness);
            if index < 2 {
                let nesterov = MOMENTUM * &layer.momentum + (1.0 - MOMENTUM) * &gradient;
                step.slice_mut(s![..-1, ..]).assign(&muon_step(nesterov.slice(s![..-1, ..])));
            }
            layer.weights *= 1.0 - rate * DENSE_DECAY;
            layer.weights.scaled_add(-rate, &step);
        }
        let gradient = minibatches.iter().map(|minibatch| minibatch.prior_weight_gradient).sum();
        let step = self.prior_weight.adam_step(&ndarray::array![[gradient]], freshness);
        self.prior_weight.weights.scaled_add(-rate, &step);
    }

    /// Quantises the layers into the integer network.
    pub fn round_into(&self, neural: &mut Neural) {
        for (layer, parameter) in neural.layers.iter_mut().zip(&self.dense) {
            let numbers = parameter.weights.iter().map(|weight| rounded(WEIGHT_UNIT * weight));
            layer.set(&numbers.collect::<Vec<_>>());
        }
        neural.prior_weight = rounded(PRIOR_WEIGHT_UNIT * self.prior_weight.weights[(0, 0)]);
    }
}

impl Parameter {
    /// Updates the running means, and returns Adam's step for a learning rate of 1.
    fn adam_step(&mut self, gradient: &Array2<f32>, freshness: f32) -> Array2<f32> {
        // Numbers that fade to nothing become denormal, which makes arithmetic very slow.
        let flushed = |number: f32| if number.abs() < 1e-20 { 0.0 } else { number };
        let history = Zip::from(&mut self.momentum).and(&mut self.mean_square);
        history.and(gradient).map_collect(|momentum, mean_square, &gradient| {
            *momentum = flushed(MOMENTUM * *momentum + (1.0 - MOMENTUM) * gradient);
            *mean_square = flushed(*mean_square + freshness * (gradient * gradient - *mean_square));
            *momentum / (mean_square.sqrt() + 1e-8)
        })
    }
}

/// Muon's step, which goes equally far in every direction that the gradient has. Five Newton-Schulz
/// iterations bring all the gradient's singular values near 1, and the result is scaled to the
/// usual size of Adam's step.
fn muon_step(gradient: ArrayView2<f32>) -> Array2<f32> {
    let size = gradient.iter().map(|number| number * number).sum::<f32>().sqrt();
    let mut step = &gradient / (size + 1e-12);
    for _ in 0..5 {
        let square = step.t().dot(&step);
        // These coefficients are those of Muon's published iteration.
        step = 3.4445 * &step + step.dot(&(2.0315 * square.dot(&square) - 4.775 * square));
    }
    0.2 * (step.nrows() as f32).sqrt() * step
}
