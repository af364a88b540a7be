//! The table as it is learned, by Adam with one step size for each vector.

use multiversion::multiversion;
use rand::RngExt;
use rayon::prelude::*;
use tilesaver_ai::eval::network::neural::features::FEATURES;
use tilesaver_ai::eval::network::neural::{Architecture, Block, LANES, Neural, UNIT_BITS};
use tilesaver_game::{GameKind, Random};

use super::factors::Factors;
use super::minibatch::{Minibatch, Vector};
use super::schedule::{self, EMBEDDING_DECAY, GROUP_SIZE, MOMENTUM, OWN_RATE_SHARE};

const UNIT: f32 = (1 << UNIT_BITS) as f32;
/// Makes the sum of a board's rows about 0.5 in size at the start.
const FIRST_FACTOR_SIZE: f32 = 0.06;

/// A vector with what Adam remembers of it.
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
            // Numbers that fade to nothing become denormal, which makes a processor crawl.
            self.momentum.0[lane] = if momentum.abs() < 1e-20 { 0.0 } else { momentum };
            self.weights.0[lane] = kept * self.weights.0[lane] - step * momentum;
        }
    }
}

/// One block of every row and factor. Strips learn side by side, each within a core's cache.
struct Strip {
    rows: Vec<Parameter>,
    factors: Vec<Parameter>,
}

pub struct Embeddings {
    factors: Factors,
    strips: Vec<Strip>,
    /// For each row, the moves of this step that used it.
    users: Vec<Vec<u16>>,
}

impl Embeddings {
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

    /// A file holds only the sums, so the factors start at 0.
    pub fn of(neural: &Neural) -> Embeddings {
        let mut embeddings = Embeddings::zeros(neural.game, neural.architecture);
        let rows = embeddings.strips.iter_mut().flat_map(|strip| &mut strip.rows);
        for (row, block) in rows.zip(&neural.embeddings) {
            row.weights.0 = block.0.map(|number| f32::from(number) / UNIT);
        }
        embeddings
    }

    fn zeros(game: GameKind, architecture: Architecture) -> Embeddings {
        let (factors, zeros) =
            (Factors::of(game), |count| vec![Parameter::new(Vector::ZERO); count]);
        let strip = |_| Strip { rows: zeros(FEATURES), factors: zeros(factors.count) };
        Embeddings {
            strips: (0..architecture.width).map(strip).collect(),
            factors,
            users: vec![vec![]; FEATURES],
        }
    }

    pub fn weights(&self) -> impl Iterator<Item = f32> {
        let vectors = self.strips.iter().flat_map(|strip| strip.rows.iter().chain(&strip.factors));
        vectors.flat_map(|vector| vector.weights.0)
    }

    pub fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let strips = self.strips.iter_mut();
        let vectors = strips.flat_map(|strip| strip.rows.iter_mut().chain(&mut strip.factors));
        vectors.flat_map(|vector| &mut vector.weights.0)
    }

    /// Takes one step, and rounds the result into `embeddings`.
    pub fn learn(&mut self, minibatches: &[Minibatch], rate: f32, embeddings: &mut [Block]) {
        self.users.iter_mut().for_each(Vec::clear);
        for (user, inputs) in minibatches.iter().flat_map(|group| &group.inputs).enumerate() {
            inputs.iter().for_each(|&row| self.users[usize::from(row)].push(user as u16));
        }
        let strips =
            self.strips.par_iter_mut().zip(embeddings.par_chunks_mut(FEATURES)).with_max_len(1);
        strips.enumerate().for_each(|(index, (strip, blocks))| {
            let gradients: Vec<_> =
                minibatches.iter().map(|group| &group.embedding_gradients[index]).collect();
            learn_strip(strip, &self.factors, &self.users, &gradients, rate);
            round_strip(strip, &self.factors, blocks);
        });
    }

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
    users: &[Vec<u16>],
    gradients: &[&[Vector; GROUP_SIZE]],
    rate: f32,
) {
    let mut factor_gradients = vec![None; factors.count];
    for ((row, users), own_factors) in strip.rows.iter_mut().zip(users).zip(&factors.of_feature) {
        if users.is_empty() {
            continue;
        }
        let mut gradient = Vector::ZERO;
        for &user in users {
            gradient
                .add(&gradients[usize::from(user) / GROUP_SIZE][usize::from(user) % GROUP_SIZE]);
        }
        row.learn(&gradient, OWN_RATE_SHARE * rate);
        for &factor in own_factors {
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
    for ((block, row), own_factors) in blocks.iter_mut().zip(&strip.rows).zip(&factors.of_feature) {
        let mut sum = row.weights;
        for &factor in own_factors {
            sum.add(&strip.factors[factor].weights);
        }
        for lane in 0..LANES {
            block.0[lane] = rounded(UNIT * sum.0[lane]);
        }
    }
}

/// Adding 1.5 times 2^23 leaves the nearest whole number in the lowest bits. Unlike a cast, that
/// compiles to SIMD.
#[inline(always)]
pub fn rounded(number: f32) -> i16 {
    let most = f32::from(i16::MAX);
    (number.clamp(-most, most) + 12_582_912.0).to_bits() as i16
}
