//! `bench --results`: a line of JSON for each game.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tilesaver_game::Game;
use tilesaver_os::could_not_write;

/// The file of results, which any thread may write to.
pub struct Results {
    path: PathBuf,
    lines: Mutex<Lines>,
}

/// The file and the lines that wait for their turn. Lines go out in the order of the games, each as
/// soon as it can. So the file is the same with any number of threads, and a run that is stopped
/// leaves its first games, and not just those that ended soonest.
struct Lines {
    file: File,
    next_index: u32,
    waiting: BTreeMap<u32, String>,
    /// The first error in writing, after which nothing more is written.
    written: io::Result<()>,
}

impl Results {
    /// Opens the file before any game is played, and refuses one that has contents.
    pub fn create(path: &Path) -> Result<Results> {
        ensure!(path != "-", "give the name of a file, since the report goes to standard output");
        let file = File::options().append(true).create(true).open(path);
        let file = file.with_context(|| could_not_write(path))?;
        let is_free = file.metadata().is_ok_and(|metadata| metadata.len() == 0);
        ensure!(is_free, "{} exists; remove it, or choose another name", path.display());
        let lines = Lines { file, next_index: 0, waiting: BTreeMap::new(), written: Ok(()) };
        Ok(Results { path: path.into(), lines: lines.into() })
    }

    /// Adds one game's line. An error is kept for [`Self::finish`].
    pub fn write(&self, index: u32, game: &Game) {
        let fields = json!({
            "index": index,
            "score": game.score,
            "moves": game.moves,
            "best_tile": game.rules.tile_value(game.board().top_rank()),
            "board": game.rules.tile_values(game.board()),
        });
        let lines = &mut *self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        lines.waiting.insert(index, format!("{fields}\n"));
        while let Some(line) = lines.waiting.remove(&lines.next_index) {
            lines.next_index += 1;
            if lines.written.is_ok() {
                lines.written = append_whole(&mut lines.file, &line);
            }
        }
    }

    /// Returns the first error in writing, if there was one.
    pub fn finish(self) -> Result<()> {
        let lines = self.lines.into_inner().unwrap_or_else(PoisonError::into_inner);
        lines.written.with_context(|| could_not_write(&self.path))
    }
}

/// Appends a line, or none of it if the disk fills up part-way.
fn append_whole(file: &mut File, line: &str) -> io::Result<()> {
    let length = file.metadata()?.len();
    // The error to report is that of the write, so a failure to cut the file back is ignored.
    file.write_all(line.as_bytes()).inspect_err(|_| drop(file.set_len(length)))
}
