//! The block: a formation of 2048 in which the six largest tiles fill two rows of three cells in a
//! corner, largest first.
//!
//! ```text
//! block   16k  8k  4k   .       snake   16k  8k  4k  2k
//!          2k  1k 512   .                 .   . 512  1k
//! ```
//!
//! The ten cells beside a block have more ways to move than those beside a snake, which is the
//! formation that people play. So a block gets through the tightest stretches more often.

use tilesaver_game::{Packed, Rank};

use super::neural::Symmetry;

/// The home of each size of tile in a block at the top left, from the largest size down.
pub const HOMES: [usize; 6] = [0, 1, 2, 4, 5, 6];
/// The lowest rank that has a home: that of 256.
pub const FIRST_HOMED: Rank = 8;
/// A block is built once the board has three sizes of tile from this rank up, which is that of
/// 4096. Those three are on the way to the endgame of 512, where a block gains most. Before that
/// its small gain does not pay for the risk of building it.
pub const FIRST_FOUNDING: Rank = 12;
/// Four tiles from this rank up, which is that of 1024, make a snake if they fill an edge. A smaller
/// fourth tile can still be merged away from there.
const FIRST_SETTLED: Rank = 10;

/// The set of a board's ranks from `first` up, with a bit for each.
#[inline(never)]
fn ranks_from(board: Packed, first: Rank) -> u32 {
    board.unpacked().ranks_present() >> first << first
}

/// Whether a block is to be built or mended on a board. It is too late once a snake has formed.
#[inline(never)]
pub fn is_within_reach(board: Packed) -> bool {
    ranks_from(board, FIRST_FOUNDING).count_ones() >= 3 && !has_full_edge(board, FIRST_SETTLED)
}

/// Whether a board has a block with its second row begun, and no size of tile missing from its home.
pub fn is_standing(board: Packed) -> bool {
    let homes = homed_ranks(board);
    let is_home = |board: Packed| homes.clone().all(|(rank, home)| rank_at(board, home) == rank);
    is_within_reach(board)
        && homes.clone().count() > 3
        && Symmetry::ALL.into_iter().any(|symmetry| is_home(turned(board, symmetry)))
}

/// The board in one of its symmetries. It is kept out of line, since a copy at each use would enlarge
/// the page.
#[inline(never)]
pub(super) fn turned(board: Packed, symmetry: Symmetry) -> Packed {
    symmetry.board(board)
}

pub(super) fn rank_at(board: Packed, cell: usize) -> Rank {
    (board.0 >> (4 * cell)) as Rank & 15
}

/// The ranks that have a home on this board, largest first, each with that home.
fn homed_ranks(board: Packed) -> impl Iterator<Item = (Rank, usize)> + Clone {
    let present = ranks_from(board, FIRST_HOMED);
    (FIRST_HOMED..=Packed::TOP_RANK).rev().filter(move |rank| present >> rank & 1 == 1).zip(HOMES)
}

/// How far a tile is from its home.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Displacement {
    /// One of the three largest sizes is in another of their homes, or a smaller one is elsewhere in
    /// the block's two rows. Play can go on with it there.
    Near,
    /// The tile is anywhere else, where it is in the way of the small ones.
    Far,
}

/// The total cost of the tiles that are away from their homes, in the corner and direction where
/// that is least. `cost` gives the cost of one such tile.
pub fn disorder(board: Packed, cost: impl Fn(Rank, Displacement) -> u32) -> u32 {
    let (turnings, mut totals) = (Symmetry::ALL.map(|symmetry| symmetry.board(board)), [0; 8]);
    for (rank, home) in homed_ranks(board) {
        let near_cells = if home < HOMES[3] { 0x0111 } else { 0x1111_1111 };
        for (total, turned) in totals.iter_mut().zip(turnings) {
            let away = cell_bits(turned, rank) & !(1 << (4 * home));
            *total += (away & near_cells).count_ones() * cost(rank, Displacement::Near)
                + (away & !near_cells).count_ones() * cost(rank, Displacement::Far);
        }
    }
    totals.into_iter().min().unwrap_or(0)
}

/// The lowest bit of each cell that holds this rank.
pub fn cell_bits(board: Packed, rank: Rank) -> u64 {
    Packed(board.0 ^ (0x1111_1111_1111_1111 * u64::from(rank))).empty_bits()
}

/// Whether four tiles of at least this rank fill a line along an edge, as they do in a snake.
fn has_full_edge(board: Packed, least: Rank) -> bool {
    let ([top, .., bottom], [left, .., right]) = (board.rows(), board.transposed().rows());
    let is_full = |line: u16| (0..4).all(|cell| (line >> (4 * cell)) as Rank & 15 >= least);
    [top, bottom, left, right].into_iter().any(is_full)
}
