//! The n-tuple part of a network file. docs/formats.md describes the format.

use tilesaver_game::GameKind;

use super::features::{SYMBOLS, TABLE_SIZE, TABLES, WEIGHTS};
use super::{Layout, Tuples};
use crate::eval::network::coder::{Model, Reader};

/// A run of a table's six digits. A weight is the sum of one number from each layer, so most of
/// what a rare pattern needs is in the small layers, and its own number can be 0.
#[derive(Clone, Copy)]
pub struct Layer {
    stride: usize,
    pub size: usize,
}

const fn digits(first: u32, count: u32) -> Layer {
    Layer { stride: SYMBOLS.pow(first), size: SYMBOLS.pow(count) }
}

pub const LAYERS: [Layer; 6] =
    [digits(0, 4), digits(2, 4), digits(1, 4), digits(0, 5), digits(1, 5), digits(0, 6)];

impl Layer {
    /// The slot of each index of a table in turn, and on round again.
    pub fn slots(self) -> impl Iterator<Item = usize> {
        (0..self.size).flat_map(move |slot| std::iter::repeat_n(slot, self.stride)).cycle()
    }

    #[inline(always)]
    fn slot(self, index: usize) -> usize {
        index / self.stride % self.size
    }
}

/// The start of a body, which is a whole body for the first part alone.
pub fn first_part(game: GameKind, body: &[u8]) -> &[u8] {
    let mut loader = TupleLoader::new(Layout { game, has_endgame: false }, body.into());
    while !loader.advance(usize::MAX) {}
    &body[..body.len() - loader.reader.bytes_left()]
}

pub struct TupleLoader {
    layout: Layout,
    reader: Reader,
    /// The finished layers of the table in hand, and the one being read.
    layers: Vec<Vec<i16>>,
    model: Model,
    weights: Vec<i16>,
}

impl TupleLoader {
    pub fn new(layout: Layout, body: Vec<u8>) -> TupleLoader {
        TupleLoader {
            layout,
            reader: Reader::new(body),
            layers: Vec::new(),
            model: Model::new(LAYERS[0].size),
            weights: Vec::with_capacity(layout.parts() * WEIGHTS),
        }
    }

    /// Reads up to `count` more numbers. Returns whether all are read.
    pub fn advance(&mut self, count: usize) -> bool {
        if self.weights.len() == self.layout.parts() * WEIGHTS {
            return true;
        }
        // The weights for the sets of big tiles end each part, as they are.
        let in_tables = self.weights.len() % WEIGHTS < TABLES * TABLE_SIZE;
        let size =
            if in_tables { LAYERS[self.layers.len()].size } else { WEIGHTS - TABLES * TABLE_SIZE };
        let start = self.model.numbers.len();
        self.model.read(&mut self.reader, count, size);
        let fresh = &self.model.numbers[start..];
        if !in_tables {
            self.weights.extend(fresh);
        } else if let [a, b, c, d, e] = &self.layers[..] {
            self.weights.extend((start..).zip(fresh).map(|(index, &own)| {
                let shared = [
                    a[LAYERS[0].slot(index)],
                    b[LAYERS[1].slot(index)],
                    c[LAYERS[2].slot(index)],
                    d[LAYERS[3].slot(index)],
                    e[LAYERS[4].slot(index)],
                ];
                shared.into_iter().fold(own, i16::wrapping_add)
            }));
        }
        if self.model.numbers.len() == size {
            self.layers.push(std::mem::take(&mut self.model.numbers));
            if !in_tables || self.layers.len() == LAYERS.len() {
                self.layers.clear();
            }
            self.model = Model::new(LAYERS[self.layers.len()].size);
        }
        false
    }

    pub fn finish(mut self) -> Tuples {
        while !self.advance(usize::MAX) {}
        Tuples::new(self.layout, self.weights)
    }
}
