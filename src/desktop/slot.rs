//! Save slots: the files that keep each window's session from one run to the next.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tilesaver_game::notation::{board_code, decoded};
use tilesaver_game::{Digest, Rules};
use tilesaver_os::input::file_start;
use tilesaver_os::note;
use tilesaver_show::{Session, Settings};

use crate::folders;

/// The time between saves. A host that kills the program without warning loses about this much
/// play.
const SAVE_PERIOD: Duration = Duration::from_secs(2);
/// How much of a save is read. It is well over the longest valid save, so that the parser sees when
/// a file is too long.
const MAX_BYTES: usize = 1 << 16;

/// One window's exclusive claim on a save file.
pub struct Slot {
    /// The slot's index, from 0, among those for the same game, seed and starting board.
    pub number: u64,
    /// The save file, or `None` if `resume` is off or a write has failed.
    path: Option<PathBuf>,
    /// When `save` was last called, and the session's progress at that time.
    last_save: Option<(Instant, f64)>,
    /// The locked file that holds the claim. Some hosts start a process for each monitor, and only
    /// the lock keeps those processes from sharing a slot.
    _lock: File,
}

impl Slot {
    /// Claims the first slot that no other window has claimed, whether or not it has a save. On
    /// failure it warns and returns `None`, and the show can play unsaved.
    pub fn claim(settings: &Settings) -> Option<Slot> {
        let claimed = Slot::first_unclaimed(settings);
        claimed
            .inspect_err(|error| note(format!("warning: the game will not be kept: {error:#}")))
            .ok()
    }

    fn first_unclaimed(settings: &Settings) -> Result<Slot> {
        let folder = folders::state()?.join("saves");
        fs::create_dir_all(&folder)
            .with_context(|| format!("could not make {}", folder.display()))?;
        let mut name = settings.rules().name().to_owned();
        if settings.seed.is_some() || settings.board.is_some() {
            let seed = settings.seed.map(|seed| seed.0.to_string()).unwrap_or_default();
            let board = settings.board.as_ref().map(board_code).unwrap_or_default();
            name += &format!("-{:016x}", Digest::of(format!("{seed} {board}").as_bytes()));
        }
        let mut number = 0;
        loop {
            let path = folder.join(format!("{name}-{number}.txt"));
            let lock = File::create(path.with_extension("lock"));
            let lock = lock.with_context(|| format!("could not write in {}", folder.display()))?;
            match lock.try_lock() {
                Ok(()) => {
                    return Ok(Slot {
                        number,
                        path: settings.resume.then_some(path),
                        last_save: None,
                        _lock: lock,
                    });
                }
                Err(TryLockError::WouldBlock) => number += 1,
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// The saved session, if there is one. A save that cannot be read is set aside, with a warning.
    pub fn load(&self, rules: &'static dyn Rules) -> Option<Session> {
        let path = self.path.as_ref().filter(|path| path.exists())?;
        let read =
            || anyhow::Ok(Session::from_save(&decoded(&file_start(path, MAX_BYTES)?), rules)?);
        read().inspect_err(|error| set_aside(path, error)).ok()
    }

    /// Saves the session if [`SAVE_PERIOD`] has passed since the last save.
    pub fn save_periodically(&mut self, session: &Session) {
        if self.last_save.is_none_or(|(time, _)| time.elapsed() >= SAVE_PERIOD) {
            self.save(session);
        }
    }

    /// Saves the session if it has progressed since the last call. The first call only notes the
    /// progress. A failed write gives a warning, and ends the saving.
    pub fn save(&mut self, session: &Session) {
        let earlier = self.last_save.replace((Instant::now(), session.progress()));
        let has_moved = earlier.is_some_and(|(_, progress)| progress != session.progress());
        let Some(path) = self.path.as_ref().filter(|_| has_moved) else { return };
        // The file is not synced to the disk, because that could hold up a frame.
        let draft = path.with_extension("partial");
        let written = fs::write(&draft, session.to_save()).and_then(|()| fs::rename(&draft, path));
        if let Err(error) = written {
            note(format!(
                "warning: the game will not be kept: could not write {}: {error}",
                path.display()
            ));
            self.path = None;
        }
    }
}

/// Renames an unreadable save so that the new game does not overwrite it, and warns.
fn set_aside(path: &Path, error: &anyhow::Error) {
    let mut names = (1_u32..).map(|number| path.with_extension(format!("unread-{number}")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    let place = if fs::rename(path, &aside).is_ok() { &aside } else { path };
    note(format!("warning: {}: {error:#}; starting a new game", place.display()));
}
