//! Networks: their files, their training and their play.

use std::process::{Command, Stdio};
use std::time::Duration;

use proptest::prelude::*;
use tilesaver::eval::network::coder::{Model, Reader, Writer};
use tilesaver::eval::network::features::Features;
use tilesaver::eval::network::file::{FileError, Loader, MAX_BYTES, built_in};
use tilesaver::game::{Board, GameKind, Packed, Seed};
use tilesaver::lab::train::{Training, checkpoint};
use tilesaver::search::{Depth, Player};

use crate::cli::{assert_refused, json_of, run, words};
use crate::support::{board, boards, cases, learned, moves, play, position, show};

#[test]
fn loading_in_steps_gives_the_same_network() {
    let mut loader = Loader::new(built_in(GameKind::Classic).into(), GameKind::Classic).unwrap();
    while !loader.advance(7777) {}
    let players = [Player::Learned(loader.finish().into()), learned(GameKind::Classic)];
    let position = position(board("dcb9 5678 3210 1000"));
    let [stepped, whole] = players.map(|player| *player.thinker().think(&position, Depth::Auto));
    assert_eq!(stepped, whole);
}

#[test]
fn a_file_that_is_not_a_whole_network_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let good = built_in(GameKind::Classic);
    let changed = |at: usize| [&good[..at], &[!good[at]], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (good[..good.len() - 1].to_vec(), "truncated"),
        (good[..5].to_vec(), "truncated"),
        (b"PK\x03\x04 and so on".to_vec(), "not a tilesaver network"),
        (vec![0; MAX_BYTES + 1], "at most 4 MB"),
        (changed(8), "format 254"),
        (changed(100_000), "checksum"),
        (built_in(GameKind::Threes).to_vec(), "plays threes, not 2048"),
    ] {
        let path = folder.path().join("bad.net");
        std::fs::write(&path, bytes).unwrap();
        assert_refused(&["hint", "1200000000000000", "--net", path.to_str().unwrap()], cause);
    }
    assert_refused(&words("bench --net no-such.net"), "could not read no-such.net");
}

#[test]
fn play_waits_for_the_network_and_falls_back_without_it() {
    let query = "speed=60&seed=wait";
    let mut waiting = show(&format!("{query}&player=learned"));
    assert_eq!(moves(&play(&mut waiting, 2.0, 60.0)), []);
    waiting.supply_network(None);
    let [stand_in, heuristic] =
        [waiting, show(query)].map(|mut show| moves(&play(&mut show, 2.0, 60.0)));
    assert_eq!(stand_in[..100], heuristic[..100]);
}

#[test]
fn a_killed_training_run_resumes_and_exports_a_network_that_has_learned() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("mine.net");
    let (saved, out) = (out.with_added_extension("checkpoint"), out.to_str().unwrap());
    let train = ["train", "--out", out, "--seed", "test", "--every", "1", "--moves"];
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
fn a_checkpoint_keeps_every_weight() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let training = Training::new(GameKind::Threes, Seed(9)).unwrap();
    training.course()(&|| training.moves() > 20_000);
    checkpoint::save(&training, &path).unwrap();
    let loaded = checkpoint::load(&path).unwrap();
    assert_eq!(
        (loaded.game, loaded.seed, loaded.moves()),
        (GameKind::Threes, Seed(9), training.moves())
    );
    let mut pairs = loaded.weights.cells().iter().zip(training.weights.cells());
    assert!(pairs.all(|(loaded, trained)| loaded.get() == trained.get()));
    assert!(loaded.weights.values().iter().any(|weight| weight.get() != 0.0));
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_coder_reads_back_what_it_wrote(numbers in prop::collection::vec(prop_oneof![Just(0), -9..9_i16, -i16::MAX..=i16::MAX], 0..400)) {
        let (mut writer, mut written) = (Writer::default(), Model::new(0));
        numbers.iter().for_each(|&number| written.code(&mut writer, number));
        let (mut reader, mut read) = (Reader::new(writer.finish()), Model::new(0));
        numbers.iter().for_each(|_| read.code(&mut reader, 0));
        prop_assert_eq!(read.numbers, numbers);
    }

    #[test]
    fn a_board_selects_the_same_weights_in_every_symmetry(board in boards(15)) {
        let mirrored = Board(std::array::from_fn(|cell| board.0[cell ^ 3]));
        let boards = [Packed::new(&board), Packed::new(&board).transposed(), Packed::new(&mirrored)];
        let [plain, transposed, mirrored] = boards.map(|board| {
            let mut features = Features::shared(GameKind::Classic).of(board);
            features.sort();
            features
        });
        prop_assert!(plain == transposed && plain == mirrored);
    }

    #[test]
    fn any_start_of_a_file_is_an_error(length in 0..200_usize, at in 0..200_usize, byte: u8) {
        let mut bytes = built_in(GameKind::Classic)[..length].to_vec();
        bytes.get_mut(at).into_iter().for_each(|old| *old = byte);
        let error = Loader::new(bytes, GameKind::Classic).err();
        prop_assert!(error.is_some() && error != Some(FileError::Oversized));
    }
}
