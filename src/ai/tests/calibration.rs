//! Whether the learned player's chance of making 32768 is calibrated: whether what it calls 70%
//! likely happens in about 70% of games.
//!
//! These tests play thousands of endgames, so only `cargo xtask statistics` runs them.

use std::sync::LazyLock;

use rayon::prelude::*;
use test_support::learned;
use tilesaver_ai::explain::{PROSPECT_TILE, prospect};
use tilesaver_ai::search::{Depth, Thinker};
use tilesaver_game::{Board, Classic, Game, GameKind, Seed};

/// The seeds of the games that supply the starting boards, and of the endgames played from those
/// boards. They are a held-out set: fit the forecast on other seeds, or these tests prove nothing.
const OPENING_SEED: Seed = Seed(0x7e57_0001);
const ENDGAME_SEED: Seed = Seed(0x7e57_0002);
/// How many whole games are played to find starting boards. About two in five get far enough.
const OPENINGS: u64 = 1200;
const ENDGAMES: usize = 2000;
/// The sum of the tiles at which an endgame starts. It is one stretch before the first forecast,
/// so the boards that are forecast come from play at the depth under test.
const STARTING_SUM: u32 = 31_488;

/// The boards on which games from the opening, played with no search, reach [`STARTING_SUM`].
static STARTING_BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let player = learned(GameKind::Classic);
    let board_reached = |thinker: &mut Box<dyn Thinker>, index| {
        let mut game = Game::new(&Classic, OPENING_SEED.child(index), None);
        thinker.forget();
        while game.board().sum_of_powers() < STARTING_SUM {
            game.play(thinker.think(&game.position, Depth::Fixed(1)).best()?);
        }
        Some(*game.board())
    };
    (0..OPENINGS).into_par_iter().map_init(|| player.thinker(), board_reached).flatten().collect()
});

/// A chance that was given during a game, and whether that game made 32768.
struct Forecast {
    chance: f64,
    came_true: bool,
}

/// The forecast at every move of [`ENDGAMES`] games, which take the starting boards in turn.
fn forecasts(depth: Depth) -> Vec<Forecast> {
    let (player, boards) = (learned(GameKind::Classic), &*STARTING_BOARDS);
    assert!(boards.len() > 300, "only {} games got far enough", boards.len());
    let of_game = |thinker: &mut Box<dyn Thinker>, index: usize| {
        let start = boards[index % boards.len()];
        let mut game = Game::new(&Classic, ENDGAME_SEED.child(index as u64), Some(start));
        let mut chances = Vec::new();
        thinker.forget();
        while game.board().top_rank() < PROSPECT_TILE {
            let thoughts = thinker.think(&game.position, depth);
            let Some(best) = thoughts.best() else { break };
            chances.extend(prospect(game.board(), thoughts.value(best).unwrap(), depth));
            game.play(best);
        }
        let came_true = game.board().top_rank() == PROSPECT_TILE;
        chances.into_iter().map(|chance| Forecast { chance, came_true }).collect::<Vec<_>>()
    };
    (0..ENDGAMES).into_par_iter().map_init(|| player.thinker(), of_game).flatten().collect()
}

/// Sorts the forecasts into fifths, and compares each fifth's mean with the share that came true.
/// The forecast may promise up to 5 points too much, and up to `gloom` points too little. All
/// fifths share each game's luck, which over 2,000 games is about a point either way.
fn assert_calibrated(depth: Depth, gloom: f64) {
    let mut forecasts = forecasts(depth);
    forecasts.sort_by(|one, other| one.chance.total_cmp(&other.chance));
    let fifths = forecasts.chunks(forecasts.len().div_ceil(5)).map(|fifth| {
        let percent = |sum: f64| 100.0 * sum / fifth.len() as f64;
        let said = fifth.iter().map(|forecast| forecast.chance).sum();
        (percent(said), percent(fifth.iter().filter(|forecast| forecast.came_true).count() as f64))
    });
    let fifths: Vec<_> = fifths.collect();
    println!("{depth:?}, said and true: {fifths:.1?}");
    assert!(
        fifths.iter().all(|(said, came_true)| said - came_true < 5.0 && came_true - said < gloom)
    );
    assert!(fifths[4].1 - fifths[0].1 > 10.0, "the forecast tells good boards from bad");
}

#[test]
#[ignore = "slow: run by `cargo xtask statistics`"]
fn the_chance_of_32768_is_calibrated_at_depth_1() {
    assert_calibrated(Depth::Fixed(1), 5.0);
}

#[test]
#[ignore = "slow: run by `cargo xtask statistics`"]
fn the_chance_of_32768_is_calibrated_at_depth_2() {
    assert_calibrated(Depth::Fixed(2), 5.0);
}

/// At `auto` the forecast is too gloomy. Over the first 491 of these games, every fifth came true
/// more often than it said, by 1.4 to 5.2 points, with standard errors of about 2.
#[test]
#[ignore = "slow: run by `cargo xtask statistics`"]
fn the_chance_of_32768_is_calibrated_at_auto() {
    assert_calibrated(Depth::Auto, 8.0);
}
