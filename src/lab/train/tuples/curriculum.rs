//! How a game is cut into stretches and episodes for training, and what a move in each is worth.
//!
//! A stretch is here a fixed number of moves, and an episode is play from the start of some
//! stretch, up to a limit of moves. The death rate of a stretch is the share of the episodes in it
//! that are lost there. The endgame is the last stretches before 32768, which can have a stage of
//! their own: a second set of weights. There the survival correction scales values up, to cancel
//! the stretch's death rate.

use tilesaver_ai::eval::network::tuples::{ENDGAME_SUMS, TupleSpec};
use tilesaver_game::GameKind;

/// What the 116 moves of a stretch of 2048 add to the sum of its tiles, on average.
const SUM_PER_STRETCH: u32 = 256;
/// How much more often episodes start in the endgame. It gives the endgame's stage about as many
/// moves to learn from as the other stage.
const ENDGAME_PRACTICE: f32 = 5.0;
/// The highest death rate that the survival correction makes up for. Past it, play is too poor for
/// its values to be worth scaling.
const HIGHEST_DEATH_RATE: f32 = 0.25;
/// The highest value that the survival correction scales, as a share of the horizon. Scaling larger
/// values as well would let them grow without bound.
const HIGHEST_SCALED_VALUE: f32 = 0.75;

/// The lengths of episodes and stretches for one game, and the discounting of its values.
#[derive(Clone, Copy)]
pub struct Curriculum {
    /// The horizon in moves. The discount factor is `1 - 1 / horizon`, so a move this far ahead
    /// counts about a third.
    horizon: f32,
    /// The most moves in one episode.
    pub episode_moves: usize,
    pub stretch_moves: usize,
    /// How many stretches of a game episodes can start in.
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

    /// Whether the endgame's stage values the boards of this stretch.
    fn is_endgame(self, stretch: usize) -> bool {
        self.has_endgame && ENDGAME_SUMS.contains(&(stretch as u32 * SUM_PER_STRETCH))
    }

    /// The factor on this stretch's weight in the draw of where an episode starts. It is 1 outside
    /// the endgame.
    pub fn practice(self, stretch: usize) -> f32 {
        if self.is_endgame(stretch) { ENDGAME_PRACTICE } else { 1.0 }
    }

    /// The share by which each move of an endgame stretch scales a value up, to cancel its
    /// `death_rate`. Values then have one scale all through the endgame, so its stretches can share
    /// weights. The share is the same for every slide, so the best slide stays the best.
    pub fn survival_correction(self, stretch: usize, death_rate: f32) -> f32 {
        let rate = if self.is_endgame(stretch) { death_rate.min(HIGHEST_DEATH_RATE) } else { 0.0 };
        -(1.0 - rate).ln() / self.stretch_moves as f32
    }

    /// The Bellman backup: the value one move before a board of this `value`. It is a reward of 1
    /// for that move, plus the discounted value, plus the survival correction.
    #[inline(always)]
    pub fn backed_up(self, value: f32, correction: f32) -> f32 {
        let scaled = value.clamp(0.0, HIGHEST_SCALED_VALUE * self.horizon);
        1.0 + value * (1.0 - 1.0 / self.horizon) + correction * scaled
    }
}
