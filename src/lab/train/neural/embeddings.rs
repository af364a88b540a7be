//! The master copy of the embeddings, and its optimiser: a sparse Adam, which updates only the
//! vectors that a step used, with one step size for each vector.
//!
//! A feature's embedding is the sum of a vector of its own and of the vectors of its [`Factors`],
//! which it shares with similar features. Each vector is cut into blocks of [`LANES`] numbers, and
//! a strip is the same block of every vector.

use multiversion::multiversion;
use rand::RngExt;
use rayon::prelude::*;
use tilesaver_ai::eval::network::neural::features::FEATURES;
use tilesaver_ai::eval::network::neural::{Architecture, Block, LANES, Neural, UNIT_BITS};
use tilesaver_game::{GameKind, Random};

use super::factors::Factors;
use super::minibatch::{Minibatch, Vector};
use super::schedule::{self, EMBEDDING_DECAY, GROUP_SIZE, MOMENTUM, OWN_RATE_SHARE};

/// The integer that stands for 1 in an embedding of the integer network.
const UNIT: f32 = (1 << UNIT_BITS) as f32;
/// The factors start with random numbers up to this size, which makes those in the accumulator
/// about 0.5 in size.
const FIRST_FACTOR_SIZE: f32 = 0.06;

/// One block of a vector, with Adam's running means of its gradient and of the squares.
#[derive(Clone)]
struct Parameter {
    weights: Vector,
    momentum: Vector,
    mean_square: f32,
    updates: f32,
}

impl Parameter {
    fn new(weights: Vector) -> Parameter {
        Parameter { weights, momentum: Vector::ZERO, mean_square: 0.0, updates: 0.0 }
    }

    #[inline(always)]
    fn learn(&mut self, gradient: &Vector, rate: f32) {
        self.updates += 1.0;
        let freshness = schedule::freshness(self.updates);
        self.mean_square += freshness * (gradient.mean_square() - self.mean_square);
        let (step, kept) = (rate / (self.mean_square.sqrt() + 1e-8), 1.0 - rate * EMBEDDING_DECAY);
        for lane in 0..LANES {
            let momentum = MOMENTUM * self.momentum.0[lane] + (1.0 - MOMENTUM) * gradient.0[lane];
            // Numbers that fade to nothing become denormal, which makes arithmetic very slow.
            self.momentum.0[lane] = if momentum.abs() < 1e-20 { 0.0 } else { momentum };
            self.weights.0[lane] = kept * self.weights.0[lane] - step * momentum;
        }
    }
}

/// One block of every vector. Threads update the strips side by side, each within its core's cache.
struct Strip {
    /// Each feature's own vector.
    own: Vec<Parameter>,
    factors: Vec<Parameter>,
}

/// The embeddings in floating point.
pub struct Embeddings {
    factors: Factors,
    strips: Vec<Strip>,
    /// For each feature, the samples of the current step in which it was active. Samples are
    /// numbered through all the minibatches.
    samples: Vec<Vec<u16>>,
}

impl Embeddings {
    /// New embeddings: the factors are random, and each feature's own vector is 0.
    pub fn random(game: GameKind, architecture: Architecture, random: &mut Random) -> Embeddings {
        let mut embeddings = Embeddings::zeros(game, architecture);
        for factor in embeddings.strips.iter_mut().flat_map(|strip| &mut strip.factors) {
            factor
                .weights
                .0
                .fill_with(|| random.random_range(-FIRST_FACTOR_SIZE..FIRST_FACTOR_SIZE));
        }
        embeddings
    }

    /// The embeddings of an existing network. It holds only the sums, so the factors start at 0.
    pub fn of(neural: &Neural) -> Embeddings {
        let mut embeddings = Embeddings::zeros(neural.game, neural.architecture);
        let vectors = embeddings.strips.iter_mut().flat_map(|strip| &mut strip.own);
        for (own, block) in vectors.zip(&neural.embeddings) {
            own.weights.0 = block.0.map(|number| f32::from(number) / UNIT);
        }
        embeddings
    }

