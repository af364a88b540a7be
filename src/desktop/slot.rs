//! Save slots: the files that keep each monitor's session from one run to the next, and the locks
//! that give each slot to one window at a time.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tilesaver_game::notation::{board_code, decoded};
use tilesaver_game::{Digest, Rules};
use tilesaver_os::input::file_start;
use tilesaver_os::{Stop, could_not_write, note, replace_file};
use tilesaver_show::{Session, Settings};

use crate::folders;

/// How much of a save is read. It is well over the longest valid save, so that the parser sees when
/// a file is too long.
const MAX_BYTES: usize = 1 << 16;
/// How long a window waits for the slot of an earlier one in the same place. A host starts the next
/// process as soon as it has told the last to stop, while that one is still writing its save.
const HANDOVER_PATIENCE: Duration = Duration::from_secs(3);
const HANDOVER_POLL: Duration = Duration::from_millis(2);

/// Where a window is, which decides its slot.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// The number of the window's monitor, from 0.
    pub monitor: u64,
    /// The window's top left corner on the desktop.
    pub corner: (i32, i32),
}

/// One window's exclusive claim on a save file.
pub struct Slot {
    /// The slot's index, from 0, among those for the same game, seed and starting board.
    pub number: u64,
    path: PathBuf,
    /// The locked file that holds the claim. Some hosts start a process for each monitor, and only
    /// the lock keeps those processes from sharing a slot. The file's text is the window's corner.
    _lock: File,
}

impl Slot {
    /// Claims the slot with the number of the place's monitor, or the first free one after that. Given a
    /// `stop`, it waits for a window in the same place to hand its slot over, until that is asked.
    pub fn claim(settings: &Settings, place: Place, stop: Option<&Stop>) -> Result<Slot> {
        let folder = folders::state()?.join("saves");
        fs::create_dir_all(&folder)
            .with_context(|| format!("could not make {}", folder.display()))?;
        let (name, corner) = (name_for(settings), format!("{:?}", place.corner));
        let (mut number, deadline) = (place.monitor, Instant::now() + HANDOVER_PATIENCE);
        loop {
            let path = folder.join(format!("{name}-{number}.txt"));
            let lock_path = path.with_extension("lock");
            let lock = File::options().create(true).truncate(false).write(true).open(&lock_path);
            let mut lock =
                lock.with_context(|| format!("could not write in {}", folder.display()))?;
            match lock.try_lock() {
                Ok(()) => {
                    // On a full disk the corner stays unwritten, and other windows then wait.
                    let _ = lock.set_len(0).and_then(|()| lock.write_all(corner.as_bytes()));
                    return Ok(Slot { number, path, _lock: lock });
                }
                Err(TryLockError::WouldBlock) => {
                    let holder = fs::read_to_string(&lock_path).unwrap_or_default();
                    let may_be_leaving = corner.starts_with(&holder) && Instant::now() < deadline;
                    match stop.filter(|_| may_be_leaving) {
                        Some(stop) => {
                            ensure!(!stop.is_asked(), "it was stopped while its save was in use");
                            std::thread::sleep(HANDOVER_POLL);
                        }
                        None => number += 1,
                    }
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    pub fn has_save(&self) -> bool {
        self.path.exists()
    }

    /// The saved session, if there is one. A save that cannot be read is set aside, with a warning.
    pub fn load(&self, rules: &'static dyn Rules) -> Option<Session> {
        let path = self.has_save().then_some(&self.path)?;
        let read =
            || anyhow::Ok(Session::from_save(&decoded(&file_start(path, MAX_BYTES)?), rules)?);
        read().inspect_err(|error| set_aside(path, error)).ok()
    }

    /// Replaces the save with this text.
    pub fn write(&self, save: &str) -> Result<()> {
        replace_file(&self.path, save.as_bytes()).with_context(|| could_not_write(&self.path))
    }
}

/// The start of the slots' file names. Each game, seed and starting position has slots of its own.
fn name_for(settings: &Settings) -> String {
    let mut name = settings.rules().name().to_owned();
    if settings.seed.is_some() || settings.board.is_some() {
        let seed = settings.seed.map(|seed| seed.0.to_string()).unwrap_or_default();
        let mut board = settings.board.as_ref().map(board_code).unwrap_or_default();
        board.extend(settings.next.map(|next| format!(" {:?}", next.preview())));
        name += &format!("-{:016x}", Digest::of(format!("{seed} {board}").as_bytes()));
    }
    name
}

/// Renames an unreadable save so that the new game does not overwrite it, and warns.
fn set_aside(path: &Path, error: &anyhow::Error) {
    let mut names = (1_u32..).map(|number| path.with_extension(format!("unread-{number}")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    let place = if fs::rename(path, &aside).is_ok() { &aside } else { path };
    note(format!("warning: {}: {error:#}; starting a new game", place.display()));
}
