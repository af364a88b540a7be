//! The stages of an n-tuple network. A stage is a whole set of weights, which values the boards of
//! one phase of the game.

use std::ops::Range;

use tilesaver_game::GameKind;

/// The sums of the tiles in 2048's endgame: from just after 16384, 8192 and 4096 stand together
/// until 32768 is made. No slide changes the sum, so one stage values all afterstates of a board.
pub const ENDGAME_SUMS: Range<u32> = 28_928..33_024;

/// Which game an n-tuple network plays, and which stages it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TupleSpec {
    pub game: GameKind,
    /// Whether a second stage values the boards of [`ENDGAME_SUMS`].
    pub has_endgame: bool,
}

impl TupleSpec {
    /// The spec of a network file or a checkpoint in this format. `None` if the format is not one
    /// of an n-tuple network.
    pub fn of_format(game: GameKind, version: u64) -> Option<TupleSpec> {
        matches!(version, 1 | 2).then_some(TupleSpec { game, has_endgame: version == 2 })
    }

    /// The format of a network file or a checkpoint with this spec.
    pub fn format_version(self) -> u16 {
        if self.has_endgame { 2 } else { 1 }
    }

    /// The number of stages.
    pub fn stages(self) -> usize {
        1 + usize::from(self.has_endgame)
    }
}
