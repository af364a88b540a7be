//! The games that there are.

use super::{Classic, Rules, Threes};

/// Files store these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    Classic = 0,
    Threes = 1,
}

impl GameKind {
    pub const ALL: [GameKind; 2] = [GameKind::Classic, GameKind::Threes];

    pub fn named(name: &str) -> Option<GameKind> {
        GameKind::ALL.into_iter().find(|game| game.rules().name() == name)
    }

    pub fn rules(self) -> &'static dyn Rules {
        match self {
            GameKind::Classic => &Classic,
            GameKind::Threes => &Threes,
        }
    }
}
