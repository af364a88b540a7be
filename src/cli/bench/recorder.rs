//! `bench --record`: a replay file for each game.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Error, Result, ensure};
use tilesaver_game::{Direction, GameKind};
use tilesaver_lab::{Batch, Starts};
use tilesaver_os::{could_not_write, create_file};
use tilesaver_record::replay;

/// Writes each game of a batch into a folder, from any thread.
pub struct Recorder {
    folder: PathBuf,
    batch: Batch,
    first_error: OnceLock<Error>,
}

impl Recorder {
    /// Makes the folder. It refuses now, before any game is played, if a replay could not describe
    /// the games or would overwrite a file.
    pub fn new(folder: &Path, batch: Batch) -> Result<Recorder> {
        ensure!(batch.rules.kind() == GameKind::Classic, "--record: replays are of 2048 only");
        ensure!(
            matches!(batch.starts, Starts::Dealt),
            "--record: a replay starts with two tiles, not with --board or --starts"
        );
        let recorder = Recorder { folder: folder.into(), batch, first_error: OnceLock::new() };
        for path in (0..recorder.batch.games).map(|index| recorder.path(index)) {
            let is_free = path.symlink_metadata().is_err();
            ensure!(is_free, "--record: {} exists; choose another folder", path.display());
        }
        fs::create_dir_all(folder)
            .with_context(|| format!("could not make the folder {}", folder.display()))?;
        Ok(recorder)
    }

    fn path(&self, index: u32) -> PathBuf {
        self.folder.join(format!("game-{:04}.vrs", index + 1))
    }

    /// Writes one game's replay. An error is kept for [`Self::finish`].
    pub fn write(&self, index: u32, directions: &[Direction]) {
        let (path, text) = (self.path(index), replay::write(self.batch.game(index), directions));
        let written = create_file(&path, text.as_bytes());
        if let Err(error) = written.with_context(|| could_not_write(&path)) {
            self.first_error.get_or_init(|| error);
        }
    }

    /// Returns the first error in writing, if there was one.
    pub fn finish(self) -> Result<()> {
        self.first_error.into_inner().map_or(Ok(()), Err)
    }
}
