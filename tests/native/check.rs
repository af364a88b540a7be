//! `tilesaver check`, on claimed scores and on replays.

use serde_json::json;
use test_support::rows;

use crate::cli::{assert_refused, json_of, run, words};

const REPLAYS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/replays");

#[test]
fn the_known_claims_get_their_verdicts_and_exit_codes() {
    for case in rows(include_str!("../data/score-claims.tsv")) {
        let flags = ["--score", "--tile", "--board"]
            .into_iter()
            .zip(&case)
            .filter(|(_, value)| !value.is_empty());
        let arguments: Vec<_> =
            std::iter::once("check").chain(flags.flat_map(|(flag, value)| [flag, value])).collect();
        assert_eq!(json_of(&arguments)["verdict"], case[3], "{case:?}");
        assert_eq!(run(&arguments).status.code(), Some((case[3] != "plausible").into()));
    }
}

#[test]
fn claims_are_read_as_people_write_them() {
    let check = |score, tile| json_of(&["check", "--score", score, "--tile", tile]);
    for (score, tile) in [("281,176", "16k"), ("281 176", "16,384"), (" 281.176", "16K ")] {
        assert_eq!(check(score, tile), check("281176", "16384"));
    }
    for tile in ["262,144", "256k", "262k", "1048576"] {
        assert_eq!(check("500000", tile)["verdict"], "impossible");
    }
    for (line, cause) in [
        ("--score 281176 --tile 16484", "did you mean 16384"),
        ("--score 281176 --tile 16,484", "did you mean 16384"),
        ("--score 4 --board 16,484/2/4", "16,484 is not a tile in 2048 (did you mean 16384"),
        ("--score 4 --board 2,4,8", "Give four rows of four tiles"),
        ("--score 281176 --tile 262145", "above the largest tile"),
        ("--score 28,1176", "did you mean 281,176"),
        ("--score 281k", "rounded"),
        ("--score -4", "below zero"),
        ("--score 0 --board 0000000000000000", "no tiles"),
        ("--score 30000 --board b430000000000000", "some tiles are missing"),
        ("--tile 2048", "--score"),
    ] {
        assert_refused(&words(&format!("check {line}")), cause);
    }
}

#[test]
fn the_known_replays_end_as_expected() {
    for case in rows(include_str!("../data/replays/expected.tsv")) {
        let report = json_of(&["check", "--replay", &format!("{REPLAYS}/{}", case[0])]);
        assert_eq!(report["verdict"], case[1], "{report}");
        if case[1] == "plausible" {
            let numbers: Vec<u32> =
                case[2..].join(" ").split(' ').map(|n| n.parse().unwrap()).collect();
            let found = json!([report["score"], report["moves"], report["board"]]);
            assert_eq!(found, json!([numbers[0], numbers[1], numbers[2..]]));
        } else {
            assert!(report["reason"].as_str().unwrap().contains("occupied"), "{report}");
        }
    }
    let mismatch =
        json_of(&["check", "--replay", &format!("{REPLAYS}/one-char.txt"), "--score", "1632"]);
    assert!(mismatch["verdict"] == "impossible" && mismatch["score"] == 1628);
}

#[test]
fn one_move_is_not_called_moves() {
    let replay = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&replay, "4x4-1_00000g00i").unwrap();
    let output = run(&["check", "--replay", replay.path().to_str().unwrap()]);
    assert!(String::from_utf8_lossy(&output.stdout).contains("4 in 1 move\n"), "{output:?}");
}

#[test]
fn recorded_games_check_out_and_are_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().join("new").to_str().unwrap().to_owned();
    let bench = ["bench", "--games", "2", "--depth", "1", "--record", &folder];
    let report = json_of(&bench);
    assert_refused(&bench, "game-0001.vrs exists");
    let score = |game| {
        json_of(&["check", "--replay", &format!("{folder}/game-000{game}.vrs")])["score"].as_f64()
    };
    assert_eq!(report["mean_score"], score(1).unwrap().midpoint(score(2).unwrap()));
    assert_refused(&[&bench[..], &["--game", "threes"]].concat(), "2048 only");
}
