//! Who moves next.

use tilesaver_ai::explain::Review;
use tilesaver_ai::search::Thinker;

use super::Timeline;

/// A person who gives no input for this long hands the game back.
const PATIENCE_MS: f64 = 60_000.0;

pub enum Driver {
    Ai,
    Person(Person),
    Replay(Box<Replay>),
}

#[derive(Clone, Copy, Default)]
pub struct Agreement {
    /// Moves for which the advice was ready, and those of them that followed it.
    pub advised: u32,
    pub agreed: u32,
}

pub struct Person {
    pub agreement: Agreement,
    pub last_input_ms: f64,
}

pub struct Replay {
    pub review: Review,
    /// Of the moves reviewed so far.
    pub timeline: Timeline,
    /// The review has its own, so that it does not disturb the search on screen.
    pub thinker: Option<Box<dyn Thinker>>,
}

impl Driver {
    pub fn name(&self) -> &'static str {
        match self {
            Driver::Ai => "ai",
            Driver::Person(_) => "person",
            Driver::Replay(_) => "replay",
        }
    }

    pub fn person(&self) -> Option<&Person> {
        if let Driver::Person(person) = self { Some(person) } else { None }
    }

    pub fn review(&self) -> Option<&Review> {
        if let Driver::Replay(replay) = self { Some(&replay.review) } else { None }
    }
}

impl Person {
    pub fn hands_back_ms(&self) -> f64 {
        self.last_input_ms + PATIENCE_MS
    }
}
