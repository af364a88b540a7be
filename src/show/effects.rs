//! What keeps moving on screen from one step of a move into the next. None of it affects play. It
//! includes the announcement, a caption about a past move that stays for a few seconds while play
//! goes on.

use crate::Caption;
use crate::bars::Bars;
use crate::tiles::BoardMotion;

/// How long an announcement stays while play goes on.
const ANNOUNCEMENT_MS: f64 = 4000.0;

#[derive(Default)]
pub struct Effects {
    pub bars: Bars,
    pub motion: BoardMotion,
    pub announcement: Option<Announcement>,
}

/// A caption about a move that has been played: a milestone.
pub struct Announcement {
    pub caption: Caption,
    /// When that move was played.
    pub since_ms: f64,
}

impl Announcement {
    pub fn ends_ms(&self) -> f64 {
        self.since_ms + ANNOUNCEMENT_MS
    }
}

impl Effects {
    /// Puts the tiles at rest. An announcement stays only if it is about the very last move, and
    /// so about the board that is on screen.
    pub fn stand_still(&mut self) {
        let last_move_ms = std::mem::take(&mut self.motion).began_ms;
        self.announcement.take_if(|announcement| announcement.since_ms != last_move_ms);
    }

    /// Drops what was about the last move, for when the board jumps to another position.
    pub fn forget_last_move(&mut self) {
        (self.motion, self.announcement) = (BoardMotion::default(), None);
    }
}
