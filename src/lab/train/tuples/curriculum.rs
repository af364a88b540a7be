//! How a game is cut into stretches for training, and what a move in each is worth.

use tilesaver_ai::eval::network::tuples::{ENDGAME_SUMS, TupleSpec};
use tilesaver_game::GameKind;

/// What the 116 moves of a stretch of 2048 add to the sum of its tiles, on average.
const SUM_PER_STRETCH: u32 = 256;
/// Gives the endgame's stage about as many moves to learn from as the other.
const ENDGAME_PRACTICE: f32 = 5.0;
/// Past this, play is too poor for its values to be worth scaling.
const HIGHEST_DEATH_RATE: f32 = 0.25;
/// Of the horizon. Scaling larger values as well would let them grow without bound.
const HIGHEST_SCALED_VALUE: f32 = 0.75;

#[derive(Clone, Copy)]
pub struct Curriculum {
    /// Moves this far ahead count about a third.
    horizon: f32,
    pub episode_moves: usize,
    pub stretch_moves: usize,
    pub stretches: usize,
    has_endgame: bool,
}

impl Curriculum {
    pub fn of(TupleSpec { game, has_endgame }: TupleSpec) -> Curriculum {
        let (horizon, episode_moves, stretch_moves, stretches) = match game {
            GameKind::Classic => (8000.0, 1000, 116, 136),
            GameKind::Threes => (1000.0, 300, 20, 80),
        };
        Curriculum { horizon, episode_moves, stretch_moves, stretches, has_endgame }
    }

    fn is_endgame(self, stretch: usize) -> bool {
        self.has_endgame && ENDGAME_SUMS.contains(&(stretch as u32 * SUM_PER_STRETCH))
    }

    /// How much more often than usual episodes start in this stretch.
    pub fn practice(self, stretch: usize) -> f32 {
        if self.is_endgame(stretch) { ENDGAME_PRACTICE } else { 1.0 }
    }

    /// The share of a value that each move of a stretch gives back, to make up for the usual losses
    /// there. Values then have one scale all through the endgame, so its stretches can share weights.
    /// The share is the same for every slide, so the best one stays the best.
    pub fn survival_correction(self, stretch: usize, death_rate: f32) -> f32 {
        let rate = if self.is_endgame(stretch) { death_rate.min(HIGHEST_DEATH_RATE) } else { 0.0 };
        -(1.0 - rate).ln() / self.stretch_moves as f32
    }

    #[inline(always)]
    pub fn backed_up(self, value: f32, correction: f32) -> f32 {
        let scaled = value.clamp(0.0, HIGHEST_SCALED_VALUE * self.horizon);
        1.0 + value * (1.0 - 1.0 / self.horizon) + correction * scaled
    }
}
