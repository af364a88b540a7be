//! The chance of getting through the last stretches to 32768, from the neural network's value.
//!
//! That value covers only the next moves, and assumes play with no search. So it is corrected by
//! two numbers for each depth, fitted to games of the shipped network. tests/calibration.rs
//! measures how often the forecasts come true, and docs/learned-player.md gives the figures.

use std::ops::Range;

use tilesaver_game::{Board, Rank};

use crate::eval::Value;
use crate::eval::network::TIGHT_TOP_VALUE;
use crate::search::Depth;

/// The rank of 32768, the tile whose chance is forecast.
pub const PROSPECT_TILE: Rank = 15;
/// The sums of the tiles for which there is a forecast: from when five big tiles stand, until the
/// chain of merges to 32768 is overdue.
const SUMS: Range<u32> = 31_744..32_832;
/// The value of a sound board in these stretches, as a share of the top value.
const SOUND_VALUE: f64 = 0.88;
/// The same share for a board that will soon be lost.
const DOOMED_VALUE: f64 = 0.17;

/// The chance that a game on `board` makes 32768, or `None` if the board is not in the last
/// stretches before that tile. `value` is the best move's, from a search at `depth` with a network
/// that [gives a prospect](crate::eval::Network::gives_prospect).
pub fn prospect(board: &Board, value: Value, depth: Depth) -> Option<f64> {
    let sum = board.sum_of_powers();
    if !SUMS.contains(&sum) || board.top_rank() >= PROSPECT_TILE {
        return None;
    }
    // `slope` is how much a small shortfall in value counts; a deeper search more often makes one
    // good. `whole_risk` is the risk of a sound board with all the way still to go.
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
