//! The network file: its header, its sections, and a loader that can pause. docs/formats.md
//! describes the format.

use tilesaver_game::{Digest, GameKind};

use super::additions::AdditionsLoader;
use super::neural::file::NeuralLoader;
use super::tuples::TupleSpec;
use super::tuples::file::{TupleLoader, first_stage};
use super::{MOST_TABLES, Network};

/// The size limit of a network file.
pub const MAX_BYTES: usize = 8_000_000;
/// The bytes that every network file starts with.
pub const MAGIC: &[u8; 8] = b"tilesnet";
/// The format that holds a neural network. Formats 1 and 2 hold an n-tuple network alone.
pub const NEURAL_VERSION: u16 = 3;
/// The format that also holds [additions](super::Additions).
pub const ADDITIONS_VERSION: u16 = 4;
/// The header holds the magic, the version, the game, the file's length and a checksum.
const HEADER_BYTES: usize = 8 + 2 + 2 + 4 + 8;

/// Why a network file was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("a network file takes at most 8 MB")]
    Oversized,
    #[error("this is not a tilesaver network file")]
    Foreign,
    #[error("the network file is in format {0}, but this version reads formats 1 to 4")]
    Version(u16),
    #[error("the network file is truncated: it has only {0} of at least {1} bytes")]
    Truncated(usize, usize),
    #[error("the network file is damaged: its checksum does not match")]
    Damaged,
    #[error("the network file is damaged: its parts have impossible sizes")]
    Misshapen,
    #[error("the network plays {found}, not {wanted}")]
    OtherGame { found: &'static str, wanted: &'static str },
}

/// Makes a whole file of a body, by putting a header with a checksum before it.
pub fn sealed(version: u16, game: GameKind, body: &[u8]) -> Vec<u8> {
    let length = (HEADER_BYTES + body.len()) as u32;
    let (version, game) = (version.to_le_bytes(), (game as u16).to_le_bytes());
    let fields = [&MAGIC[..], &version, &game, &length.to_le_bytes()].concat();
    [&fields, &checksum(&fields, body).to_le_bytes()[..], body].concat()
}

fn checksum(fields: &[u8], body: &[u8]) -> u64 {
    let mut digest = Digest::default();
    digest.add(fields);
    // The body goes in a word at a time, so that 8 MB can be checked within a frame.
    digest.add_words(body);
    digest.value()
}

/// Checks a file's header and checksum, and returns its version and its body.
fn unsealed(file: &[u8], wanted: GameKind) -> Result<(u16, &[u8]), FileError> {
    if file.len() > MAX_BYTES {
        return Err(FileError::Oversized);
    }
    if !file.starts_with(&MAGIC[..MAGIC.len().min(file.len())]) {
        return Err(FileError::Foreign);
    }
    let Some((header, body)) = file.split_first_chunk::<HEADER_BYTES>() else {
        return Err(FileError::Truncated(file.len(), HEADER_BYTES));
    };
    let field = |from: usize, to: usize| little_endian(&header[from..to]);
    let (version, game, length) =
        (field(8, 10) as u16, field(10, 12) as usize, field(12, 16) as usize);
    if !(1..=ADDITIONS_VERSION).contains(&version) {
        return Err(FileError::Version(version));
    }
    if file.len() < length {
        return Err(FileError::Truncated(file.len(), length));
    }
    if file.len() > length || field(16, 24) != checksum(&header[..16], body) {
        return Err(FileError::Damaged);
    }
    if game != wanted as usize {
        let found = GameKind::ALL.get(game).map_or("another game", |game| game.rules().name());
        return Err(FileError::OtherGame { found, wanted: wanted.rules().name() });
    }
    Ok((version, body))
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Converts an n-tuple network's file to format 1, by dropping its endgame stage if it has one.
pub fn without_endgame(tuple_file: &[u8], game: GameKind) -> Result<Vec<u8>, FileError> {
    Ok(sealed(1, game, first_stage(game, unsealed(tuple_file, game)?.1)))
}

/// The parts that a file can hold, still coded.
#[derive(Default)]
pub struct Sections<'a> {
    /// The n-tuple network as a whole file in format 1 or 2, or no bytes if there is none.
    pub tuple_file: &'a [u8],
    /// The neural network's section, which formats 1 and 2 lack.
    pub neural: Option<&'a [u8]>,
    /// The additions, which only format 4 has. A missing one has no bytes.
    pub block: &'a [u8],
    pub forecast: &'a [u8],
    pub tables: Vec<&'a [u8]>,
}

