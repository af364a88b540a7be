//! The files of a training run, and the training of an n-tuple part.

use std::process::{Command, Stdio};
use std::sync::atomic::Ordering;
use std::time::Duration;

use test_support::built_in;
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_game::{Digest, GameKind, Seed};
use tilesaver_lab::train::tuples::Weights;
use tilesaver_lab::train::{Training, TupleTraining, checkpoint};

use crate::cli::{assert_refused, json_of, run};

fn cells(weights: &Weights) -> impl Iterator<Item = f32> {
    weights.cells().iter().map(|cell| cell.get())
}

fn tuple_run(training: Training) -> TupleTraining {
    let Training::Tuples(run) = training else { panic!("the run is of a neural part") };
    run
}

fn trained(game: GameKind, seed: Seed, moves: u64) -> TupleTraining {
    let mut training = Training::Tuples(TupleTraining::new(game, seed).unwrap());
    training.learn(moves, &|_| false).unwrap();
    tuple_run(training)
}

#[test]
fn a_killed_training_run_resumes_and_exports_a_network_that_has_learned() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("mine.net");
    let (saved, out) = (out.with_added_extension("checkpoint"), out.to_str().unwrap());
    let train = ["train", "--tuples", "--out", out, "--seed", "test", "--every", "1", "--moves"];
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilesaver"));
    let mut child = command.args(train).arg("1,000,000,000").stderr(Stdio::null()).spawn().unwrap();
    while !saved.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(50));
    }
    child.kill().and_then(|()| child.wait()).unwrap();

    let moves_before = checkpoint::load(&saved).unwrap().moves();
    let output = run(&[&train[..], &[&(moves_before + 1_500_000).to_string()]].concat());
    assert!(String::from_utf8_lossy(&output.stderr).contains("Resuming"), "{output:?}");
    // Random play averages about 1,100.
    let report = json_of(&["bench", "--net", out, "--depth", "1", "--games", "50"]);
    assert!(report["mean_score"].as_f64() > Some(3000.0), "{report}");

    // It replaces the network that it wrote, and no other.
    let own = std::fs::read(out).unwrap();
    for other in [&include_bytes!("../data/network-v1.net")[..], built_in(GameKind::Threes)] {
        std::fs::write(out, other).unwrap();
        assert_refused(&[&train[..], &["5"]].concat(), "that this run did not write");
        assert_eq!(std::fs::read(out).unwrap(), other);
    }
    std::fs::write(out, own).unwrap();
    assert!(run(&[&train[..], &["5"]].concat()).status.success());

    std::fs::File::options().write(true).open(&saved).unwrap().set_len(1000).unwrap();
    assert_refused(&[&train[..], &["5"]].concat(), "truncated or damaged");
    std::fs::remove_file(&saved).unwrap();
    assert_refused(&[&train[..], &["5"]].concat(), "no checkpoint to go on from");
    let roundabout = folder.path().join(".").join("mine.net");
    assert_refused(
        &["train", "--out", out, "--checkpoint", roundabout.to_str().unwrap()],
        "the same file",
    );
    std::fs::write(out, "notes").unwrap();
    assert_refused(&[&train[..], &["5"]].concat(), "is no network");
}

#[test]
fn bad_paths_are_refused_before_any_work_and_leave_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    std::fs::write(path("a.net.partial"), "notes").unwrap();
    std::fs::write(path("b.net.partial"), include_bytes!("../data/network-v1.net")).unwrap();
    for (out, cause) in [
        ("b.net", "is in the way"),
        ("a.net", "is in the way"),
        ("none/a.net", "does not exist"),
        (&"a".repeat(253), "could not write"),
    ] {
        assert_refused(&["train", "--out", &path(out), "--checkpoint", &path("run")], cause);
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_failed_write_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let taken = folder.path().join("taken");
    std::fs::create_dir(&taken).unwrap();
    assert!(tilesaver_os::replace_file(&taken, b"bytes").is_err());
    assert!(!tilesaver_os::draft_of(&taken).exists());
}

#[test]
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
            (loaded.layout, loaded.seed, loaded.moves()),
            (training.layout, Seed(9), training.moves())
        );
        assert!(loaded.parts.iter().flat_map(cells).eq(training.parts.iter().flat_map(cells)));
        assert!(loaded.parts.iter().all(|part| cells(part).any(|cell| cell != 0.0)));
    }
}

#[test]
fn a_checkpoint_of_format_1_opens_whole() {
    const CELLS: u32 = 36_082_176;
    let mut bytes = b"tilesckp".to_vec();
    bytes.extend([1, 0, 9, 1234].map(u64::to_le_bytes).concat());
    bytes.extend((0..CELLS).flat_map(|index| (index as f32).to_le_bytes()));
    let mut digest = Digest::default();
    digest.add_words(&bytes);
    bytes.extend(digest.value().to_le_bytes());
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&path, bytes).unwrap();

    let loaded = tuple_run(checkpoint::load(&path).unwrap());
    assert_eq!(
        (loaded.layout.game, loaded.seed, loaded.moves()),
        (GameKind::Classic, Seed(9), 1234)
    );
    assert!(loaded.parts.iter().flat_map(cells).eq((0..CELLS).map(|index| index as f32)));
}

#[test]
fn a_long_run_gives_the_endgame_a_copy_of_its_weights() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("long.net");
    let saved = out.with_added_extension("checkpoint");
    let (training, due) = (trained(GameKind::Classic, Seed(1), 100_000), 1_200_000_000);
    training.moves.store(due, Ordering::Relaxed);
    let training = Training::Tuples(training);
    checkpoint::save(&training, &saved).unwrap();

    let out = out.to_str().unwrap();
    let output = run(&["train", "--out", out, "--moves", &(due + 1).to_string()]);
    assert!(output.status.success(), "{output:?}");
    let values = |part: &Weights| part.values().iter().map(|cell| cell.get()).collect::<Vec<_>>();
    let [before, after] = [training, checkpoint::load(&saved).unwrap()].map(tuple_run);
    assert!(values(&after.parts[1]) == values(&before.parts[0]));

    let file = std::fs::read(out).unwrap();
    assert!(
        Loader::new(&file, GameKind::Classic).unwrap().finish().tuples().unwrap().spec.has_endgame
    );
    // From this board on, only the copy plays.
    let endgame = ["--board", "edc9000000000000", "--depth", "2", "--games", "20", "--seed", "1"];
    let report = json_of(&[&["bench", "--net", out], &endgame[..]].concat());
    assert!(report["mean_score"].as_f64() > Some(1500.0), "{report}");
}
