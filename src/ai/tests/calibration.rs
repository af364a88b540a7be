//! Whether the learned player's chance of making 32768 is calibrated: whether what it calls 70%
//! likely happens in about 70% of games.
//!
//! These tests play thousands of endgames, so only `cargo xtask statistics` runs them.

use std::sync::LazyLock;

use test_support::learned;
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::{Board, GameKind, Seed};
use tilesaver_lab::calibration::{fifths, samples, starting_boards};

/// The seeds of the games that supply the starting boards, and of the endgames played from those
/// boards. They are a held-out set: fit the forecast on other seeds, or these tests prove nothing.
const OPENING_SEED: Seed = Seed(0x7e57_0001);
const ENDGAME_SEED: Seed = Seed(0x7e57_0002);
/// How many whole games are played to find starting boards. About two in five get far enough.
const OPENINGS: u32 = 1200;
const ENDGAMES: u32 = 2000;

static STARTING_BOARDS: LazyLock<Vec<Board>> =
    LazyLock::new(|| starting_boards(&learned(GameKind::Classic), OPENINGS, OPENING_SEED));

/// Sorts the forecasts into fifths, and compares each fifth's mean with the share that came true.
/// The forecast may be up to 5 points out. All fifths share each game's luck, which over 2,000
/// games is about a point either way.
fn assert_calibrated(depth: Depth) {
    let (player, boards) = (learned(GameKind::Classic), &*STARTING_BOARDS);
    assert!(boards.len() > 300, "only {} games got far enough", boards.len());
    let Player::Learned(network) = &player else { unreachable!() };
    let samples = samples(&player, boards, depth, ENDGAMES, ENDGAME_SEED);
    let fifths = fifths(network.additions().unwrap().forecast, &samples);
    println!("{depth:?}, said and true: {fifths:.1?}");
    assert!(fifths.iter().all(|(said, came_true)| (said - came_true).abs() < 5.0));
    assert!(fifths[4].1 - fifths[0].1 > 10.0, "the forecast tells good boards from bad");
}

#[test]
#[ignore = "slow: run by `cargo xtask statistics`"]
fn the_chance_of_32768_is_calibrated_at_depth_1() {
    assert_calibrated(Depth::Fixed(1));
}

#[test]
#[ignore = "slow: run by `cargo xtask statistics`"]
fn the_chance_of_32768_is_calibrated_at_depth_2() {
    assert_calibrated(Depth::Fixed(2));
}

#[test]
#[ignore = "slow: run by `cargo xtask statistics`"]
fn the_chance_of_32768_is_calibrated_at_auto() {
    assert_calibrated(Depth::Auto);
}
