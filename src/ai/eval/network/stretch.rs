//! A game of 2048 in stretches of about 116 moves, by the sum of its tiles.

use tilesaver_game::Board;

/// What the moves of one stretch add to the sum.
const LENGTH: u32 = 256;
/// A chain of merges ends some moves after the sum allows it, so each stretch ends this much later.
const LAG: u32 = 64;
/// With this many cells taken up, a neural part is the better judge.
const TIGHT_CELLS: u32 = 4;

/// Counted from 0. No slide changes the sum, so all moves from a board stay in its stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stretch(pub usize);

impl Stretch {
    /// The stretches up to 32768.
    pub const TO_32768: usize = 128;

    pub fn of(board: &Board) -> Stretch {
        Stretch((board.sum_of_powers().saturating_sub(LAG) / LENGTH) as usize)
    }

    /// The fewest cells that tiles of 256 and more can take up here, since the sum is a binary
    /// number with a tile for each 1. With each cell more, games are lost about five times as often.
    pub fn cells_taken(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_tight(self) -> bool {
        self.cells_taken() >= TIGHT_CELLS
    }
}

/// Whether a board is in a tight stretch, or still has the unmerged tiles of one.
pub fn is_tight(board: &Board) -> bool {
    let big_tiles = board.0.iter().filter(|&&rank| 1 << rank >= LENGTH).count();
    Stretch::of(board).is_tight() || big_tiles >= TIGHT_CELLS as usize
}
