//! The renaming by which 2048's neural network sees the largest tiles by their order, not their
//! size.
//!
//! Such a tile only takes up room until its twin arrives. So boards with equally many of them look
//! alike and share what they learn, before 32768 and after it.

use tilesaver_game::{Packed, Rank};

/// The lowest rank that is renamed: that of 1024.
pub const FIRST_ORDERED: Rank = 10;
/// The number of sets of the ranks from [`FIRST_ORDERED`] up.
pub const SETS: usize = 1 << (16 - FIRST_ORDERED);

/// The renaming for the boards that hold one set of those ranks. It closes the gaps in the set.
pub struct RankOrder {
    /// A map from a byte of two ranks to a byte of the two renamed ranks.
    pairs: [u8; 256],
    /// What closing the gaps hides. For each rank of the set in turn, a bit is set if it follows
    /// the one before with no gap, and so joins the same chain of merges.
    pub links: u8,
}

impl RankOrder {
    /// The renaming for a set that has a bit for each rank from [`FIRST_ORDERED`] up.
    pub fn new(set: usize) -> RankOrder {
        let mut ranks: [Rank; 16] = std::array::from_fn(|rank| rank as Rank);
        let (mut before, mut links) = (FIRST_ORDERED - 1, 0);
        let mut place = 0;
        for rank in FIRST_ORDERED..16 {
            if set >> (rank - FIRST_ORDERED) & 1 == 1 {
                ranks[usize::from(rank)] = FIRST_ORDERED + place;
                links |= u8::from(rank == before + 1) << place;
                (before, place) = (rank, place + 1);
            }
        }
        RankOrder {
            pairs: std::array::from_fn(|pair| ranks[pair >> 4] << 4 | ranks[pair & 15]),
            links,
        }
    }

    #[inline(always)]
    pub fn board(&self, board: Packed) -> Packed {
        board.renamed(&self.pairs)
    }
}
