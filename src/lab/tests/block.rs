//! The training of a block network, its file, and the fit of a forecast.

use rand::RngExt;
use test_support::{board, learned};
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::Forecast;
use tilesaver_ai::eval::network::file::{Loader, Sections};
use tilesaver_ai::eval::network::neural::file::coded;
use tilesaver_ai::eval::network::neural::{Architecture, Neural};
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::{Classic, GameKind, Seed};
use tilesaver_lab::calibration::{brier_score, fifths, fit, samples};
use tilesaver_lab::train::{NeuralTraining, Training, checkpoint};
use tilesaver_lab::{Batch, Starts};

/// A file of 2048 with both kinds of network. The neural one has small random weights, and embeddings
/// that are one block wide so that it trains quickly.
fn small_file() -> Vec<u8> {
    let mut neural = Neural::zeros(GameKind::Classic, Architecture { width: 1, hidden: 1 }, 160);
    let mut random = Seed(4).random();
    let mut weight = |most: i16| random.random_range(-most..=most);
    neural.embeddings.iter_mut().for_each(|block| block.0.fill_with(|| weight(30)));
    for layer in &mut neural.layers {
        layer.set(&(0..layer.size()).map(|_| weight(800)).collect::<Vec<_>>());
    }
    let tuple_file = include_bytes!("../../../tests/data/network-v1.net");
    Sections { tuple_file, neural: Some(&coded(&neural)), ..Sections::default() }
        .joined(GameKind::Classic)
}

fn loaded(file: &[u8]) -> Network {
    Loader::new(file, GameKind::Classic).unwrap().finish()
}

/// How many moves a game lasts from the first row of a block, on average.
fn mean_moves(network: Network) -> u32 {
    let starts = Starts::InTurn([board("edc0 0000 0000 0011")].into());
    let batch = Batch { starts, ..Batch::new(&Classic, Seed(3), 200, Depth::Fixed(1)) };
    let played = batch.play(&Player::Learned(network.into()), &|_, _, _| {});
    played.playouts.iter().map(|playout| playout.game.moves).sum::<u32>() / batch.games
}

/// The untrained network lasts 61 moves, and this much training gave 285.
#[test]
fn a_block_network_learns_resumes_and_leaves_the_other_networks_as_they_were() {
    let file = small_file();
    let mut training = Training::Neural(NeuralTraining::for_block(&file, Seed(1)).unwrap().into());
    let untrained = mean_moves(training.snapshot());
    // The learning rate goes by the moves left, so the run is paused long before its goal.
    training.learn(u64::MAX, &|moves| moves >= 400_000).unwrap();
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    checkpoint::save(&training, &path).unwrap();
    let resumed = checkpoint::load(&path).unwrap();
    assert_eq!(mean_moves(resumed.snapshot()), mean_moves(training.snapshot()));

    let exported = resumed.export();
    let sections = Sections::of(&exported, GameKind::Classic).unwrap();
    assert!(Sections { block: &[], ..sections }.joined(GameKind::Classic) == file);
    let trained = mean_moves(loaded(&exported));
    assert!(trained > 3 * untrained, "{trained} and {untrained}");

    let further = NeuralTraining::for_block(&exported, Seed(2)).unwrap();
    let Training::Neural(run) = &training else { unreachable!() };
    assert_eq!(further.neural().experience, run.neural().experience);
}

#[test]
fn the_fit_mends_a_forecast_that_is_far_too_hopeful() {
    let (player, boards) = (learned(GameKind::Classic), [board("edcb 012a 0000 0000")]);
    let [fitted_on, held_out] =
        [1, 2].map(|seed| samples(&player, &boards, Depth::Fixed(1), 150, Seed(seed)));
    let hopeful = Forecast([5000, 1000, 0, 0, 0, 0, 0, 0]);
    let fitted = fit(hopeful, &fitted_on);
    assert!(fitted.is_possible() && fitted.0[4..] == hopeful.0[4..], "{fitted:?}");
    assert!(brier_score(fitted, &held_out) < 0.9 * brier_score(hopeful, &held_out));
    let bias = |forecast| {
        fifths(forecast, &held_out).iter().map(|(said, came_true)| said - came_true).sum::<f64>()
            / 5.0
    };
    assert!(bias(hopeful) > 15.0 && bias(fitted).abs() < 10.0, "{}", bias(fitted));
}
