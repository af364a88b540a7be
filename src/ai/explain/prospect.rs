//! The chance of getting through the last stretches to 32768, from the neural part's value.
//!
//! The value covers only the next moves, and assumes play with no search. So it is corrected by two
//! numbers for each depth, fitted to games of the shipped network. docs/show.md says how honest that is.

use std::ops::Range;

use tilesaver_game::{Board, Rank};

use crate::eval::Value;
use crate::eval::network::TIGHT_TOP_VALUE;
use crate::search::Depth;

/// That of 32768.
pub const PROSPECT_TILE: Rank = 15;
/// The sums of the tiles, from when five big ones stand until the chain of merges is overdue.
const SUMS: Range<u32> = 31_744..32_832;
/// The share of the top value that a sound board has there, and one that only lingers on.
const SOUND_VALUE: f64 = 0.88;
const DOOMED_VALUE: f64 = 0.17;

/// `value` is the best move's, from a network whose parts take turns. `None` for any other board.
pub fn prospect(board: &Board, value: Value, depth: Depth) -> Option<f64> {
    let sum = board.sum_of_powers();
    if !SUMS.contains(&sum) || board.top_rank() >= PROSPECT_TILE {
        return None;
    }
    // The first is how much a small shortfall counts, which a deeper search more often makes good.
    // The second is the risk of a sound board with all the way to go.
    let (slope, whole_risk) = match depth {
        Depth::Fixed(1) => (0.7, 0.33),
        Depth::Fixed(2 | 3) => (0.1, 0.28),
        _ => (0.0, 0.27),
    };
    let share = f64::from(value) / f64::from(TIGHT_TOP_VALUE);
    let shortfall = ((SOUND_VALUE - share) / (SOUND_VALUE - DOOMED_VALUE)).clamp(0.0, 1.0);
    let near_risk = shortfall * (slope + (1.0 - slope) * shortfall);
    let way_left = f64::from(SUMS.end - sum) / f64::from(SUMS.end - SUMS.start);
    // The square root puts most of the risk at the end, where the board is fullest.
    Some((1.0 - near_risk) * (1.0 - whole_risk * way_left.sqrt()))
}
