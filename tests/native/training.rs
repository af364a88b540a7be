//! `tilesaver train`: its files, and how a run resumes.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use test_support::built_in;
use tilesaver_game::{GameKind, Seed};
use tilesaver_lab::train::{NeuralTraining, Training, checkpoint};

use crate::cli::{assert_refused, command, json_of, run};

/// Enough for an n-tuple network to play far better than at random.
const MOVES_TO_LEARN: u64 = 1_500_000;

fn assert_has_learned(network: &str) {
    // Random play averages about 1,100.
    let report = json_of(&["bench", "--net", network, "--depth", "1", "--games", "50"]);
    assert!(report["mean_score"].as_f64() > Some(3000.0), "{report}");
}

/// Kills a run as soon as it has a checkpoint, and resumes it for `more_moves`. `train` is the
/// command line up to the number of moves.
fn kill_and_resume(train: &[&str], saved: &Path, more_moves: u64) {
    let mut child =
        command().args(train).arg("1,000,000,000").stderr(Stdio::null()).spawn().unwrap();
    while !saved.exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(50));
    }
    child.kill().and_then(|()| child.wait()).unwrap();

    let moves_before = checkpoint::load(saved).unwrap().moves();
    let output = run(&[train, &[&(moves_before + more_moves).to_string()]].concat());
    assert!(String::from_utf8_lossy(&output.stderr).contains("Resuming"), "{output:?}");
}

#[test]
fn an_n_tuple_run_saves_itself_and_exports_a_network_that_has_learned() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("mine.net");
    let (saved, out) = (out.with_added_extension("checkpoint"), out.to_str().unwrap());
    let moves = MOVES_TO_LEARN.to_string();
    let output =
        run(&["train", "--tuples", "--threads=1", "--out", out, "--seed=test", "--moves", &moves]);
    assert!(output.status.success(), "{output:?}");
    assert_has_learned(out);
    let training = checkpoint::load(&saved).unwrap();
    assert!(matches!(training, Training::Tuples(_)) && training.moves() >= MOVES_TO_LEARN);
    assert_eq!(training.seed(), Seed::from_text("test"));
}

#[test]
#[ignore = "writes 144 MB every second: run by `cargo xtask statistics`"]
fn a_killed_n_tuple_run_resumes_and_exports_a_network_that_has_learned() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("mine.net");
    let (saved, out) = (out.with_added_extension("checkpoint"), out.to_str().unwrap());
    let train = ["train", "--tuples", "--out", out, "--seed", "test", "--every", "1", "--moves"];
    kill_and_resume(&train, &saved, MOVES_TO_LEARN);
    assert_has_learned(out);
}

/// Both kinds of run treat their files alike. This one is neural, whose checkpoint is small.
#[test]
fn a_killed_run_resumes_and_replaces_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("mine.net");
    let (saved, out) = (out.with_added_extension("checkpoint"), out.to_str().unwrap());
    let train = ["train", "--threads=1", "--out", out, "--seed", "test", "--every", "1", "--moves"];
    kill_and_resume(&train, &saved, 1);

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
fn a_run_from_before_there_were_receipts_gets_one_only_for_its_own_network() {
    let folder = tempfile::tempdir().unwrap();
    let [out, receipt] = ["a.net", "a.net.checkpoint.wrote"].map(|name| folder.path().join(name));
    let untrained = Training::Neural(NeuralTraining::new(GameKind::Classic, Seed(1)).into());
    checkpoint::save(&untrained, &out.with_added_extension("checkpoint")).unwrap();
    let train = ["train", "--out", out.to_str().unwrap(), "--moves", "0"];
    assert!(run(&train).status.success());
    let [own_network, own_receipt] = [&out, &receipt].map(|path| std::fs::read(path).unwrap());
    std::fs::remove_file(&receipt).unwrap();

    std::fs::write(&out, include_bytes!("../data/network-v1.net")).unwrap();
    assert_refused(&train, "that this run did not write");
    assert!(!receipt.exists());

    std::fs::write(&out, own_network).unwrap();
    assert!(run(&train).status.success());
    assert_eq!(std::fs::read(&receipt).unwrap(), own_receipt);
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
