//! The training of a neural part.

use rand::RngExt;
use test_support::board;
use test_support::built_in;
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::{Classic, Digest, GameKind, Packed, Seed};
use tilesaver_lab::train::{NeuralTraining, Training, checkpoint};
use tilesaver_lab::{Batch, Starts};

use crate::cli::{assert_refused, json_of, run, words};

/// Its table is one block wide, so it trains quickly.
const SMALL_NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v3.net");

fn weights(training: &Training) -> Vec<f32> {
    let Training::Neural(run) = training else { panic!("the run is of an n-tuple part") };
    run.weights().collect()
}

fn small_run() -> Training {
    let file = std::fs::read(SMALL_NETWORK).unwrap();
    Training::Neural(NeuralTraining::from_file(&file, GameKind::Threes, Seed(9)).unwrap().into())
}

fn mean_score(game: &str, net: &str) -> f64 {
    let line = format!("bench --game {game} --depth 1 --games 100 --seed a --net");
    json_of(&[words(&line), vec![net]].concat())["mean_score"].as_f64().unwrap()
}

/// Random play averages about 1,100 in 2048, and 300 in Threes.
#[test]
fn it_learns_each_game_from_nothing_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    for (game, least) in [("2048", 2500.0), ("threes", 2500.0)] {
        let out = folder.path().join(game);
        let out = out.to_str().unwrap();
        let train =
            |moves| run(&["train", "--game", game, "--seed", "a", "--out", out, "--moves", moves]);
        assert!(train("1").status.success());
        assert!(String::from_utf8_lossy(&train("60,000").stderr).contains("after 256 moves"));
        let score = mean_score(game, out);
        assert!(score > least, "{game}: {score}");
    }
}

#[test]
fn a_run_goes_on_from_a_network_file_and_leaves_that_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [from, out] = ["from.net", "out.net"].map(|name| folder.path().join(name));
    let [from, out] = [&from, &out].map(|path| path.to_str().unwrap());
    std::fs::copy(SMALL_NETWORK, from).unwrap();
    let train =
        |game, out| ["train", "--game", game, "--from", from, "--out", out, "--moves", "20000"];
    assert_refused(&train("2048", out), "plays threes, not 2048");
    assert_refused(&train("threes", from), "exists");
    assert!(run(&train("threes", out)).status.success());

    let [before, after] = [from, out].map(|path| std::fs::read(path).unwrap());
    assert!(before == std::fs::read(SMALL_NETWORK).unwrap());
    let [before, after] = [before, after].map(|file| {
        Loader::new(&file, GameKind::Threes).unwrap().finish().neural().unwrap().experience
    });
    assert!(after >= before + 20_000);
    assert!(mean_score("threes", out) > 0.7 * mean_score("threes", from));
}

#[test]
fn a_coached_part_learns_and_its_file_keeps_the_coach_without_its_endgame() {
    let (game, coach) = (GameKind::Classic, include_bytes!("../data/network-v2.net"));
    let mut training =
        Training::Neural(NeuralTraining::from_file(coach, game, Seed(1)).unwrap().into());
    let untrained = training.snapshot();
    training.learn(30_000, &|_| false).unwrap();
    let [before, after] =
        [coach, &training.export()[..]].map(|file| Loader::new(file, game).unwrap().finish());
    assert!(matches!(&after, Network::Alternating { roomy, .. } if !roomy.spec.has_endgame));
    let sums = |network: &Network| {
        let mut random = Seed(2).random();
        let mut board = || Packed(random.random::<u64>() & 0x7777_7777_7777_b777);
        (0..20_000).map(|_| network.tuples().unwrap().sum(board())).collect::<Vec<_>>()
    };
    assert!(sums(&before) == sums(&after));

    let moves = |network: Network| {
        let starts = Starts::InTurn([board("ba98 7000 0000 0001")].into());
        let batch = Batch {
            starts,
            until: Some(12),
            ..Batch::new(&Classic, Seed(3), 100, Depth::Fixed(1))
        };
        let played = batch.play(&Player::Learned(network.into()), &|_, _, _| {});
        played.playouts.iter().map(|playout| playout.game.moves).sum::<u32>()
    };
    let [untrained, trained] = [untrained, after].map(moves);
    assert!(trained > untrained, "{trained} and {untrained} moves");
}

#[test]
fn a_run_can_take_its_coach_from_another_network() {
    let (game, coach) = (GameKind::Classic, include_bytes!("../data/network-v2.net"));
    let mut run = NeuralTraining::from_file(built_in(game), game, Seed(1)).unwrap();
    assert_eq!(run.take_coach(coach), Ok(true));
    assert!(run.tuple_file() == coach && run.neural().experience > 0);
    assert_eq!(run.take_coach(&NeuralTraining::new(game, Seed(1)).export()), Ok(false));

    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.net");
    let files = ["--from", SMALL_NETWORK, "--coach", SMALL_NETWORK, "--out", out.to_str().unwrap()];
    assert_refused(&[&words("train --game threes")[..], &files].concat(), "only for 2048");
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
