//! The decoding of an n-tuple network from its file. docs/formats.md describes the format.

use tilesaver_game::GameKind;

use super::features::{SYMBOLS, TABLE_SIZE, TABLES, WEIGHTS};
use super::{TupleSpec, Tuples};
use crate::eval::network::coder::{Model, Reader};

/// A table that is indexed by some neighbouring digits of a full table's index, and so by some of a
/// tuple's six cells.
///
/// A file stores each weight as the sum of one number from each subtable. Most of what a rare
/// pattern needs is then in the small subtables, and its own number can be 0, which is cheap.
#[derive(Clone, Copy)]
pub struct Subtable {
    stride: usize,
    pub size: usize,
}

/// The subtable over `count` digits of the index, from the digit `first` up.
const fn digits(first: u32, count: u32) -> Subtable {
    Subtable { stride: SYMBOLS.pow(first), size: SYMBOLS.pow(count) }
}

/// The subtables of each table, in the order of the file. The last has all six digits.
pub const SUBTABLES: [Subtable; 6] =
    [digits(0, 4), digits(2, 4), digits(1, 4), digits(0, 5), digits(1, 5), digits(0, 6)];

impl Subtable {
    /// This subtable's slot for each index of the full table in turn. It repeats without end.
    pub fn slots(self) -> impl Iterator<Item = usize> {
        (0..self.size).flat_map(move |slot| std::iter::repeat_n(slot, self.stride)).cycle()
    }

    #[inline(always)]
    fn slot(self, index: usize) -> usize {
        index / self.stride % self.size
    }
}

/// The start of a file's body that holds its first stage, and is itself a whole body in format 1.
pub fn first_stage(game: GameKind, body: &[u8]) -> &[u8] {
    let mut loader = TupleLoader::new(TupleSpec { game, has_endgame: false }, body.into());
    while !loader.advance(usize::MAX) {}
    &body[..body.len() - loader.reader.bytes_left()]
}

/// Decodes an n-tuple network a little at a time.
pub struct TupleLoader {
    spec: TupleSpec,
    reader: Reader,
    /// The finished subtables of the table that is being read.
    subtables: Vec<Vec<i16>>,
    /// The model of the list that is being read, with its numbers so far.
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

    /// Reads up to `count` more numbers. Returns true once there are none left.
    pub fn advance(&mut self, count: usize) -> bool {
        if self.weights.len() == self.spec.stages() * WEIGHTS {
            return true;
        }
        // Each stage ends with the weights for the sets of big tiles, which have no subtables.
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