impl Sections<'_> {
    /// Checks a file's header and checksum, and splits the file.
    pub fn of(file: &[u8], game: GameKind) -> Result<Sections<'_>, FileError> {
        let (version, body) = unsealed(file, game)?;
        if version < NEURAL_VERSION {
            return Ok(Sections { tuple_file: file, ..Sections::default() });
        }
        let rest = &mut { body };
        let tuple_file = take_section(rest)?;
        if version == NEURAL_VERSION {
            return Ok(Sections { tuple_file, neural: Some(rest), ..Sections::default() });
        }
        let (neural, block, forecast) =
            (take_section(rest)?, take_section(rest)?, take_section(rest)?);
        let mut tables = Vec::new();
        while !rest.is_empty() && tables.len() < MOST_TABLES {
            tables.push(take_section(rest)?);
        }
        if !rest.is_empty() || tuple_file.is_empty() || game != GameKind::Classic {
            return Err(FileError::Misshapen);
        }
        Ok(Sections { tuple_file, neural: Some(neural), block, forecast, tables })
    }

    /// The file that holds these sections, in the earliest format that can.
    pub fn joined(&self, game: GameKind) -> Vec<u8> {
        let Some(neural) = self.neural else { return self.tuple_file.into() };
        let measured = |section: &[u8]| [&(section.len() as u32).to_le_bytes(), section].concat();
        if self.block.is_empty() && self.forecast.is_empty() && self.tables.is_empty() {
            return sealed(NEURAL_VERSION, game, &[&measured(self.tuple_file), neural].concat());
        }
        let sections =
            [&[self.tuple_file, neural, self.block, self.forecast], &self.tables[..]].concat();
        sealed(
            ADDITIONS_VERSION,
            game,
            &sections.into_iter().flat_map(measured).collect::<Vec<_>>(),
        )
    }
}

/// Takes a section off the start of `rest`, where its length comes before it.
#[inline(never)]
fn take_section<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], FileError> {
    let length = little_endian(rest.split_off(..4).ok_or(FileError::Misshapen)?);
    rest.split_off(..length as usize).ok_or(FileError::Misshapen)
}

/// Decodes a network file a little at a time, so that the page can load one between frames.
pub struct Loader(Decoder);

enum Decoder {
    /// Formats 1 and 2.
    Tuples(Box<TupleLoader>),
    /// Formats 3 and 4, whose n-tuple network is optional and comes first.
    Neural(Option<Box<TupleLoader>>, Box<NeuralLoader>, Box<AdditionsLoader>),
}

impl Loader {
    /// Checks all that can be wrong with a file. The decoding that follows cannot fail.
    pub fn new(file: &[u8], game: GameKind) -> Result<Loader, FileError> {
        let sections @ Sections { tuple_file, neural, .. } = Sections::of(file, game)?;
        let tuples = || {
            let (version, body) = unsealed(tuple_file, game)?;
            let spec = TupleSpec::of_format(game, version.into()).ok_or(FileError::Misshapen)?;
            Ok(Box::new(TupleLoader::new(spec, body.into())))
        };
        let Some(section) = neural else { return Ok(Loader(Decoder::Tuples(tuples()?))) };
        let tuples = (!tuple_file.is_empty()).then(tuples).transpose()?;
        let neural = NeuralLoader::new(game, section).ok_or(FileError::Misshapen)?;
        let additions = AdditionsLoader::new(&sections).ok_or(FileError::Misshapen)?;
        Ok(Loader(Decoder::Neural(tuples, neural.into(), additions.into())))
    }

    /// Decodes up to about `count` more numbers. Returns true once there are none left.
    pub fn advance(&mut self, count: usize) -> bool {
        match &mut self.0 {
            Decoder::Tuples(tuples) => tuples.advance(count),
            Decoder::Neural(tuples, neural, additions) => {
                tuples.as_mut().is_none_or(|tuples| tuples.advance(count))
                    && neural.advance(count)
                    && additions.advance(count)
            }
        }
    }

    /// Decodes whatever is left, and returns the network.
    pub fn finish(self) -> Network {
        match self.0 {
            Decoder::Tuples(tuples) => Network::of_tuples(tuples.finish()),
            Decoder::Neural(tuples, neural, loader) => {
                let tuples = tuples.map(|tuples| tuples.finish().into());
                let mut network = Network::of_neural(neural.finish(), tuples);
                if let Network::Alternating { tight, additions, .. } = &mut network {
                    *additions = loader.finish(tight);
                }
                network
            }
        }
    }
}
