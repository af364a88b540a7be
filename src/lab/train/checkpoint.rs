//! The checkpoint: a training run on disk, from which it can resume. docs/formats.md describes the
//! format.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::Ordering;

use tilesaver_ai::eval::network::file::{ADDITIONS_VERSION, NEURAL_VERSION};
use tilesaver_ai::eval::network::neural::{Architecture, Neural};
use tilesaver_ai::eval::network::tuples::TupleSpec;
use tilesaver_game::{Digest, GameKind, Seed};
use tilesaver_os::replace_file;

use super::tuples::Weights;
use super::{NeuralTraining, Training, TupleTraining};

/// The bytes that every checkpoint starts with.
pub const MAGIC: &[u8; 8] = b"tilesckp";
/// The size of the largest checkpoint, which is that of an n-tuple run with two stages. It has the
/// magic and four header words, 4 bytes for each number of each stage, and the checksum.
const MAX_BYTES: usize = 5 * 8 + 2 * 4 * Weights::CELLS + 8;

/// Why a checkpoint could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a tilesaver checkpoint")]
    Foreign,
    #[error("the checkpoint is in format {0}, but this version reads formats 1 to 4")]
    Version(u64),
    #[error("the checkpoint is truncated or damaged")]
    Damaged,
}

/// Writes a checkpoint. It replaces the file in one step, so a kill leaves the old one or the new.
pub fn save(training: &Training, path: &Path) -> io::Result<()> {
    let version = match training {
        Training::Tuples(run) => run.spec.format_version(),
        Training::Neural(run) if run.is_for_block() => ADDITIONS_VERSION,
        Training::Neural(_) => NEURAL_VERSION,
    };
    let header = [version.into(), training.game() as u64, training.seed().0, training.moves()];
    let mut bytes = MAGIC.to_vec();
    bytes.extend(header.map(u64::to_le_bytes).concat());
    match training {
        Training::Tuples(run) => {
            bytes.reserve(4 * run.stages.len() * Weights::CELLS + 8);
            let cells = run.stages.iter().flat_map(Weights::cells);
            cells.for_each(|cell| bytes.extend(cell.get().to_le_bytes()));
        }
        Training::Neural(run) => {
            let Neural { architecture, horizon, experience, .. } = *run.neural();
            let [width, hidden, length] =
                [architecture.width, architecture.hidden, run.companion_file().len()]
                    .map(|size| size as u64);
            let fields = [width, hidden, horizon.into(), experience, length];
            bytes.extend(fields.map(u64::to_le_bytes).concat());
            bytes.extend(run.companion_file());
            run.weights().for_each(|weight| bytes.extend(weight.to_le_bytes()));
        }
    }
    bytes.extend(checksum(&bytes));
    replace_file(path, &bytes)
}

/// Reads a checkpoint of any format.
pub fn load(path: &Path) -> Result<Training, CheckpointError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let rest = bytes.strip_prefix(MAGIC).ok_or(CheckpointError::Foreign)?;
    let ([version, game, seed, moves], rest) = split_words(rest).ok_or(CheckpointError::Damaged)?;
    if !(1..=ADDITIONS_VERSION.into()).contains(&version) {
        return Err(CheckpointError::Version(version));
    }
    let (body, sum) = rest.split_last_chunk::<8>().ok_or(CheckpointError::Damaged)?;
    let game =
        GameKind::ALL.get(game as usize).filter(|_| *sum == checksum(&bytes[..bytes.len() - 8]));
    let game = *game.ok_or(CheckpointError::Damaged)?;
    let Some(layout) = TupleSpec::of_format(game, version) else {
        let mut run = neural_run(game, Seed(seed), body).ok_or(CheckpointError::Damaged)?;
        run.moves = moves;
        return Ok(Training::Neural(run.into()));
    };
    if body.len() != 4 * layout.stages() * Weights::CELLS {
        return Err(CheckpointError::Damaged);
    }
    let run = TupleTraining::with_spec(layout, Seed(seed))?;
    run.moves.store(moves, Ordering::Relaxed);
    for (cell, &stored) in run.stages.iter().flat_map(Weights::cells).zip(body.as_chunks().0) {
        cell.set(f32::from_le_bytes(stored));
    }
    Ok(Training::Tuples(run))
}

/// The run in the body of a checkpoint of format 3 or 4, or `None` if the body is damaged.
fn neural_run(game: GameKind, seed: Seed, body: &[u8]) -> Option<NeuralTraining> {
    let ([width, hidden, horizon, experience, length], rest) = split_words(body)?;
    let architecture = Architecture { width: width as usize, hidden: hidden as usize };
    let horizon =
        u16::try_from(horizon).ok().filter(|&horizon| horizon > 1 && architecture.is_allowed())?;
    let mut neural = Neural::zeros(game, architecture, horizon);
    neural.experience = experience;
    let (companion_file, weights) = rest.split_at_checked(length as usize)?;
    let weights: Vec<f32> = weights.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    NeuralTraining::restored(neural, companion_file, seed, &weights)
}

/// Splits `COUNT` little-endian words of 8 bytes off the start.
fn split_words<const COUNT: usize>(bytes: &[u8]) -> Option<([u64; COUNT], &[u8])> {
    let words: &[_; COUNT] = bytes.as_chunks().0.first_chunk()?;
    Some((words.map(u64::from_le_bytes), &bytes[8 * COUNT..]))
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mut digest = Digest::default();
    digest.add_words(bytes);
    digest.value().to_le_bytes()
}
