//! The prospect: the chance that a game of 2048 which is near 32768 makes that tile. It is forecast
//! from the neural network's value of the best move.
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
/// The sums of the tiles for which there is a forecast: from 16384 + 8192 + 4096 + 2048 + 1024
/// until 64 past 32768, since the last merges come some moves after the sum allows them.
const SUMS: Range<u32> = 31_744..32_832;
/// The value of a board that is in no trouble at these sums, as a share of [`TIGHT_TOP_VALUE`].
const SOUND_VALUE: f64 = 0.88;
/// The same share for a board that will soon be lost.
const DOOMED_VALUE: f64 = 0.17;

/// The chance that a game on `board` makes 32768, or `None` if the board has that tile or the sum
/// of its tiles is not near 32768. `value` is the best move's, from a search at `depth` with a
/// network that [gives a prospect](crate::eval::Network::gives_prospect).
pub fn prospect(board: &Board, value: Value, depth: Depth) -> Option<f64> {
    let sum = board.sum_of_powers();
    if !SUMS.contains(&sum) || board.top_rank() >= PROSPECT_TILE {
        return None;
    }
    // `slope` is how much a small shortfall in value counts; a deeper search more often recovers
    // from one. `whole_risk` is the risk of a board in no trouble at the start of `SUMS`.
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
