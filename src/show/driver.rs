//! The driver is whoever chooses the next move: the AI, a person, or a recorded game.

use tilesaver_ai::search::{Player, Thinker};
use tilesaver_explain::{Hazard, Review};
use tilesaver_game::Recording;

use crate::{Clock, Timeline};

/// A person who gives no input for this long hands the game back to the AI.
const PATIENCE_MS: f64 = 60_000.0;
/// How long one call of [`Recorded::review_some`] works.
const REVIEW_SLICE_MS: f64 = 4.0;
/// The most moves that one such call reviews, in case the clock is too coarse to end it.
const MOST_REVIEWED_A_SLICE: usize = 50;

#[derive(Default)]
pub enum Driver {
    #[default]
    Ai,
    Person(Person),
    Recorded(Box<Recorded>),
}

/// Which driver it is, without the driver's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DriverKind {
    Ai,
    Person,
    Recorded,
}

impl Driver {
    pub fn kind(&self) -> DriverKind {
        match self {
            Driver::Ai => DriverKind::Ai,
            Driver::Person(_) => DriverKind::Person,
            Driver::Recorded(_) => DriverKind::Recorded,
        }
    }
}

impl DriverKind {
    /// The value of the element's `state.driver`.
    pub fn name(self) -> &'static str {
        match self {
            DriverKind::Ai => "ai",
            DriverKind::Person => "person",
            DriverKind::Recorded => "replay",
        }
    }
}

/// A person at the controls.
pub struct Person {
    pub agreement: Agreement,
    pub last_input_ms: f64,
}

impl Person {
    /// When the AI takes the game back, unless there is input before then.
    pub fn hands_back_ms(&self) -> f64 {
        self.last_input_ms + PATIENCE_MS
    }
}

/// How often a person has followed the AI's advice.
#[derive(Clone, Copy, Default)]
pub struct Agreement {
    /// The moves for which the advice was ready in time.
    pub advised: u32,
    /// Those of the advised moves that were a best move.
    pub agreed: u32,
}

/// A recorded game that is being watched, and its review, which goes on beside the watching.
pub struct Recorded {
    pub review: Review,
    /// The timeline of the moves that have been reviewed so far.
    pub timeline: Timeline,
    /// The review searches with a thinker of its own, so as not to disturb the search on screen.
    reviewer: Option<Box<dyn Thinker>>,
}

impl Recorded {
    pub fn new(recording: Recording) -> Recorded {
        let (review, timeline) = (Review::new(recording), Timeline::starting_at(0));
        Recorded { review, timeline, reviewer: None }
    }

    /// Reviews a few more moves with the learned player.
    pub fn review_some(&mut self, player: &Player, clock: Clock) {
        let reviewer = self.reviewer.get_or_insert_with(|| player.reviewer());
        let deadline_ms = clock() + REVIEW_SLICE_MS;
        for _ in (0..MOST_REVIEWED_A_SLICE).take_while(|_| clock() < deadline_ms) {
            let before = self.review.game;
            let Some(direction) = self.review.advance(&mut **reviewer) else { break };
            self.timeline.note(before.board(), Hazard::of(&before, direction), &self.review.game);
        }
    }
}
