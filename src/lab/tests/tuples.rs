//! The training of an n-tuple network, and its checkpoints.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::sync::atomic::Ordering;

use test_support::board;
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_ai::search::{Depth, Player};
use tilesaver_game::{Classic, Digest, GameKind, Seed};
use tilesaver_lab::train::tuples::Weights;
use tilesaver_lab::train::{Training, TupleTraining, checkpoint};
use tilesaver_lab::{Batch, Report, Starts};

fn cells(weights: &Weights) -> impl Iterator<Item = f32> {
    weights.cells().iter().map(|cell| cell.get())
}

fn tuple_run(training: Training) -> TupleTraining {
    let Training::Tuples(run) = training else { panic!("the run is of a neural network") };
    run
}

fn trained(game: GameKind, seed: Seed, moves: u64) -> TupleTraining {
    let mut training = Training::Tuples(TupleTraining::new(game, seed).unwrap());
    training.learn(moves, &|_| false).unwrap();
    tuple_run(training)
}

#[test]
#[ignore = "writes 433 MB: run by `cargo xtask statistics`"]
fn a_checkpoint_keeps_every_weight() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for game in GameKind::ALL {
        let mut training = trained(game, Seed(9), 20_000);
        if game == GameKind::Classic {
            training.add_endgame().unwrap();
        }
        let training = Training::Tuples(training);
        checkpoint::save(&training, &path).unwrap();
        let [training, loaded] = [training, checkpoint::load(&path).unwrap()].map(tuple_run);
        assert_eq!(
            (loaded.spec, loaded.seed, loaded.moves()),
            (training.spec, Seed(9), training.moves())
        );
        assert!(loaded.stages.iter().flat_map(cells).eq(training.stages.iter().flat_map(cells)));
        assert!(loaded.stages.iter().all(|stage| cells(stage).any(|cell| cell != 0.0)));
    }
}

/// Writes a checkpoint as docs/formats.md describes it, and loads it. The file is sparse: each
/// block of it starts with its own number, and the rest is a hole that takes no room on disk.
fn assert_opens_whole(format: u64, stages: usize) {
    const CELLS_PER_STAGE: usize = 36_082_176;
    const BLOCKS_PER_STAGE: usize = 64;
    const BLOCK_CELLS: usize = CELLS_PER_STAGE / BLOCKS_PER_STAGE;
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let (mut file, mut digest) = (File::create(&path).unwrap(), Digest::default());
    let header = [&b"tilesckp"[..], &[format, 0, 9, 1234].map(u64::to_le_bytes).concat()].concat();
    file.write_all(&header).unwrap();
    digest.add_words(&header);
    let mut block = vec![0; 4 * BLOCK_CELLS];
    let marks = (1..=stages * BLOCKS_PER_STAGE).map(|number| number as f32);
    for mark in marks.clone() {
        block[..4].copy_from_slice(&mark.to_le_bytes());
        digest.add_words(&block);
        file.write_all(&block[..4]).unwrap();
        file.seek(SeekFrom::Current(block.len() as i64 - 4)).unwrap();
    }
    file.write_all(&digest.value().to_le_bytes()).unwrap();

    let loaded = tuple_run(checkpoint::load(&path).unwrap());
    assert_eq!((loaded.spec.game, loaded.seed, loaded.moves()), (GameKind::Classic, Seed(9), 1234));
    let blocks: Vec<_> =
        loaded.stages.iter().flat_map(|stage| stage.cells().chunks(BLOCK_CELLS)).collect();
    assert!(blocks.iter().map(|block| block[0].get()).eq(marks));
    assert!(blocks.iter().all(|block| block[1..].iter().all(|cell| cell.get() == 0.0)));
}

#[test]
fn a_checkpoint_of_format_1_opens_whole() {
    assert_opens_whole(1, 1);
}

#[test]
fn a_checkpoint_of_format_2_opens_whole() {
    assert_opens_whole(2, 2);
}

#[test]
fn a_long_run_gives_the_endgame_a_copy_of_its_weights() {
    let (run, due) = (trained(GameKind::Classic, Seed(1), 100_000), 1_200_000_000);
    run.moves.store(due, Ordering::Relaxed);
    let values = |stage: &Weights| stage.values().iter().map(|cell| cell.get()).collect::<Vec<_>>();
    let before = values(&run.stages[0]);
    let mut training = Training::Tuples(run);
    training.learn(due + 1, &|_| false).unwrap();
    let file = training.export();
    assert!(values(&tuple_run(training).stages[1]) == before);

    let network = Loader::new(&file, GameKind::Classic).unwrap().finish();
    assert!(network.tuples().unwrap().spec.has_endgame);
    // From this board on, only the copy plays.
    let starts = Starts::InTurn([board("edc9000000000000")].into());
    let batch = Batch { starts, ..Batch::new(&Classic, Seed::from_text("1"), 20, Depth::Fixed(2)) };
    let played = batch.play(&Player::Learned(network.into()), &|_, _, _| {});
    let mean_score = Report::new(&played, &Classic).mean_score.value;
    assert!(mean_score > 1500.0, "{mean_score}");
}
