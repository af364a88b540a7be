//! The driver is whoever chooses the next move: the AI, a person, or a recorded game.

use crate::recorded::Recorded;

/// A person who gives no input for this long hands the game back to the AI.
const PATIENCE_MS: f64 = 60_000.0;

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
