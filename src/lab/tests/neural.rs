//! The training of a neural network, and its checkpoints.

use rand::RngExt;
use test_support::{board, built_in};
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::{Classic, Digest, GameKind, Packed, Seed};
use tilesaver_lab::train::{NeuralTraining, Training, checkpoint};
use tilesaver_lab::{Batch, Starts};

fn weights(training: &Training) -> Vec<f32> {
    let Training::Neural(run) = training else { panic!("the run is of an n-tuple network") };
    run.weights().collect()
}

/// A run of Threes whose embeddings are one block wide, so that it trains quickly.
fn small_run() -> Training {
    let file = include_bytes!("../../../tests/data/network-v3.net");
    Training::Neural(NeuralTraining::from_file(file, GameKind::Threes, Seed(9)).unwrap().into())
}

/// From this board the untrained network lasts 76 moves on average. Over four seeds, this much
/// training gave 116 to 127.
#[test]
fn a_coached_network_learns_and_its_file_keeps_the_coach_without_its_endgame() {
    let (game, coach) = (GameKind::Classic, include_bytes!("../../../tests/data/network-v2.net"));
    let mut training =
        Training::Neural(NeuralTraining::from_file(coach, game, Seed(1)).unwrap().into());
    let before = training.snapshot();
    training.learn(30_000, &|_| false).unwrap();
    let after = Loader::new(&training.export(), game).unwrap().finish();
    assert!(matches!(&after, Network::Alternating { roomy, .. } if !roomy.spec.has_endgame));
    let sums = |network: &Network| {
        let mut random = Seed(2).random();
        let mut board = || Packed(random.random::<u64>() & 0x7777_7777_7777_b777);
        (0..20_000).map(|_| network.tuples().unwrap().sum(board())).collect::<Vec<_>>()
    };
    assert!(sums(&before) == sums(&after));

    let mean_moves = |network: Network| {
        let starts = Starts::InTurn([board("ba98 7000 0000 0001")].into());
        let batch = Batch {
            starts,
            until: Some(12),
            ..Batch::new(&Classic, Seed(3), 200, Depth::Fixed(1))
        };
        let played = batch.play(&Player::Learned(network.into()), &|_, _, _| {});
        played.playouts.iter().map(|playout| playout.game.moves).sum::<u32>() / batch.games
    };
    let [untrained, trained] = [before, after].map(mean_moves);
    assert!(untrained < 85 && trained > 100, "{trained} and {untrained} moves");
}

#[test]
fn a_run_can_take_its_coach_from_another_network() {
    let (game, coach) = (GameKind::Classic, include_bytes!("../../../tests/data/network-v2.net"));
    let mut run = NeuralTraining::from_file(built_in(game), game, Seed(1)).unwrap();
    assert_eq!(run.take_coach(coach), Ok(true));
    assert!(run.companion_file() == coach && run.neural().experience > 0);
    assert_eq!(run.take_coach(&NeuralTraining::new(game, Seed(1)).export()), Ok(false));
}

#[test]
fn the_number_of_threads_changes_no_weight() {
    let [one, many] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut training = small_run();
            training.learn(5000, &|_| false).unwrap();
            weights(&training)
        })
    });
    assert!(one == many && one != weights(&small_run()));
}

#[test]
fn a_checkpoint_keeps_every_weight() {
    let (mut training, path) =
        (small_run(), tempfile::NamedTempFile::new().unwrap().into_temp_path());
    training.learn(2000, &|_| false).unwrap();
    checkpoint::save(&training, &path).unwrap();
    let loaded = checkpoint::load(&path).unwrap();
    assert_eq!((loaded.seed(), loaded.moves()), (Seed(9), training.moves()));
    assert!(weights(&loaded) == weights(&training) && loaded.export() == training.export());
}

/// The digest is of the network that the release with format 3 made of these bytes.
#[test]
fn a_checkpoint_of_format_3_opens_whole() {
    for (game, count, digest) in [
        (GameKind::Classic, 577_889, "8109796584827351914"),
        (GameKind::Threes, 584_033, "4623163240492216198"),
    ] {
        let numbers = (0..count).map(|index: u32| (index % 1009) as f32 / 8192.0 - 0.0625);
        let mut bytes = b"tilesckp".to_vec();
        bytes.extend([3, game as u64, 9, 1234, 1, 1, 256, 5678, 0].map(u64::to_le_bytes).concat());
        bytes.extend(numbers.clone().flat_map(f32::to_le_bytes));
        let mut checksum = Digest::default();
        checksum.add_words(&bytes);
        bytes.extend(checksum.value().to_le_bytes());
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        std::fs::write(&path, bytes).unwrap();

        let loaded = checkpoint::load(&path).unwrap();
        assert_eq!((loaded.game(), loaded.seed(), loaded.moves()), (game, Seed(9), 1234));
        assert!(weights(&loaded).into_iter().eq(numbers));
        assert_eq!(Digest::of(&loaded.export()).to_string(), digest);
    }
}
