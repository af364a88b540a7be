//! The stretches of a game of 2048: spans of about 116 moves, told apart by the sum of the tiles.

use tilesaver_game::Board;

/// What the moves of one stretch add to the sum of the tiles.
const LENGTH: u32 = 256;
/// A chain of merges ends some moves after the sum allows it, so each stretch ends when the sum is
/// this far past a multiple of [`LENGTH`].
const LAG: u32 = 64;
/// A stretch is tight when big tiles take up at least this many cells. A neural network then plays
/// better than an n-tuple network.
const TIGHT_CELLS: u32 = 4;

/// A stretch by its number, counted from 0. No slide changes the sum of the tiles, so all
/// afterstates of a board are in that board's stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stretch(pub usize);

impl Stretch {
    /// The number of stretches before the tile 32768.
    pub const TO_32768: usize = 128;

    pub fn of(board: &Board) -> Stretch {
        Stretch((board.sum_of_powers().saturating_sub(LAG) / LENGTH) as usize)
    }

    /// The fewest cells that tiles of 256 and more can take up in this stretch: the sum is a binary
    /// number, and needs a tile for each 1. With each cell more, games are lost about five times as
    /// often.
    pub fn cells_taken(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_tight(self) -> bool {
        self.cells_taken() >= TIGHT_CELLS
    }
}

/// Whether a board is in a tight stretch, or still has the unmerged tiles of one.
#[inline(never)]
pub fn is_tight(board: &Board) -> bool {
    let big_tiles = board.0.iter().filter(|&&rank| 1 << rank >= LENGTH).count();
    Stretch::of(board).is_tight() || big_tiles >= TIGHT_CELLS as usize
}
