//! `bench`'s tools for comparing players: `--results`, `--starts` and `--until`.

use std::fs;

use proptest::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;
use test_support::{boards, cases};
use tilesaver_game::notation::board_code;
use tilesaver_game::{Classic, Rules};

use crate::cli::{assert_refused, json_of, run, words};

fn path_in(folder: &TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().into()
}

/// Runs a batch, and returns its report and its results. `starts` is the contents of a file for
/// `--starts`.
fn bench(flags: &str, starts: Option<&[u8]>) -> (Value, Vec<Value>) {
    let folder = tempfile::tempdir().unwrap();
    let [results, starts_file] = ["results", "starts"].map(|name| path_in(&folder, name));
    let mut arguments = [words("bench --seed a --results"), vec![&results], words(flags)].concat();
    if let Some(bytes) = starts {
        fs::write(&starts_file, bytes).unwrap();
        arguments.extend(["--starts", &starts_file]);
    }
    let report = json_of(&arguments);
    let text = fs::read_to_string(&results).unwrap();
    (report, text.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn column(results: &[Value], name: &str) -> Vec<u64> {
    results.iter().map(|result| result[name].as_u64().unwrap()).collect()
}

#[test]
fn the_results_add_up_to_the_report_in_the_order_of_the_games() {
    let (report, results) = bench("--games 8 --depth 1 --threads 4 --game threes", None);
    assert_eq!(results, bench("--games 8 --depth 1 --threads 1 --game threes", None).1);
    assert_eq!(column(&results, "index"), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(report["moves"], column(&results, "moves").iter().sum::<u64>());
    assert_eq!(report["mean_score"], column(&results, "score").iter().sum::<u64>() as f64 / 8.0);
    for result in &results {
        let tiles = result["board"].as_array().unwrap().iter().map(Value::as_u64);
        assert_eq!(tiles.max().unwrap(), result["best_tile"].as_u64());
    }
}

#[test]
fn the_json_names_its_settings() {
    let settings = |flags| {
        let report = json_of(&words(&format!("bench --games 1 --until {flags}")));
        json!(["game", "player", "depth", "version"].map(|name| &report[name]))
    };
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(settings("16"), json!(["2048", "heuristic", 2, version]));
    assert_eq!(
        settings("12 --game threes --player learned --depth auto"),
        json!(["threes", "learned", "auto", version])
    );
}

#[test]
fn games_stop_at_a_tile_and_go_on_from_their_results() {
    let (report, stopped) = bench("--games 20 --depth 1 --until 512", None);
    let arrived: Vec<_> = stopped.iter().filter(|result| result["best_tile"] == 512).collect();
    assert!(column(&stopped, "best_tile").iter().all(|&tile| tile <= 512));
    assert!((1..20).contains(&arrived.len()) && report["note"] == "games stopped at 512");

    let file: String = stopped.iter().map(|result| format!("{result}\n")).collect();
    let flags = format!("--games {} --until 512", arrived.len());
    for (again, before) in bench(&flags, Some(file.as_bytes())).1.iter().zip(arrived) {
        assert_eq!((&again["board"], &again["moves"]), (&before["board"], &json!(0)));
    }
}

#[test]
fn starts_come_in_turn_however_the_file_was_saved() {
    let text = "sep=,\r\nMy boards,,,\r\n# Two of them\r\n\r\nb000000000000001\r\n,,,\r\n;;\r\n 0,0,0,0 / 0,4096,0,0 / 0,0,0,0 / 0,0,0,2";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [text.into(), text.replace('\n', "").into_bytes(), utf16] {
        let (_, results) = bench("--games 5 --until 2k", Some(&file));
        assert_eq!(column(&results, "best_tile"), [2048, 4096, 2048, 4096, 2048]);
    }
}

#[test]
fn the_report_says_when_a_board_set_only_the_first_game() {
    let says_so = |games| {
        let line = format!("bench --depth 1 --board b000000000000001 --games {games}");
        String::from_utf8(run(&words(&line)).stdout).unwrap().contains("only the first game")
    };
    assert!(says_so(2) && !says_so(1));
}

#[test]
fn bad_starts_and_results_are_refused_and_nothing_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = path_in(&folder, "file");
    for (text, cause) in [
        ("\n\n".into(), "has no board"),
        ("1200000000000000\r\n\r\n2 4 8".into(), "line 3: a board has 16 cells"),
        ("#N/A,2,4".into(), "line 1"),
        ("1200000000000000\nthe end".into(), "line 2: \"the\" is not a number"),
        ("{\"board\":[2,4],}".into(), "line 1: this result is not valid JSON"),
        ("1212212112122121".into(), "line 1: the board has no legal move"),
        (format!("[{}0]", "0,".repeat(7_000_000)), "line 1: a line takes at most 4096 bytes"),
        ("\n".repeat(16_000_001), "limit of 16 MB"),
    ] {
        fs::write(&path, &text).unwrap();
        assert_refused(&["bench", "--starts", &path], cause);
        assert_refused(&["bench", "--results", &path], "exists");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    for (flags, cause) in [
        ("--starts none.txt", "could not read none.txt"),
        ("--starts a --board 1200000000000000", "cannot be used with"),
        ("--results none/a", "could not write none/a"),
        ("--until 2000", "did you mean 2048"),
        ("--until 2048 --game threes", "not a tile in threes"),
    ] {
        assert_refused(&words(&format!("bench {flags}")), cause);
    }
}

proptest! {
    #![proptest_config(cases(10))]

    #[test]
    fn each_game_starts_from_its_line(starts in prop::collection::vec(boards(17), 1..8)) {
        prop_assume!(starts.iter().all(|board| Classic.can_move(board)));
        let file = starts.iter().map(board_code).collect::<Vec<_>>().join("\n");
        let (_, results) = bench("--games 9 --until 2", Some(file.as_bytes()));
        for (result, start) in results.iter().zip(starts.iter().cycle()) {
            prop_assert_eq!(&result["board"], &json!(Classic.tile_values(start)));
        }
    }
}
