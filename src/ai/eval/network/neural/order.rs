//! In 2048 the neural part sees the largest tiles by their order, not their size.
//!
//! Such a tile only takes up room until its twin arrives. So boards with equally many of them look
//! alike and share what they learn, before 32768 and after it.

use tilesaver_game::{Packed, Rank};

/// That of 1024. Lower ranks stay as they are.
pub const FIRST_ORDERED: Rank = 10;
/// There is a bit for each rank from [`FIRST_ORDERED`] up.
pub const SETS: usize = 1 << (16 - FIRST_ORDERED);

/// How to see the boards that hold one set of those ranks.
pub struct RankOrder {
    /// Two ranks, with the gaps in the set closed.
    pairs: [u8; 256],
    /// What closing them hides: for each rank of the set in turn, a bit if it follows the one
    /// before with no gap, and so joins the same chain of merges.
    pub links: u8,
}

impl RankOrder {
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
