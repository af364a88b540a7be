//! Fitting a network's [`Forecast`] to its games, and checking it on others.

use rayon::prelude::*;
use tilesaver_ai::eval::network::Forecast;
use tilesaver_ai::prospect::{Evidence, PROSPECT_SUMS, PROSPECT_TILE};
use tilesaver_ai::search::{Depth, Player, Thinker};
use tilesaver_game::{Board, Classic, Game, Seed};

/// One depth of each class that a forecast tells apart.
pub const FITTED_DEPTHS: [Depth; 3] = [Depth::Fixed(1), Depth::Fixed(2), Depth::Auto];
/// The sum of the tiles at which an endgame starts. It is a quarter of a stretch before the first
/// forecast, so the boards that are forecast come from play at the depth in question.
const STARTING_SUM: u32 = PROSPECT_SUMS.start - 64;
/// The steps by which the fit moves each number, out of [`Forecast::ONE`].
const STEPS: [i16; 5] = [1600, 400, 100, 25, 5];
/// The fit looks at one move in this many. Neighbouring moves tell it little more.
const THINNING: usize = 4;

/// What a forecast rested on during a game, and whether that game made 32768.
#[derive(Clone, Copy)]
pub struct Sample {
    evidence: Evidence,
    came_true: bool,
}

/// The boards on which some whole games, played with no search, come near 32768.
pub fn starting_boards(player: &Player, games: u32, seed: Seed) -> Vec<Board> {
    let board_reached = |thinker: &mut Box<dyn Thinker>, index: u32| {
        let mut game = Game::new(&Classic, seed.child(index.into()), None);
        thinker.forget();
        while game.board().sum_of_powers() < STARTING_SUM {
            game.play(thinker.think(&game.position, Depth::Fixed(1)).best()?);
        }
        Some(*game.board())
    };
    (0..games).into_par_iter().map_init(|| player.thinker(), board_reached).flatten().collect()
}

/// A sample for every move near 32768 of some games, which take the starting boards in turn. There
/// must be at least one board.
pub fn samples(
    player: &Player,
    boards: &[Board],
    depth: Depth,
    games: u32,
    seed: Seed,
) -> Vec<Sample> {
    let of_game = |thinker: &mut Box<dyn Thinker>, index: u32| {
        let start = boards[index as usize % boards.len()];
        let mut game = Game::new(&Classic, seed.child(index.into()), Some(start));
        let mut seen = Vec::new();
        thinker.forget();
        while game.board().top_rank() < PROSPECT_TILE {
            let thoughts = thinker.think(&game.position, depth);
            let Some(best) = thoughts.best() else { break };
            seen.extend(Evidence::new(game.board(), thoughts, depth));
            game.play(best);
        }
        let came_true = game.board().top_rank() >= PROSPECT_TILE;
        seen.into_iter().map(|evidence| Sample { evidence, came_true }).collect::<Vec<_>>()
    };
    (0..games).into_par_iter().map_init(|| player.thinker(), of_game).flatten().collect()
}

/// The forecast with the least Brier score, which is the mean squared error. It is found by
/// coordinate descent from `forecast`, in ever smaller steps.
pub fn fit(mut forecast: Forecast, samples: &[Sample]) -> Forecast {
    let samples: Vec<_> = samples.iter().copied().step_by(THINNING).collect();
    let mut least = brier_score(forecast, &samples);
    for step in STEPS {
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for (index, step) in
                (0..forecast.0.len()).flat_map(|index| [(index, step), (index, -step)])
            {
                let mut tried = forecast;
                tried.0[index] = tried.0[index].saturating_add_signed(step).min(Forecast::ONE);
                if tried.is_possible()
                    && let score = brier_score(tried, &samples)
                    && score < least
                {
                    (forecast, least, has_improved) = (tried, score, true);
                }
            }
        }
    }
    forecast
}

pub fn brier_score(forecast: Forecast, samples: &[Sample]) -> f64 {
    let error = |sample: &Sample| sample.evidence.prospect(forecast) - f64::from(sample.came_true);
    samples.iter().map(|sample| error(sample).powi(2)).sum::<f64>() / samples.len() as f64
}

/// Sorts the samples into fifths by their prospect. Returns each fifth's mean prospect and the share
/// of it that came true, in percent.
pub fn fifths(forecast: Forecast, samples: &[Sample]) -> Vec<(f64, f64)> {
    let said = |sample: &Sample| (sample.evidence.prospect(forecast), f64::from(sample.came_true));
    let mut pairs: Vec<_> = samples.iter().map(said).collect();
    pairs.sort_by(|one, other| one.0.total_cmp(&other.0));
    let means = |fifth: &[(f64, f64)]| {
        let percent = |sum: f64| 100.0 * sum / fifth.len() as f64;
        (
            percent(fifth.iter().map(|pair| pair.0).sum()),
            percent(fifth.iter().map(|pair| pair.1).sum()),
        )
    };
    pairs.chunks(pairs.len().div_ceil(5).max(1)).map(means).collect()
}
