//! The minibatch, which has a sample from each game of a group, and its backpropagation.

use multiversion::multiversion;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array1, Array2, ArrayView2, Axis, s};
use tilesaver_ai::eval::Value;
use tilesaver_ai::eval::network::neural::features::{ACTIVE_FEATURES, FeatureList};
use tilesaver_ai::eval::network::neural::{
    Activations, Architecture, Block, LANES, OUTPUTS, UNIT_BITS,
};

use super::schedule::GROUP_SIZE;

/// A block in floating point.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Vector(pub [f32; LANES]);

impl Vector {
    pub const ZERO: Vector = Vector([0.0; LANES]);

    #[inline(always)]
    pub fn add(&mut self, other: &Vector) {
        for lane in 0..LANES {
            self.0[lane] += other.0[lane];
        }
    }

    /// The mean of the squares. It adds them in 16 lanes first, since the compiler may not reorder
    /// one long sum into SIMD.
    #[inline(always)]
    pub fn mean_square(&self) -> f32 {
        let square = |lane: usize| self.0[lane] * self.0[lane];
        let quarters: [f32; 16] = std::array::from_fn(|lane| {
            (square(lane) + square(lane + 16)) + (square(lane + 32) + square(lane + 48))
        });
        quarters.iter().sum::<f32>() / LANES as f32
    }
}

/// The forward passes and errors of one move in each game of a group, and the gradients that follow
/// from them. `units` and `errors` have a row for each game.
pub struct Minibatch {
    /// The active features of each game's board.
    pub features: Vec<FeatureList>,
    /// The inputs of each dense layer.
    units: [Array2<f32>; 3],
    /// The n-tuple network's value of each game's board in a residual network, and otherwise 0.
    priors: Array1<f32>,
    /// The gradient of the loss at the accumulator, at both hidden layers, and at the outputs.
    errors: [Array2<f32>; 4],
    /// For each strip of the embeddings, the gradient at each game's accumulator.
    pub embedding_gradients: Vec<[Vector; GROUP_SIZE]>,
    /// The gradient of each dense layer, with that of its biases in the last row.
    pub layer_gradients: [Array2<f32>; 3],
    pub prior_weight_gradient: f32,
}

impl Minibatch {
    pub fn new(architecture: Architecture) -> Minibatch {
        let (layers, for_each_game) =
            (architecture.layers(), |size| Array2::zeros((GROUP_SIZE, size)));
        let [first, second, third] = layers.map(|(inputs, _)| inputs);
        Minibatch {
            features: vec![[0; ACTIVE_FEATURES]; GROUP_SIZE],
            units: [first, second, third].map(for_each_game),
            priors: Array1::zeros(GROUP_SIZE),
            errors: [first, second, third, OUTPUTS].map(for_each_game),
            embedding_gradients: vec![[Vector::ZERO; GROUP_SIZE]; architecture.width],
            layer_gradients: layers.map(|(inputs, outputs)| Array2::zeros((inputs + 1, outputs))),
            prior_weight_gradient: 0.0,
        }
    }

    /// Records the forward pass on one game's board.
    pub fn record_forward_pass(
        &mut self,
        game: usize,
        features: &FeatureList,
        prior: Value,
        activations: &Activations,
    ) {
        (self.features[game], self.priors[game]) = (*features, prior as f32);
        let mut blocks = &activations.units[..];
        for units in &mut self.units {
            let row = units.row_mut(game).into_slice().expect("rows are contiguous");
            widen(blocks, row);
            blocks = &blocks[row.len() / LANES..];
        }
    }

    /// Records by how much the chance from each output of that pass was too high.
    pub fn record_errors(&mut self, game: usize, errors: &[f32; OUTPUTS]) {
        self.errors[3].row_mut(game).assign(&ndarray::aview1(errors));
    }

    /// Works out all the gradients from the recorded errors. `matrices` are the dense layers'
    /// weights.
    pub fn backpropagate(&mut self, matrices: [ArrayView2<f32>; 3]) {
        self.prior_weight_gradient = self.errors[3].sum_axis(Axis(1)).dot(&self.priors);
        for index in (0..3).rev() {
            let [below, above] =
                self.errors.get_disjoint_mut([index, index + 1]).expect("they differ");
            let (units, gradient) = (&self.units[index], &mut self.layer_gradients[index]);
            general_mat_mul(1.0, &units.t(), above, 0.0, &mut gradient.slice_mut(s![..-1, ..]));
            gradient.slice_mut(s![-1, ..]).assign(&above.sum_axis(Axis(0)));
            general_mat_mul(1.0, above, &matrices[index].t(), 0.0, below);
            let (below, units) = (below.as_slice_mut(), units.as_slice());
            undo_relu(below.expect("it is contiguous"), units.expect("it is contiguous"));
        }
        // An error that all boards share would move all their embeddings the same way, and so
        // switch a unit off for good or make it overflow. It is left to the next layer's biases
        // instead.
        let shared = self.errors[0].mean_axis(Axis(0)).expect("a group is not empty");
        self.errors[0] -= &shared;
        for (game, errors) in self.errors[0].rows().into_iter().enumerate() {
            let blocks = errors.to_slice().expect("rows are contiguous").as_chunks().0;
            for (strip, block) in self.embedding_gradients.iter_mut().zip(blocks) {
                strip[game].0 = *block;
            }
        }
    }
}

/// Converts activations from fixed point to floating point.
#[multiversion(targets = "simd")]
fn widen(blocks: &[Block], units: &mut [f32]) {
    for (block, units) in blocks.iter().zip(units.as_chunks_mut::<LANES>().0) {
        for (unit, &number) in units.iter_mut().zip(&block.0) {
            *unit = f32::from(number) / (1 << UNIT_BITS) as f32;
        }
    }
}

/// Backpropagates through ReLU: no error gets through a unit that was off.
#[multiversion(targets = "simd")]
fn undo_relu(errors: &mut [f32], units: &[f32]) {
    for (error, &unit) in errors.iter_mut().zip(units) {
        *error = if unit > 0.0 { *error } else { 0.0 };
    }
}