    fn zeros(game: GameKind, architecture: Architecture) -> Embeddings {
        let (factors, zeros) =
            (Factors::of(game), |count| vec![Parameter::new(Vector::ZERO); count]);
        let strip = |_| Strip { own: zeros(FEATURES), factors: zeros(factors.count) };
        let strips = (0..architecture.width).map(strip).collect();
        Embeddings { strips, factors, samples: vec![vec![]; FEATURES] }
    }

    /// Every weight, in the order of a checkpoint.
    pub fn weights(&self) -> impl Iterator<Item = f32> {
        let vectors = self.strips.iter().flat_map(|strip| strip.own.iter().chain(&strip.factors));
        vectors.flat_map(|vector| vector.weights.0)
    }

    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let strips = self.strips.iter_mut();
        let vectors = strips.flat_map(|strip| strip.own.iter_mut().chain(&mut strip.factors));
        vectors.flat_map(|vector| &mut vector.weights.0)
    }

    /// Takes one step of the optimiser, and quantises the result into `embeddings`.
    pub fn learn(&mut self, minibatches: &[Minibatch], rate: f32, embeddings: &mut [Block]) {
        self.samples.iter_mut().for_each(Vec::clear);
        for (sample, features) in
            minibatches.iter().flat_map(|minibatch| &minibatch.features).enumerate()
        {
            features
                .iter()
                .for_each(|&feature| self.samples[usize::from(feature)].push(sample as u16));
        }
        let strips =
            self.strips.par_iter_mut().zip(embeddings.par_chunks_mut(FEATURES)).with_max_len(1);
        strips.enumerate().for_each(|(index, (strip, blocks))| {
            let gradients: Vec<_> =
                minibatches.iter().map(|minibatch| &minibatch.embedding_gradients[index]).collect();
            learn_strip(strip, &self.factors, &self.samples, &gradients, rate);
            round_strip(strip, &self.factors, blocks);
        });
    }

    /// Quantises the embeddings into those of the integer network.
    pub fn round_into(&self, embeddings: &mut [Block]) {
        for (strip, blocks) in self.strips.iter().zip(embeddings.chunks_mut(FEATURES)) {
            round_strip(strip, &self.factors, blocks);
        }
    }
}

#[multiversion(targets = "simd")]
fn learn_strip(
    strip: &mut Strip,
    factors: &Factors,
    samples: &[Vec<u16>],
    gradients: &[&[Vector; GROUP_SIZE]],
    rate: f32,
) {
    let mut factor_gradients = vec![None; factors.count];
    for ((own, samples), its_factors) in strip.own.iter_mut().zip(samples).zip(&factors.of_feature)
    {
        if samples.is_empty() {
            continue;
        }
        let mut gradient = Vector::ZERO;
        for &sample in samples {
            gradient.add(
                &gradients[usize::from(sample) / GROUP_SIZE][usize::from(sample) % GROUP_SIZE],
            );
        }
        own.learn(&gradient, OWN_RATE_SHARE * rate);
        for &factor in its_factors {
            factor_gradients[factor].get_or_insert(Vector::ZERO).add(&gradient);
        }
    }
    for (factor, gradient) in strip.factors.iter_mut().zip(&factor_gradients) {
        if let Some(gradient) = gradient {
            factor.learn(gradient, rate);
        }
    }
}

#[multiversion(targets = "simd")]
fn round_strip(strip: &Strip, factors: &Factors, blocks: &mut [Block]) {
    for ((block, own), its_factors) in blocks.iter_mut().zip(&strip.own).zip(&factors.of_feature) {
        let mut sum = own.weights;
        for &factor in its_factors {
            sum.add(&strip.factors[factor].weights);
        }
        for lane in 0..LANES {
            block.0[lane] = rounded(UNIT * sum.0[lane]);
        }
    }
}

/// Rounds to the nearest 16-bit number above `i16::MIN`. Adding 1.5 times 2^23 leaves that number
/// in the lowest bits, and unlike a cast it compiles to SIMD.
#[inline(always)]
pub fn rounded(number: f32) -> i16 {
    let most = f32::from(i16::MAX);
    (number.clamp(-most, most) + 12_582_912.0).to_bits() as i16
}
