//! The games that there are.

use super::{Classic, Rules};

/// Files store these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    Classic = 0,
}

impl GameKind {
    pub const ALL: [GameKind; 1] = [GameKind::Classic];

    pub fn named(name: &str) -> Option<GameKind> {
        GameKind::ALL.into_iter().find(|game| game.rules().name() == name)
    }

    pub fn rules(self) -> &'static dyn Rules {
        match self {
            GameKind::Classic => &Classic,
        }
    }
}
