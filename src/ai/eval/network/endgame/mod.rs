//! Solved endgames of 2048, after the endgame tablebases of chess.
//!
//! In an endgame, six big tiles stand in a formation and never move. The smallest of them is the
//! goal: the other ten cells must make its twin, and merge the two. That leaves few enough boards to
//! work out the exact chance of success for each, and perfect play visits so few of them that a
//! [`Table`] of those fits into a network file.

pub mod file;
mod table;

pub use table::{Odds, Table};
use tilesaver_game::{Packed, Rank};

use super::block::{HOMES, rank_at, turned};
use super::neural::Symmetry;

/// The number of cells outside a formation.
pub const FREE_CELLS: usize = 10;

/// A way for six big tiles to stand at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formation {
    /// Two rows of three.
    Block,
    /// A whole row, and two tiles under its end.
    Snake,
}

impl Formation {
    pub const ALL: [Formation; 2] = [Formation::Block, Formation::Snake];

    /// The cells of the big tiles, with that of the smallest last.
    pub fn cells(self) -> [usize; 6] {
        match self {
            Formation::Block => HOMES,
            Formation::Snake => [0, 1, 2, 3, 7, 6],
        }
    }

    /// The other cells. Those that tend to hold the larger tiles come first.
    fn free_cells(self) -> [usize; FREE_CELLS] {
        match self {
            Formation::Block => [3, 7, 8, 9, 10, 11, 12, 13, 14, 15],
            Formation::Snake => [5, 4, 8, 9, 10, 11, 12, 13, 14, 15],
        }
    }
}

/// The ranks in a board's free cells, four bits each, with the first cell in the highest bits.
pub type Key = u64;

/// What a slide does to an endgame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slid {
    /// The goal has merged with its twin, and the other big tiles are where they were.
    Won,
    /// The formation stands.
    Kept(Key),
    /// A big tile has moved.
    Broken,
}

/// A formation with the rank of its smallest tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endgame {
    formation: Formation,
    goal: Rank,
    /// The bits of the formation's cells in a packed board.
    mask: u64,
}

impl Endgame {
    /// The goals that can be solved: from 8 to 512.
    pub const GOALS: std::ops::RangeInclusive<Rank> = 3..=9;

    /// Returns `None` for a goal outside [`Self::GOALS`].
    pub fn new(formation: Formation, goal: Rank) -> Option<Endgame> {
        let mask = formation.cells().iter().fold(0, |mask, cell| mask | 15 << (4 * cell));
        Self::GOALS.contains(&goal).then_some(Endgame { formation, goal, mask })
    }

    pub fn formation(self) -> Formation {
        self.formation
    }

    pub fn goal(self) -> Rank {
        self.goal
    }

    /// A board of this endgame with nothing in its free cells. Its big tiles would merge in a chain.
    pub fn bare_board(self) -> Packed {
        let cells = self.formation.cells().into_iter().rev().zip(u64::from(self.goal)..);
        Packed(cells.fold(0, |board, (cell, rank)| board | rank << (4 * cell)))
    }

    /// How to turn a board so that it shows this endgame, if it can: six different tiles in the
    /// formation, of which the last is the goal and the smallest, and no larger tile outside it.
    pub fn symmetry_for(self, board: Packed) -> Option<Symmetry> {
        let [larger @ .., last] = self.formation.cells();
        Symmetry::ALL.into_iter().find(|symmetry| {
            let turned = turned(board, *symmetry);
            let rank = |cell| rank_at(turned, cell);
            let sizes = || larger.iter().fold(0_u32, |sizes, &cell| sizes | 1 << rank(cell));
            rank(last) == self.goal
                && (sizes() >> self.goal >> 1).count_ones() == 5
                && Packed(turned.0 & !self.mask).top_rank() <= self.goal
        })
    }

    /// What the slide from `board` to `afterstate` does. Both must have the formation top left.
    #[inline(always)]
    pub fn slid(self, board: Packed, afterstate: Packed) -> Slid {
        let merged = 1 << (4 * self.formation.cells()[5]);
        match (afterstate.0 & self.mask).wrapping_sub(board.0 & self.mask) {
            0 => Slid::Kept(self.key(afterstate)),
            change if change == merged => Slid::Won,
            _ => Slid::Broken,
        }
    }

    #[inline(always)]
    pub fn key(self, board: Packed) -> Key {
        let cells = self.formation.free_cells();
        cells.iter().fold(0, |key, cell| key << 4 | board.0 >> (4 * cell) & 15)
    }
}
