//! The driver is whoever chooses the next move: the AI, a person, or a recorded game.

use crate::person::Person;
use crate::recorded::Recorded;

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
