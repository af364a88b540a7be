//! A whole training run on disk. docs/formats.md describes the format.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::Ordering;

use super::{Training, Weights};
use crate::game::{Digest, GameKind, Seed};

const MAGIC: &[u8; 8] = b"tilesckp";
const VERSION: u64 = 1;
/// Magic, version, game, seed and moves before the cells; the checksum after them.
const HEADER_WORDS: usize = 5;
const BYTES: usize = 8 * HEADER_WORDS + 4 * Weights::CELLS + 8;

#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a tilesaver checkpoint")]
    Foreign,
    #[error("the checkpoint is in format {0}, but this version reads format {VERSION}")]
    Version(u64),
    #[error("the checkpoint is truncated or damaged")]
    Damaged,
}

pub fn save(training: &Training, path: &Path) -> io::Result<()> {
    let mut bytes = Vec::with_capacity(BYTES);
    bytes.extend(MAGIC);
    bytes.extend(
        [VERSION, training.game as u64, training.seed.0, training.moves()]
            .map(u64::to_le_bytes)
            .concat(),
    );
    bytes.extend(training.weights.cells().iter().flat_map(|cell| cell.get().to_le_bytes()));
    bytes.extend(checksum(&bytes));
    replace_file(path, &bytes)
}

pub fn load(path: &Path) -> Result<Training, CheckpointError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let (words, _) = bytes.strip_prefix(MAGIC).ok_or(CheckpointError::Foreign)?.as_chunks();
    let header: &[_; HEADER_WORDS - 1] = words.first_chunk().ok_or(CheckpointError::Damaged)?;
    let [version, game, seed, moves] = header.map(u64::from_le_bytes);
    if version != VERSION {
        return Err(CheckpointError::Version(version));
    }
    if bytes.len() != BYTES || bytes[BYTES - 8..] != checksum(&bytes[..BYTES - 8]) {
        return Err(CheckpointError::Damaged);
    }
    let training = Training::new(
        *GameKind::ALL.get(game as usize).ok_or(CheckpointError::Damaged)?,
        Seed(seed),
    )?;
    training.moves.store(moves, Ordering::Relaxed);
    for (cell, &stored) in
        training.weights.cells().iter().zip(bytes[8 * HEADER_WORDS..].as_chunks().0)
    {
        cell.set(f32::from_le_bytes(stored));
    }
    Ok(training)
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mut digest = Digest::default();
    digest.add_words(bytes);
    digest.value().to_le_bytes()
}

/// A kill at any moment leaves the old file or the new one. The draft's name is fixed, so that
/// the next write clears away what a kill left.
pub fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_added_extension("partial");
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    std::fs::rename(draft, path)
}
