//! A whole training run on disk. docs/formats.md describes the format.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::{Training, Weights};
use crate::eval::network::Layout;
use crate::game::{Digest, GameKind, Seed};

pub const MAGIC: &[u8; 8] = b"tilesckp";
/// Magic, version, game, seed and moves before the cells; the checksum after them.
const HEADER_WORDS: usize = 5;

fn file_size(layout: Layout) -> usize {
    8 * HEADER_WORDS + 4 * layout.parts() * Weights::CELLS + 8
}

#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a tilesaver checkpoint")]
    Foreign,
    #[error("the checkpoint is in format {0}, but this version reads formats 1 and 2")]
    Version(u64),
    #[error("the checkpoint is truncated or damaged")]
    Damaged,
}

pub fn save(training: &Training, path: &Path) -> io::Result<()> {
    let layout = training.layout;
    let mut bytes = Vec::with_capacity(file_size(layout));
    bytes.extend(MAGIC);
    bytes.extend(
        [layout.format_version().into(), layout.game as u64, training.seed.0, training.moves()]
            .map(u64::to_le_bytes)
            .concat(),
    );
    for part in &training.parts {
        bytes.extend(part.cells().iter().flat_map(|cell| cell.get().to_le_bytes()));
    }
    bytes.extend(checksum(&bytes));
    replace_file(path, &bytes)
}

pub fn load(path: &Path) -> Result<Training, CheckpointError> {
    let mut bytes = Vec::new();
    let largest = file_size(Layout { game: GameKind::Classic, has_endgame: true });
    File::open(path)?.take(largest as u64 + 1).read_to_end(&mut bytes)?;
    let (words, _) = bytes.strip_prefix(MAGIC).ok_or(CheckpointError::Foreign)?.as_chunks();
    let header: &[_; HEADER_WORDS - 1] = words.first_chunk().ok_or(CheckpointError::Damaged)?;
    let [version, game, seed, moves] = header.map(u64::from_le_bytes);
    let game = GameKind::ALL.get(game as usize);
    let layout = Layout::of_format(game.copied().unwrap_or(GameKind::Classic), version)
        .ok_or(CheckpointError::Version(version))?;
    let (content, sum) = bytes.split_at(bytes.len() - 8);
    if game.is_none() || bytes.len() != file_size(layout) || sum != checksum(content) {
        return Err(CheckpointError::Damaged);
    }
    let training = Training::with_layout(layout, Seed(seed))?;
    training.moves.store(moves, Ordering::Relaxed);
    let cells = training.parts.iter().flat_map(Weights::cells);
    for (cell, &stored) in cells.zip(content[8 * HEADER_WORDS..].as_chunks().0) {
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
    let draft = draft_of(path);
    let mut file = File::create(&draft)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| std::fs::rename(&draft, path)).inspect_err(|_| {
        // The first error is the one to report.
        let _ = std::fs::remove_file(&draft);
    })
}

pub fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("partial")
}
