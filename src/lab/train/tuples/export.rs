//! Lossy compression of a run's weights, from 48 MB a stage into a network file of at most 4 MB.
//!
//! Each table of weights is stored as a sum of subtables, most of whose numbers several weights
//! share. A weight's importance is the factor on its squared error, and grows with its use in
//! training. The price of a bit is how much of that weighted error one more bit of the file must
//! remove.

use rayon::prelude::*;
use tilesaver_ai::eval::network::coder::{Model, Writer};
use tilesaver_ai::eval::network::file::sealed;
use tilesaver_ai::eval::network::tuples::features::{TABLE_SIZE, TABLES, WEIGHTS};
use tilesaver_ai::eval::network::tuples::file::SUBTABLES;

use super::{TupleTraining, Weights};

/// The size limit of the file. It leaves room for a neural network to be added.
const MAX_BYTES: usize = 4_000_000;
/// About how many bits it takes to say that a number is not 0, and to give its sign and its length.
const BITS_TO_START_A_NUMBER: f32 = 6.0;
/// The importance of a weight that was never used, and so is still 0. Being above 0, it pulls the
/// shared subtables towards giving a low value to boards that training never saw.
const UNUSED_IMPORTANCE: f32 = 1.0;
/// How often the shared subtables are refitted in turn.
const FITTING_ROUNDS: usize = 3;
/// The steps of the bisection for the price of a bit.
const SEARCH_ROUNDS: usize = 8;

/// A table's weights, and how much an error in each would cost.
struct Table {
    weights: Vec<f32>,
    importance: Vec<f32>,
}

/// One stage's weights, ready to be compressed.
struct Stage {
    tables: Vec<Table>,
    big_tile_sets: Vec<i16>,
}

/// The most faithful network file that fits the size limit. It is found by bisecting the logarithm
/// of the price of a bit: the higher that price, the coarser the weights and the smaller the file.
pub fn export(training: &TupleTraining) -> Vec<u8> {
    let stages: Vec<Stage> = training.stages.iter().map(Stage::of).collect();
    let file_at = |log_price: f32| {
        let mut writer = Writer::default();
        for numbers in stages.iter().flat_map(|stage| stage.numbers(log_price.exp2())) {
            let mut model = Model::new(numbers.len());
            numbers.iter().for_each(|&number| model.code(&mut writer, number));
        }
        Some(sealed(training.spec.format_version(), training.spec.game, &writer.finish()))
            .filter(|file| file.len() <= MAX_BYTES)
    };
    // The bisection starts from prices of 2^8 and 2^32.
    let (mut too_cheap, mut enough) = (8.0, 32.0);
    if let Some(file) = file_at(too_cheap) {
        return file;
    }
    let mut best = None;
    for _ in 0..SEARCH_ROUNDS {
        let middle = f32::midpoint(too_cheap, enough);
        match file_at(middle) {
            Some(file) => (enough, best) = (middle, Some(file)),
            None => too_cheap = middle,
        }
    }
    best.or_else(|| file_at(f32::INFINITY)).expect("a file of zeros fits")
}

impl Stage {
    fn of(weights: &Weights) -> Stage {
        let table = |table: usize| {
            let indices = table * TABLE_SIZE..(table + 1) * TABLE_SIZE;
            Table {
                weights: indices.clone().map(|index| weights.with_helper(index)).collect(),
                // The search also visits boards that greedy play avoids, so importance grows more
                // slowly than use: as its power of 0.75.
                importance: indices
                    .map(|index| weights.experience(index).powf(0.75) + UNUSED_IMPORTANCE)
                    .collect(),
            }
        };
        let sets = (TABLES * TABLE_SIZE..WEIGHTS).map(|index| rounded(weights.with_helper(index)));
        Stage { tables: (0..TABLES).map(table).collect(), big_tile_sets: sets.collect() }
    }

    /// The lists of numbers that the file holds for this stage, at this price of a bit.
    fn numbers(&self, price: f32) -> Vec<Vec<i16>> {
        let subtables = self.tables.par_iter().flat_map_iter(|table| table.subtables(price));
        subtables.chain([self.big_tile_sets.clone()]).collect()
    }
}

impl Table {
    /// Splits the weights into subtables by backfitting: each subtable in turn is fitted to the
    /// residual that the others leave. Each bit spent must remove an error worth `price`.
    fn subtables(&self, price: f32) -> Vec<Vec<i16>> {
        let mut left = self.weights.clone();
        let mut subtables: Vec<Vec<i16>> =
            SUBTABLES.iter().map(|subtable| vec![0; subtable.size]).collect();
        let last = SUBTABLES.len() - 1;
        for index in (0..FITTING_ROUNDS).flat_map(|_| 0..last).chain([last]) {
            let (subtable, numbers) = (SUBTABLES[index], &mut subtables[index]);
            let mut sums = vec![(0.0, 0.0); subtable.size];
            for (slot, (left, importance)) in
                subtable.slots().zip(left.iter().zip(&self.importance))
            {
                sums[slot] = (sums[slot].0 + importance * left, sums[slot].1 + importance);
            }
            let refit = |(number, (sum, importance)): (&mut i16, (f32, f32))| {
                let fit = f32::from(*number) + sum / importance;
                let new = rate_distortion_rounding(fit, importance / price);
                f32::from(new) - f32::from(std::mem::replace(number, new))
            };
            let changes: Vec<f32> = numbers.iter_mut().zip(sums).map(refit).collect();
            subtable.slots().zip(&mut left).for_each(|(slot, left)| *left -= changes[slot]);
        }
        subtables
    }
}

/// Rate-distortion rounding: of the ways to round `fit`, the one with the least sum of the bits
/// that it takes in the file and its squared error, weighted by how much the weight is used.
fn rate_distortion_rounding(fit: f32, importance: f32) -> i16 {
    if importance * fit * fit <= BITS_TO_START_A_NUMBER {
        return 0;
    }
    let cost = |&number: &i16| {
        let bits = match number.unsigned_abs() {
            0 => 0.0,
            size => BITS_TO_START_A_NUMBER + 1.3 * (size.ilog2() - size.trailing_zeros()) as f32,
        };
        bits + importance * (fit - f32::from(number)).powi(2)
    };
    let grains =
        (0..15).map(|place| (1 << place) as f32).take_while(|&grain| grain <= 2.0 * fit.abs());
    let roundings = grains.map(|grain| rounded((fit / grain).round() * grain));
    roundings.chain([0]).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0)
}

/// The nearest number that the file can hold.
fn rounded(number: f32) -> i16 {
    (number.round() as i16).max(-i16::MAX)
}
