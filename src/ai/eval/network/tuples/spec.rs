//! Which parts a network has. Each part is a whole set of weights.

use std::ops::Range;

use tilesaver_game::GameKind;

/// The tile sums from just after 16384, 8192 and 4096 stand together until 32768 is made. No slide
/// changes the sum, so the slides of one board are always compared by one part.
pub const ENDGAME_SUMS: Range<u32> = 28_928..33_024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TupleSpec {
    pub game: GameKind,
    /// Whether a second stage values the boards of [`ENDGAME_SUMS`].
    pub has_endgame: bool,
}

impl TupleSpec {
    /// For a network file or a checkpoint.
    pub fn of_format(game: GameKind, version: u64) -> Option<TupleSpec> {
        matches!(version, 1 | 2).then_some(TupleSpec { game, has_endgame: version == 2 })
    }

    pub fn format_version(self) -> u16 {
        if self.has_endgame { 2 } else { 1 }
    }

    pub fn stages(self) -> usize {
        1 + usize::from(self.has_endgame)
    }
}
