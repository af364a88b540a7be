//! The list of games.

use super::{Classic, Rules, Threes};

/// Which game is played. Network files and checkpoints store these numbers, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    /// 2048.
    Classic = 0,
    Threes = 1,
}

impl GameKind {
    pub const ALL: [GameKind; 2] = [GameKind::Classic, GameKind::Threes];

    /// The game whose [`Rules::name`] this is.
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
