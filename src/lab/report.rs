//! The statistics of a batch, with 95% confidence intervals.

use statrs::distribution::{ContinuousCDF, StudentsT};
use tilesaver_ai::search::signature;
use tilesaver_game::Rules;

use super::Played;

/// How many standard deviations either side of the mean hold 95% of a normal distribution.
const Z: f64 = 1.96;

/// A measured value, with the ends of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// A rate with its Wilson score interval, which stays sound at 0% and 100%.
    pub fn of_rate(hits: usize, trials: usize) -> Estimate {
        let (value, trials) = (hits as f64 / trials as f64, trials as f64);
        let pull = Z * Z / trials;
        let middle = (value + pull / 2.0) / (1.0 + pull);
        let reach = Z * ((value * (1.0 - value) + pull / 4.0) / trials).sqrt() / (1.0 + pull);
        Estimate {
            value,
            low: (middle - reach).clamp(0.0, value),
            high: (middle + reach).clamp(value, 1.0),
        }
    }

    /// The mean of samples that are not negative, with its interval by Student's t distribution.
    /// One sample says nothing of the spread, so the ends are then NaN.
    pub fn of_mean(samples: &[f64]) -> Estimate {
        let count = samples.len() as f64;
        let value = samples.iter().sum::<f64>() / count;
        let squares: f64 = samples.iter().map(|sample| (sample - value).powi(2)).sum();
        let Ok(spread) = StudentsT::new(0.0, 1.0, count - 1.0) else {
            return Estimate { value, low: f64::NAN, high: f64::NAN };
        };
        // A 95% interval leaves out 2.5% at each end.
        let reach = spread.inverse_cdf(0.975) * (squares / (count - 1.0) / count).sqrt();
        Estimate { value, low: (value - reach).max(0.0), high: value + reach }
    }
}

/// The figures that `bench` prints for a batch.
pub struct Report {
    pub games: usize,
    pub moves: u64,
    pub mean_score: Estimate,
    pub median_score: f64,
    /// For every tile from 100 up, the share of games that made it or a larger one.
    pub reached: Vec<(u32, Estimate)>,
    pub ms_per_move: f64,
    pub slides_per_second: f64,
    pub games_per_hour: f64,
    /// A hash of every move of every game, which changes if play changes.
    pub signature: String,
}

impl Report {
    /// Sums up a batch, which must have at least one game.
    pub fn new(played: &Played, rules: &dyn Rules) -> Report {
        let playouts = &played.playouts;
        let games = playouts.len();
        let mut scores: Vec<f64> =
            playouts.iter().map(|playout| playout.game.score.into()).collect();
        scores.sort_by(f64::total_cmp);
        let rate = |rank| {
            let hits =
                playouts.iter().filter(|playout| playout.game.board().top_rank() >= rank).count();
            (rules.tile_value(rank), Estimate::of_rate(hits, games))
        };
        let moves: u64 = playouts.iter().map(|playout| u64::from(playout.game.moves)).sum();
        let slides: u64 = playouts.iter().map(|playout| playout.slides).sum();
        let seconds = played.elapsed.as_secs_f64().max(1e-9);
        Report {
            games,
            moves,
            mean_score: Estimate::of_mean(&scores),
            median_score: scores[(games - 1) / 2].midpoint(scores[games / 2]),
            reached: (1..=rules.top_rank()).map(rate).filter(|&(tile, _)| tile >= 100).collect(),
            ms_per_move: 1000.0 * played.thinking.as_secs_f64() / moves.max(1) as f64,
            slides_per_second: slides as f64 / seconds,
            games_per_hour: 3600.0 * games as f64 / seconds,
            signature: signature(playouts),
        }
    }
}
