//! The play state: who drives, and whether play is running. No front end keeps a copy of it.
//!
//! docs/design.md has a diagram of the modes.

use tilesaver_explain::Review;
use tilesaver_game::{Game, Rank};

use crate::driver::Driver;
use crate::person::Person;

/// A time-lapse shows a new board only this often, so that it does not strobe.
const GLIMPSE_MS: f64 = 180.0;

/// What makes the next move happen.
pub enum Mode {
    /// The driver moves: the AI or a recording at the show's pace, and a person at will.
    Running(Driver),
    /// The AI hurries to the tile of the `from` setting.
    TimeLapse(TimeLapse),
    /// The viewer has paused, and the driver goes on when the pause ends.
    Paused(Driver),
    /// The viewer has paused and asked for one move. After that move the mode is `Paused`.
    OneMove { driver: Driver, is_explained: bool },
    /// A menu or a host has paused a show that was running, and will let it run again.
    Suspended(Driver),
}

/// The state of a fast-forward.
pub struct TimeLapse {
    /// The tile at which it ends.
    pub goal: Rank,
    /// The game as it is on screen, a little behind the game in play, and when it was put there.
    glimpse: Option<(Game, f64)>,
}

impl Default for Mode {
    fn default() -> Mode {
        Mode::Running(Driver::Ai)
    }
}

impl Mode {
    pub fn driver(&self) -> &Driver {
        match self {
            Mode::TimeLapse(_) => &Driver::Ai,
            Mode::Running(driver)
            | Mode::Paused(driver)
            | Mode::OneMove { driver, .. }
            | Mode::Suspended(driver) => driver,
        }
    }

    /// The driver, or `None` in a time-lapse, whose driver is the AI and has no data to change.
    pub fn driver_mut(&mut self) -> Option<&mut Driver> {
        match self {
            Mode::TimeLapse(_) => None,
            Mode::Running(driver)
            | Mode::Paused(driver)
            | Mode::OneMove { driver, .. }
            | Mode::Suspended(driver) => Some(driver),
        }
    }

    /// The person who drives, if one does.
    pub fn person(&self) -> Option<&Person> {
        if let Driver::Person(person) = self.driver() { Some(person) } else { None }
    }

    pub fn person_mut(&mut self) -> Option<&mut Person> {
        if let Driver::Person(person) = self.driver_mut()? { Some(person) } else { None }
    }

    /// If a recorded game drives, its review: the recording, with the AI's opinion of its moves.
    pub fn review(&self) -> Option<&Review> {
        if let Driver::Recorded(recorded) = self.driver() { Some(&recorded.review) } else { None }
    }

    pub fn time_lapse(&self) -> Option<&TimeLapse> {
        if let Mode::TimeLapse(time_lapse) = self { Some(time_lapse) } else { None }
    }

    pub fn is_paused(&self) -> bool {
        !matches!(self, Mode::Running(_) | Mode::TimeLapse(_))
    }

    /// Whether moves come by themselves as time passes. Otherwise each must be asked for.
    pub fn is_automatic(&self, game: &Game) -> bool {
        match self {
            Mode::Running(Driver::Ai) | Mode::TimeLapse(_) => true,
            Mode::Running(Driver::Recorded(recorded)) => {
                recorded.review.recording.next_direction(game).is_some()
            }
            _ => false,
        }
    }

    /// Changes to the mode that `next` makes for the same driver, as in `switch_to(Mode::Paused)`.
    pub fn switch_to(&mut self, next: impl FnOnce(Driver) -> Mode) {
        *self = next(self.driver_mut().map(std::mem::take).unwrap_or_default());
    }

    /// Changes the driver. A pause stays, but a move that was asked of the old driver is dropped.
    pub fn set_driver(&mut self, driver: Driver) {
        *self = match self {
            Mode::Running(_) | Mode::TimeLapse(_) => Mode::Running(driver),
            Mode::Paused(_) | Mode::OneMove { .. } => Mode::Paused(driver),
            Mode::Suspended(_) => Mode::Suspended(driver),
        };
    }

    /// Changes `OneMove` to `Paused`. Returns whether the mode was `OneMove`.
    pub fn end_one_move(&mut self) -> bool {
        let was_one_move = matches!(self, Mode::OneMove { .. });
        if was_one_move {
            self.switch_to(Mode::Paused);
        }
        was_one_move
    }

    /// Makes the AI's running play a time-lapse for as long as there is a `goal`.
    pub fn set_time_lapse_goal(&mut self, goal: Option<Rank>) {
        match (&mut *self, goal) {
            (Mode::Running(Driver::Ai), Some(goal)) => {
                *self = Mode::TimeLapse(TimeLapse { goal, glimpse: None });
            }
            (Mode::TimeLapse(time_lapse), Some(goal)) => time_lapse.goal = goal,
            (Mode::TimeLapse(_), None) => *self = Mode::Running(Driver::Ai),
            _ => {}
        }
    }
}

impl TimeLapse {
    /// The game to show in place of the one in play. There is none before the first frame.
    pub fn glimpse(&self) -> Option<&Game> {
        self.glimpse.as_ref().map(|(game, _)| game)
    }

    /// Puts `game` on screen, if the last glimpse has been there for long enough.
    pub fn refresh_glimpse(&mut self, game: Game, now_ms: f64) {
        if self.glimpse.is_none_or(|(_, since_ms)| now_ms >= since_ms + GLIMPSE_MS) {
            self.glimpse = Some((game, now_ms));
        }
    }
}
