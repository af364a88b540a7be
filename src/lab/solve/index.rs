//! A perfect hash of an endgame's boards: those whose free cells add up to at most a limit.
//!
//! A key is two halves of five cells. The halves are numbered by their sums, so those that can go
//! with a given first half are numbered from 0 with no gaps, and make one row of a ragged array.

use tilesaver_ai::eval::network::endgame::{FREE_CELLS, Key};
use tilesaver_game::Rank;

const HALF_BITS: usize = 4 * FREE_CELLS / 2;
/// The lowest rank whose spare copies are counted: that of 32.
const FIRST_COUNTED: Rank = 5;
/// A board with more spare copies than this is left out. Good play never has so many, and such
/// boards would be most of the work.
const MOST_SPARE_COPIES: u32 = 2;

/// What is known of five cells.
#[derive(Clone, Copy, Default)]
struct Half {
    /// Where the row starts that has this as its first half.
    row: usize,
    /// The place of this as a second half in any row.
    place: u32,
    sum: u16,
    /// The number of tiles from [`FIRST_COUNTED`] up, and a bit for each of their ranks.
    tiles: u8,
    sizes: u8,
}

pub struct Index {
    halves: Vec<Half>,
    limit: u16,
    /// The number of places in all the rows.
    pub size: usize,
}

impl Index {
    /// The index of the boards with no rank above `top` and no sum above `limit`.
    pub fn new(top: Rank, limit: u16) -> Index {
        let left_out = Half { sum: limit + 1, ..Half::default() };
        let mut halves = vec![left_out; 1 << HALF_BITS];
        for (cells, half) in halves.iter_mut().enumerate() {
            let ranks = [0, 4, 8, 12, 16].map(|shift| (cells >> shift) as Rank & 15);
            if ranks.iter().all(|&rank| rank <= top) {
                let counted = ranks.iter().filter_map(|rank| rank.checked_sub(FIRST_COUNTED));
                let tiles = counted.clone().count() as u8;
                let sizes = counted.fold(0_u8, |sizes, size| sizes | 1 << size);
                if u32::from(tiles) - sizes.count_ones() <= MOST_SPARE_COPIES {
                    let sum = ranks.iter().map(|rank| 1 << rank & !1).sum();
                    *half = Half { sum, tiles, sizes, ..*half };
                }
            }
        }
        let mut by_sum: Vec<_> = halves.iter_mut().filter(|half| half.sum <= limit).collect();
        by_sum.sort_by_key(|half| half.sum);
        let sums: Vec<_> = by_sum.iter().map(|half| half.sum).collect();
        let mut size = 0;
        for (place, half) in by_sum.into_iter().enumerate() {
            (half.row, half.place) = (size, place as u32);
            size += sums.partition_point(|sum| half.sum + sum <= limit);
        }
        Index { halves, limit, size }
    }

    /// A key's place, or `None` if its board is left out.
    #[inline(always)]
    pub fn place(&self, key: Key) -> Option<usize> {
        let first = self.halves[(key >> HALF_BITS) as usize];
        let second = self.halves[key as usize % (1 << HALF_BITS)];
        let spare =
            u32::from(first.tiles + second.tiles) - (first.sizes | second.sizes).count_ones();
        (first.sum + second.sum <= self.limit && spare <= MOST_SPARE_COPIES)
            .then(|| first.row + second.place as usize)
    }
}
