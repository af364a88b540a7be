//! The n-tuple part of a network file. docs/formats.md describes the format.

use tilesaver_game::GameKind;

use super::features::{SYMBOLS, TABLE_SIZE, TABLES, WEIGHTS};
use super::{TupleSpec, Tuples};
use crate::eval::network::coder::{Model, Reader};

/// A run of a table's six digits. A weight is the sum of one number from each layer, so most of
/// what a rare pattern needs is in the small layers, and its own number can be 0.
#[derive(Clone, Copy)]
pub struct Subtable {
    stride: usize,
    pub size: usize,
}

const fn digits(first: u32, count: u32) -> Subtable {
    Subtable { stride: SYMBOLS.pow(first), size: SYMBOLS.pow(count) }
}

pub const SUBTABLES: [Subtable; 6] =
    [digits(0, 4), digits(2, 4), digits(1, 4), digits(0, 5), digits(1, 5), digits(0, 6)];

impl Subtable {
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
pub fn first_stage(game: GameKind, body: &[u8]) -> &[u8] {
    let mut loader = TupleLoader::new(TupleSpec { game, has_endgame: false }, body.into());
    while !loader.advance(usize::MAX) {}
    &body[..body.len() - loader.reader.bytes_left()]
}

pub struct TupleLoader {
    spec: TupleSpec,
    reader: Reader,
    /// The finished layers of the table in hand, and the one being read.
    subtables: Vec<Vec<i16>>,
    model: Model,
    weights: Vec<i16>,
}

impl TupleLoader {
    pub fn new(spec: TupleSpec, body: Vec<u8>) -> TupleLoader {
        TupleLoader {
            spec,
            reader: Reader::new(body),
            subtables: Vec::new(),
            model: Model::new(SUBTABLES[0].size),
            weights: Vec::with_capacity(spec.stages() * WEIGHTS),
        }
    }

    /// Reads up to `count` more numbers. Returns whether all are read.
    pub fn advance(&mut self, count: usize) -> bool {
        if self.weights.len() == self.spec.stages() * WEIGHTS {
            return true;
        }
        // The weights for the sets of big tiles end each part, as they are.
        let in_tables = self.weights.len() % WEIGHTS < TABLES * TABLE_SIZE;
        let size = if in_tables {
            SUBTABLES[self.subtables.len()].size
        } else {
            WEIGHTS - TABLES * TABLE_SIZE
        };
        let start = self.model.numbers.len();
        self.model.read(&mut self.reader, count, size);
        let fresh = &self.model.numbers[start..];
        if !in_tables {
            self.weights.extend(fresh);
        } else if let [a, b, c, d, e] = &self.subtables[..] {
            self.weights.extend((start..).zip(fresh).map(|(index, &own)| {
                let shared = [
                    a[SUBTABLES[0].slot(index)],
                    b[SUBTABLES[1].slot(index)],
                    c[SUBTABLES[2].slot(index)],
                    d[SUBTABLES[3].slot(index)],
                    e[SUBTABLES[4].slot(index)],
                ];
                shared.into_iter().fold(own, i16::wrapping_add)
            }));
        }
        if self.model.numbers.len() == size {
            self.subtables.push(std::mem::take(&mut self.model.numbers));
            if !in_tables || self.subtables.len() == SUBTABLES.len() {
                self.subtables.clear();
            }
            self.model = Model::new(SUBTABLES[self.subtables.len()].size);
        }
        false
    }

    pub fn finish(mut self) -> Tuples {
        while !self.advance(usize::MAX) {}
        Tuples::new(self.spec, self.weights)
    }
}
