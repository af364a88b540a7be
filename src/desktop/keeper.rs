//! The keeper: saves one window's session every few seconds, and once more at the end.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tilesaver_os::{Stop, note};
use tilesaver_show::{Session, Settings};

use crate::slot::{Place, Slot};

/// The time between saves, and between tries after a failure. A host that kills the program without
/// warning loses about this much play.
const SAVE_PERIOD: Duration = Duration::from_secs(2);

/// The frame loop's side of the keeper. A thread of its own writes, because a disk can take longer
/// than a frame.
pub struct Keeper {
    slot_number: u64,
    /// Where saves are sent to be written, or `None` if `resume` is off.
    saves: Option<Sender<String>>,
    /// The writing thread, which returns the slot so that the claim lasts as long as the keeper.
    writer: JoinHandle<Option<Slot>>,
    /// When the session was last looked at, and its progress at that time.
    last_look: Option<(Instant, f64)>,
}

impl Keeper {
    /// Claims the slot for a place, and returns the session that is saved there if `resume` is on.
    pub fn open(settings: &Settings, place: Place, stop: &Stop) -> (Keeper, Option<Session>) {
        // With `resume` off, the slot only tells the windows apart, and is not worth waiting for.
        let slot = Slot::claim(settings, place, settings.resume.then_some(stop)).ok();
        let saved =
            slot.as_ref().filter(|_| settings.resume).and_then(|slot| slot.load(settings.rules()));
        let slot_number = slot.as_ref().map_or(place.monitor, |slot| slot.number);
        let (sender, receiver) = channel();
        let writer = Writer { slot, settings: settings.clone(), place };
        let writer = std::thread::spawn(move || writer.run(&receiver));
        (
            Keeper {
                slot_number,
                saves: settings.resume.then_some(sender),
                writer,
                last_look: None,
            },
            saved,
        )
    }

    pub fn slot_number(&self) -> u64 {
        self.slot_number
    }

    /// Saves the session if [`SAVE_PERIOD`] has passed.
    pub fn save_if_due(&mut self, session: &Session) {
        if self.last_look.is_none_or(|(time, _)| time.elapsed() >= SAVE_PERIOD) {
            self.save(session);
        }
    }

    /// Saves the session, waits until that is done, and gives the slot up.
    pub fn close(mut self, session: &Session) {
        self.save(session);
        drop(self.saves);
        drop(self.writer.join());
    }

    /// Saves the session if it has progressed since the last call. The first call only notes the
    /// progress.
    fn save(&mut self, session: &Session) {
        let earlier = self.last_look.replace((Instant::now(), session.progress()));
        let has_moved = earlier.is_some_and(|(_, progress)| progress != session.progress());
        if let Some(saves) = self.saves.as_ref().filter(|_| has_moved) {
            // Sending cannot fail, since the writer runs until the sender is dropped.
            let _ = saves.send(session.to_save());
        }
    }
}

/// The writing thread's side of the keeper.
struct Writer {
    /// The window's slot, or `None` if none could be claimed so far.
    slot: Option<Slot>,
    settings: Settings,
    place: Place,
}

impl Writer {
    /// Writes the latest save whenever one comes. A save that fails is tried again until a later one
    /// replaces it, and a last time at the end. A run of failures gives one warning.
    fn run(mut self, saves: &Receiver<String>) -> Option<Slot> {
        let (mut unwritten, mut is_failing, mut is_open) = (None, false, true);
        while is_open {
            match saves.recv_timeout(SAVE_PERIOD) {
                Ok(save) => unwritten = saves.try_iter().last().or(Some(save)),
                Err(cause) => is_open = cause == RecvTimeoutError::Timeout,
            }
            match unwritten.as_ref().map(|save| self.write(save)) {
                Some(Err(error)) if !std::mem::replace(&mut is_failing, true) => {
                    note(format!("warning: the game is not being kept just now: {error:#}"));
                }
                Some(Err(_)) => {}
                Some(Ok(())) | None => (unwritten, is_failing) = (None, false),
            }
        }
        self.slot
    }

    fn write(&mut self, save: &str) -> Result<()> {
        let slot = match &mut self.slot {
            Some(slot) => slot,
            unclaimed => {
                let slot = Slot::claim(&self.settings, self.place, None)?;
                ensure!(!slot.has_save(), "it would replace a save that could not be opened");
                unclaimed.insert(slot)
            }
        };
        slot.write(save)
    }
}
