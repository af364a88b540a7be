//! The show's state machine.
//!
//! Its state is a [`Mode`], which says what makes the next move happen, and a [`Step`], which says
//! how far the current move has come. Two things change it: time (`frames.rs`) and commands
//! (`apply.rs`). Both go from step to step through `steps.rs`. What comes out is a scene
//! (`compose.rs` and `words.rs`). `by_hand.rs` has both sides of a person's play.

mod apply;
mod by_hand;
mod compose;
mod frames;
mod steps;
#[cfg(test)]
mod tests;
mod tree_view;
mod wall;
mod words;

use tilesaver_explain::{Critique, Review};
use tilesaver_game::{Game, Recording, Seed};

use crate::ai::Ai;
use crate::appearance::Appearance;
use crate::director::Director;
use crate::driver::Driver;
use crate::effects::Effects;
use crate::hindsight::Hindsight;
use crate::live_session::LiveSession;
use crate::mode::Mode;
use crate::moments::{OFFERS, Offer};
use crate::picture::Viewport;
use crate::tree::Lesson;
use crate::wander::Wander;
use crate::{Event, Preferences, Session, Settings, Wall};
use steps::Step;

/// One session being shown.
pub struct Show {
    mode: Mode,
    step: Step,
    step_began_ms: f64,
    /// How long the show has played, without its pauses. Every other time is on this scale.
    age_ms: f64,

    live: LiveSession,
    ai: Ai,
    director: Director,
    hindsight: Hindsight,
    /// The kinds of moment that can happen.
    offers: &'static [Offer],
    effects: Effects,
    wall: Option<Wall>,
    /// What the viewer is looking at in a paused tree.
    lesson: Lesson,

    settings: Settings,
    appearance: Appearance,
    viewport: Option<Viewport>,
    /// The local time, as the front end last told it.
    time: Option<String>,
    wander: Wander,
    /// Whether a person who plays gets advice. It outlasts that person's turn at the controls.
    shows_advice: bool,
}

impl Show {
    /// A show at its first board. `random_seed` stands in if the settings name no seed, and
    /// always picks the path on which the picture wanders.
    pub fn new(settings: Settings, random_seed: Seed) -> Show {
        let mut show = Show {
            mode: if settings.paused { Mode::Paused(Driver::Ai) } else { Mode::default() },
            step: Step::Thinking,
            step_began_ms: 0.0,
            age_ms: 0.0,
            live: LiveSession::new(&settings, random_seed),
            ai: Ai::new(settings.game, settings.player),
            director: Director::default(),
            hindsight: Hindsight::default(),
            offers: OFFERS,
            effects: Effects::default(),
            wall: None,
            lesson: Lesson::default(),
            appearance: Appearance::new(&settings, Preferences::default()),
            viewport: None,
            time: None,
            wander: Wander::new(random_seed),
            settings,
            shows_advice: true,
        };
        show.begin_game(0.0);
        show
    }

    /// What has happened in the game since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.live.take_events()
    }

    pub fn has_events(&self) -> bool {
        self.live.has_events()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The size that the show was last told of.
    pub fn viewport(&self) -> Option<Viewport> {
        self.viewport
    }

    /// The session, for saving it.
    pub fn session(&self) -> &Session {
        self.live.session()
    }

    /// The game so far, if it is one of 2048 and all of it was played here from the usual opening.
    pub fn recording(&self) -> Option<&Recording> {
        self.live.recording()
    }

    /// Whether there is a move to take back.
    pub fn can_undo(&self) -> bool {
        self.live.can_undo()
    }

    /// The review of the recorded game that is being watched, as far as it has come.
    pub fn review(&self) -> Option<&Review> {
        self.mode.review()
    }

    /// The next move of a recorded game, once the show has searched its board and waits.
    pub fn critique(&self) -> Option<Critique<'_>> {
        let (Driver::Recorded(recorded), Step::Waiting(analysis)) =
            (self.mode.driver(), &self.step)
        else {
            return None;
        };
        recorded.critique(self.game(), analysis)
    }

    /// Whether play waits for [`Command::SupplyNetwork`](crate::Command::SupplyNetwork).
    pub fn awaits_network(&self) -> bool {
        self.ai.awaits_network()
    }

    fn game(&self) -> &Game {
        &self.session().game
    }

    /// Whether moves come by themselves as time passes.
    fn is_automatic(&self) -> bool {
        self.mode.is_automatic(self.game())
    }

    /// Whether a pause has stopped the show's time in the middle of a step. That happens in a moment
    /// before a move, and once the game is over. In any other step a paused show runs on until
    /// it has finished the next search, and then waits.
    fn is_frozen(&self) -> bool {
        match self.mode {
            Mode::Running(_) | Mode::TimeLapse(_) => false,
            Mode::OneMove { .. } => self.game().is_over(),
            Mode::Paused(_) | Mode::Suspended(_) => {
                self.game().is_over() || self.step.is_moment_before_move()
            }
        }
    }
}
