//! The prospect: the chance that a game of 2048 which is near 32768 makes that tile.
//!
//! In the table of the last endgame it is the table's own value. Elsewhere it is forecast from the
//! neural network's value of the best move. That value covers only the next moves, and assumes play
//! with no search, so the network's [`Forecast`] corrects it. tests/calibration.rs measures how
//! often the forecasts come true, and docs/learned-player.md gives the figures.

use std::ops::Range;

use tilesaver_game::{Board, Rank};

use crate::eval::Value;
use crate::eval::network::{Forecast, TIGHT_TOP_VALUE};
use crate::search::{Depth, Thoughts};

/// The rank of 32768, the tile whose chance is forecast.
pub const PROSPECT_TILE: Rank = 15;
/// The sums of the tiles for which there is a forecast: from 16384 + 8192 + 4096 + 2048 + 1024
/// until 64 past 32768, since the last merges come some moves after the sum allows them.
pub const PROSPECT_SUMS: Range<u32> = 31_744..32_832;
/// The ranks of the big tiles in the last endgame, from 512 to 16384, with a bit for each.
const LAST_ENDGAME: u32 = 0b11_1111 << 9;

/// What a forecast rests on: a board near 32768, and the finished search of it.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    sum: u32,
    /// The best move's value.
    value: Value,
    depth: Depth,
    /// Whether the value is a table's.
    is_solved: bool,
    /// Whether one more 512 makes 32768.
    is_last_endgame: bool,
}

impl Evidence {
    /// Returns `None` if the board has 32768, if the sum of its tiles is not near that, or if it has
    /// no move. The search must be by a network that has a [`Forecast`].
    pub fn new(board: &Board, thoughts: &Thoughts, depth: Depth) -> Option<Evidence> {
        let (sum, value) = (board.sum_of_powers(), thoughts.value(thoughts.best()?)?);
        let is_last_endgame = board.ranks_present() & LAST_ENDGAME == LAST_ENDGAME;
        let evidence =
            Evidence { sum, value, depth, is_solved: thoughts.is_solved, is_last_endgame };
        (PROSPECT_SUMS.contains(&sum) && board.top_rank() < PROSPECT_TILE).then_some(evidence)
    }

    /// The chance as a percentage to show, which never claims certainty. A forecast is good to only
    /// a few points, so it goes in steps of 5.
    pub fn percent(self, forecast: Forecast) -> u32 {
        let step = if self.is_exact() { 1 } else { 5 };
        let steps = 100 / step;
        step * ((f64::from(steps) * self.prospect(forecast) + 0.5) as u32).clamp(1, steps - 1)
    }

    /// Whether the value is itself the chance of 32768.
    fn is_exact(self) -> bool {
        self.is_solved && self.is_last_endgame
    }

    /// The chance that the game makes 32768, from 0 to 1.
    pub fn prospect(self, forecast: Forecast) -> f64 {
        let share = f64::from(self.value) / f64::from(TIGHT_TOP_VALUE);
        if self.is_exact() {
            return share;
        }
        let number = |index: usize| f64::from(forecast.0[index]) / f64::from(Forecast::ONE);
        let first = match self.depth {
            Depth::Fixed(1) => 2,
            Depth::Fixed(2 | 3) => 4,
            _ => 6,
        };
        // `slope` is how much a small shortfall in value counts; a deeper search more often recovers
        // from one. `whole_risk` is the risk of a sound board at the first of the sums.
        let [sound, doomed, slope, whole_risk] = [0, 1, first, first + 1].map(number);
        let shortfall = ((sound - share) / (sound - doomed)).clamp(0.0, 1.0);
        let near_risk = match self.is_solved {
            true => 1.0 - share,
            false => shortfall * (slope + (1.0 - slope) * shortfall),
        };
        let Range { start, end } = PROSPECT_SUMS;
        let way_left = f64::from(end - self.sum) / f64::from(end - start);
        // The square root puts most of the risk at the end, where the board is fullest.
        (1.0 - near_risk) * (1.0 - whole_risk * way_left.sqrt())
    }
}
