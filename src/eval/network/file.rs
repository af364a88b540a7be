//! The network file, and a loader that can pause. docs/formats.md describes the format.

use super::coder::{Model, Reader};
use super::features::{SYMBOLS, TABLE_SIZE, TABLES, WEIGHTS};
use super::{Layout, Network};
use crate::game::{Digest, GameKind};

pub const MAX_BYTES: usize = 4_000_000;
pub const MAGIC: &[u8; 8] = b"tilesnet";
/// Magic, version, game, length, checksum.
const HEADER_BYTES: usize = 8 + 2 + 2 + 4 + 8;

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

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("a network file takes at most 4 MB")]
    Oversized,
    #[error("this is not a tilesaver network file")]
    Foreign,
    #[error("the network file is in format {0}, but this version reads formats 1 and 2")]
    Version(u16),
    #[error("the network file is truncated: it has {0} bytes of {1} or more")]
    Truncated(usize, usize),
    #[error("the network file is damaged: its checksum does not match")]
    Damaged,
    #[error("the network plays {found}, not {wanted}")]
    OtherGame { found: &'static str, wanted: &'static str },
}

/// The shipped network. The page never calls this, so its download does not hold the files.
#[inline]
pub fn built_in(game: GameKind) -> &'static [u8] {
    match game {
        GameKind::Classic => include_bytes!("../../../nets/2048.net"),
        GameKind::Threes => include_bytes!("../../../nets/threes.net"),
    }
}

/// Puts the header before a coded `body`.
pub fn sealed(layout: Layout, body: &[u8]) -> Vec<u8> {
    let length = (HEADER_BYTES + body.len()) as u32;
    let (version, game) = (layout.format_version(), layout.game as u16);
    let fields =
        [&MAGIC[..], &version.to_le_bytes(), &game.to_le_bytes(), &length.to_le_bytes()].concat();
    [&fields, &checksum(&fields, body).to_le_bytes()[..], body].concat()
}

fn checksum(fields: &[u8], body: &[u8]) -> u64 {
    let mut digest = Digest::default();
    digest.add(fields);
    // A word at a time, to check 4 MB within a frame.
    digest.add_words(body);
    digest.value()
}

pub struct Loader {
    layout: Layout,
    reader: Reader,
    /// The finished layers of the table in hand, and the one being read.
    layers: Vec<Vec<i16>>,
    model: Model,
    weights: Vec<i16>,
}

impl Loader {
    pub fn new(mut bytes: Vec<u8>, wanted: GameKind) -> Result<Loader, FileError> {
        if bytes.len() > MAX_BYTES {
            return Err(FileError::Oversized);
        }
        if !bytes.starts_with(&MAGIC[..MAGIC.len().min(bytes.len())]) {
            return Err(FileError::Foreign);
        }
        let Some((header, body)) = bytes.split_first_chunk::<HEADER_BYTES>() else {
            return Err(FileError::Truncated(bytes.len(), HEADER_BYTES));
        };
        let field = |from: usize, to: usize| {
            header[from..to].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        let (version, game, length) =
            (field(8, 10) as u16, field(10, 12) as usize, field(12, 16) as usize);
        let layout =
            Layout::of_format(wanted, version.into()).ok_or(FileError::Version(version))?;
        if bytes.len() < length {
            return Err(FileError::Truncated(bytes.len(), length));
        }
        if bytes.len() > length || field(16, 24) != checksum(&header[..16], body) {
            return Err(FileError::Damaged);
        }
        if game != wanted as usize {
            let found = GameKind::ALL.get(game).map_or("another game", |game| game.rules().name());
            return Err(FileError::OtherGame { found, wanted: wanted.rules().name() });
        }
        bytes.drain(..HEADER_BYTES);
        Ok(Loader {
            layout,
            reader: Reader::new(bytes),
            layers: Vec::new(),
            model: Model::new(LAYERS[0].size),
            weights: Vec::with_capacity(layout.parts() * WEIGHTS),
        })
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
        for _ in 0..count.min(size - start) {
            self.model.code(&mut self.reader, 0);
        }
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

    pub fn finish(mut self) -> Network {
        while !self.advance(usize::MAX) {}
        Network::new(self.layout, self.weights)
    }
}
