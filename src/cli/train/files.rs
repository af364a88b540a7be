//! The files of a training run. A run overwrites no file that it did not write itself.
//!
//! Besides the output, which is the network, and the checkpoint, a run keeps a receipt: one line
//! that says which network it last wrote. Each file is first written under another name, as a
//! draft, and then renamed.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tilesaver_ai::eval::network::file::{Loader, MAGIC, MAX_BYTES};
use tilesaver_game::{Digest, GameKind};
use tilesaver_lab::train::Training;
use tilesaver_lab::train::checkpoint;
use tilesaver_os::could_not_write;
use tilesaver_os::input::file_start;
use tilesaver_os::{draft_of, replace_file};

/// The first words of a receipt.
const RECEIPT_MAGIC: &str = "tilesaver-wrote 1";

/// The paths of a run's files, which are locked against other runs while this value lives.
pub struct RunFiles {
    /// Where the network goes.
    out: PathBuf,
    pub checkpoint: PathBuf,
    /// Where the receipt goes.
    receipt: PathBuf,
    _locks: [Lock; 2],
}

impl RunFiles {
    /// Locks the files. It finds out, before any work is done, that each can be written and is no
    /// one else's.
    pub fn claim(out: &Path, checkpoint: &Path) -> Result<RunFiles> {
        let receipt = checkpoint.with_added_extension("wrote");
        for path in [out, checkpoint] {
            let name = path.display();
            ensure!(
                !path.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator),
                "{name} is a folder"
            );
            ensure!(path.is_file() || !is_there(path), "{name} is not a plain file");
        }
        let (out_place, checkpoint_place) = (resolved(out)?, resolved(checkpoint)?);
        let is_beside = |path: &Path, other: &Path| {
            ["partial", "lock", "wrote"]
                .iter()
                .any(|ending| other.with_added_extension(ending) == path)
        };
        ensure!(
            out_place != checkpoint_place
                && !is_beside(&out_place, &checkpoint_place)
                && !is_beside(&checkpoint_place, &out_place),
            "--out and --checkpoint name the same file"
        );
        let locks = [Lock::on(out)?, Lock::on(checkpoint)?];
        for (path, magic) in [
            (draft_of(out), &MAGIC[..]),
            (draft_of(checkpoint), checkpoint::MAGIC),
            (draft_of(&receipt), RECEIPT_MAGIC.as_bytes()),
            (receipt.clone(), RECEIPT_MAGIC.as_bytes()),
        ] {
            let is_ours = !is_there(&path)
                || path.is_file() && magic.starts_with(&file_start(&path, magic.len())?);
            ensure!(is_ours, "{} is in the way; move it, or choose another name", path.display());
        }
        // A killed run leaves an incomplete draft, which may be overwritten. A complete file with a
        // draft's name is taken to be the user's.
        let network = file_start(&draft_of(out), MAX_BYTES + 1).unwrap_or_default();
        let is_whole = GameKind::ALL.into_iter().any(|game| Loader::new(&network, game).is_ok());
        for (path, is_whole) in
            [(out, is_whole), (checkpoint, checkpoint::load(&draft_of(checkpoint)).is_ok())]
        {
            ensure!(
                !is_whole,
                "{} is in the way; move it, or choose another name",
                draft_of(path).display()
            );
        }
        ensure!(
            !out.exists() || file_start(out, MAGIC.len())? == MAGIC,
            "{} exists and is no network; choose another --out",
            out.display()
        );
        ensure!(
            !out.exists() || checkpoint.exists(),
            "{} exists, and there is no checkpoint to go on from; remove it or choose another --out",
            out.display()
        );
        Ok(RunFiles { out: out.into(), checkpoint: checkpoint.into(), receipt, _locks: locks })
    }

    /// Migrates a run from before there were receipts, as it is loaded. Such a run proves that it
    /// wrote the output by exporting the same bytes again, and then gets its receipt.
    pub fn add_missing_receipt(&self, training: &Training) -> Result<()> {
        if self.receipt.exists() || !is_there(&self.out) {
            return Ok(());
        }
        let network = file_start(&self.out, MAX_BYTES + 1)?;
        if network == training.export() { self.write_receipt(training, &network) } else { Ok(()) }
    }

    /// Refuses to resume if the output holds a network that `training` did not write.
    pub fn ensure_output_is_from(&self, training: &Training) -> Result<()> {
        ensure!(
            self.is_output_free(training),
            "{} is a network that this run did not write; remove it or choose another --out",
            self.out.display()
        );
        Ok(())
    }

    pub fn write_checkpoint(&self, training: &Training) -> Result<()> {
        checkpoint::save(training, &self.checkpoint)
            .with_context(|| could_not_write(&self.checkpoint))
    }

    /// Writes the network and its receipt, unless another file has taken the output's place.
    pub fn write_network(&self, training: &Training, network: &[u8]) -> Result<()> {
        ensure!(
            self.is_output_free(training),
            "{} was put there during the run; give --checkpoint {} and another --out",
            self.out.display(),
            self.checkpoint.display()
        );
        replace_file(&self.out, network).with_context(|| could_not_write(&self.out))?;
        self.write_receipt(training, network)
    }

    /// Whether the output is missing, or is the network that the receipt says this run wrote.
    fn is_output_free(&self, training: &Training) -> bool {
        let matches = |network: Vec<u8>| {
            fs::read_to_string(&self.receipt).is_ok_and(|text| text == receipt(training, &network))
        };
        !is_there(&self.out) || file_start(&self.out, MAX_BYTES + 1).is_ok_and(matches)
    }

    fn write_receipt(&self, training: &Training, network: &[u8]) -> Result<()> {
        replace_file(&self.receipt, receipt(training, network).as_bytes())
            .with_context(|| could_not_write(&self.receipt))
    }
}

/// The text of a receipt, which ties a network's hash to the seed of the run that wrote it.
fn receipt(training: &Training, network: &[u8]) -> String {
    format!("{RECEIPT_MAGIC} {} {}\n", training.seed().0, Digest::of(network))
}

/// Whether anything has this path. Unlike `Path::exists`, it counts a link to nothing.
fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The canonical path of a file that may not exist yet. Its folder must exist.
fn resolved(path: &Path) -> Result<PathBuf> {
    let whole = std::path::absolute(path)?;
    let folder = whole.parent().unwrap_or(&whole).canonicalize();
    let folder =
        folder.with_context(|| format!("the folder of {} does not exist", path.display()))?;
    Ok(folder.join(whole.file_name().unwrap_or_default()))
}

/// A lock on a file, held on an empty file beside it, because the guarded file is itself replaced
/// at every write. The system releases the lock when the process ends, however that happens.
struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    fn on(guarded: &Path) -> Result<Lock> {
        let path = guarded.with_added_extension("lock");
        // Windows refuses to lock a file that is open only for appending.
        let file = File::options().read(true).append(true).create(true).open(&path);
        let file = file.with_context(|| could_not_write(guarded))?;
        match file.try_lock() {
            Ok(()) => Ok(Lock { file, path }),
            Err(TryLockError::WouldBlock) => {
                bail!("another `train` is using {}", guarded.display())
            }
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("could not lock {}", guarded.display()))
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A lock file that has contents is someone else's. An empty one left behind does no harm.
        if self.file.metadata().is_ok_and(|metadata| metadata.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
