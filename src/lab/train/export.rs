//! From 48 MB of learned weights to a file of 4 MB, losing what matters least.

use rayon::prelude::*;

use super::Training;
use crate::eval::network::UNITS_PER_MOVE;
use crate::eval::network::coder::{Model, Writer};
use crate::eval::network::features::{TABLE_SIZE, TABLES, WEIGHTS};
use crate::eval::network::file::{LAYERS, MAX_BYTES, sealed};

/// The file's weights are multiples of this many eighths of a move.
const STEP: u8 = 16;
/// The importance of a weight never used. It pulls the shared layers towards "unknown is bad".
const UNUSED_IMPORTANCE: f32 = 1.0;
const FITTING_ROUNDS: usize = 3;
const SEARCH_ROUNDS: usize = 8;

/// A table's weights in steps, and how much an error in each would cost.
struct Table {
    weights: Vec<f32>,
    importance: Vec<f32>,
}

/// The most faithful file that fits the size limit.
pub fn export(training: &Training) -> Vec<u8> {
    let weight = |index: usize| training.weights.values()[index].get() * UNITS_PER_MOVE;
    let table = |table: usize| {
        let indices = table * TABLE_SIZE..(table + 1) * TABLE_SIZE;
        Table {
            weights: indices.clone().map(|index| weight(index) / f32::from(STEP)).collect(),
            // The search also visits boards that greedy play avoids, so use counts less than fully.
            importance: indices
                .map(|index| training.weights.experience(index).powf(0.75) + UNUSED_IMPORTANCE)
                .collect(),
        }
    };
    let tables: Vec<Table> = (0..TABLES).map(table).collect();
    let big_tile_sets: Vec<i16> =
        (TABLES * TABLE_SIZE..WEIGHTS).map(|index| rounded(weight(index))).collect();
    let file_at = |log_price: f32| {
        let layers: Vec<_> =
            tables.par_iter().flat_map_iter(|table| table.layers(log_price.exp2())).collect();
        let mut writer = Writer::default();
        for numbers in layers.iter().chain([&big_tile_sets]) {
            let mut model = Model::new(numbers.len());
            numbers.iter().for_each(|&number| model.code(&mut writer, number));
        }
        Some(sealed(training.game, STEP, &writer.finish())).filter(|file| file.len() <= MAX_BYTES)
    };
    let (mut too_cheap, mut enough) = (6.0, 30.0);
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

impl Table {
    /// Fits each layer to what the others leave. A number is kept only if the error that it
    /// removes is worth `price`.
    fn layers(&self, price: f32) -> Vec<Vec<i16>> {
        let mut left = self.weights.clone();
        let mut layers: Vec<Vec<i16>> = LAYERS.iter().map(|layer| vec![0; layer.size]).collect();
        let last = LAYERS.len() - 1;
        for index in (0..FITTING_ROUNDS).flat_map(|_| 0..last).chain([last]) {
            let (layer, numbers) = (LAYERS[index], &mut layers[index]);
            let mut sums = vec![(0.0, 0.0); layer.size];
            for (slot, (left, importance)) in layer.slots().zip(left.iter().zip(&self.importance)) {
                sums[slot] = (sums[slot].0 + importance * left, sums[slot].1 + importance);
            }
            let refit = |(number, (sum, importance)): (&mut i16, (f32, f32))| {
                let fit = f32::from(*number) + sum / importance;
                let new = if importance * fit * fit > price { rounded(fit) } else { 0 };
                f32::from(new) - f32::from(std::mem::replace(number, new))
            };
            let changes: Vec<f32> = numbers.iter_mut().zip(sums).map(refit).collect();
            layer.slots().zip(&mut left).for_each(|(slot, left)| *left -= changes[slot]);
        }
        layers
    }
}

fn rounded(number: f32) -> i16 {
    (number.round() as i16).max(-i16::MAX)
}
