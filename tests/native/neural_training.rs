//! `tilesaver train` with a neural network.

use tilesaver_ai::eval::network::file::Loader;
use tilesaver_game::GameKind;

use crate::cli::{assert_refused, json_of, run, words};

/// A neural network for Threes whose embeddings are one block wide, so that it trains quickly.
const SMALL_NETWORK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/network-v3.net");

fn mean_score(game: &str, net: &str) -> f64 {
    let line = format!("bench --game {game} --depth 1 --games 100 --seed a --net");
    json_of(&[words(&line), vec![net]].concat())["mean_score"].as_f64().unwrap()
}

/// A network that has learned nothing averages about 5,900 in 2048 and 1,100 in Threes. Over six
/// seeds, this much training gave 10,900 to 15,200 in 2048, and 3,100 to 3,600 in Threes.
#[test]
fn it_learns_each_game_from_nothing_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    for (game, least) in [("2048", 8000.0), ("threes", 2500.0)] {
        let out = folder.path().join(game);
        let out = out.to_str().unwrap();
        let train =
            |moves| run(&["train", "--game", game, "--seed", "a", "--out", out, "--moves", moves]);
        assert!(train("1").status.success());
        assert!(String::from_utf8_lossy(&train("40,000").stderr).contains("after 256 moves"));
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
fn only_2048_takes_a_coach() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.net");
    let files = ["--from", SMALL_NETWORK, "--coach", SMALL_NETWORK, "--out", out.to_str().unwrap()];
    assert_refused(&[&words("train --game threes")[..], &files].concat(), "only for 2048");
}
