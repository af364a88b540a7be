//! The `tilesaver` command, run as a user would.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use test_support::{CLOSE_CALL, rows};

/// The `tilesaver` command. On Unix it ends at a deadline, and so does every wait for it or for
/// its output. It also heeds hangups, even if the tests inherited `nohup`'s order to ignore them.
pub fn command() -> Command {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilesaver"));
    // SAFETY: both calls are async-signal-safe, so they may be made between `fork` and `exec`.
    #[cfg(unix)]
    unsafe {
        const DEADLINE_SECONDS: u32 = 180;
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            libc::alarm(DEADLINE_SECONDS);
            Ok(())
        });
    }
    command
}

/// Runs the command to its end.
pub fn run(arguments: &[&str]) -> Output {
    command().args(arguments).output().unwrap()
}

/// Splits a command line at its spaces.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Runs the command with `--json`, and parses what it prints.
pub fn json_of(arguments: &[&str]) -> Value {
    let output = run(&[arguments, &["--json"]].concat());
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

/// Asserts that the command exits with code 2, prints no result, and names `cause` on stderr.
pub fn assert_refused(arguments: &[&str], cause: &str) {
    let output = run(arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && output.stdout.is_empty(),
        "{arguments:?}: {output:?}"
    );
    assert!(message.contains(cause), "{arguments:?}: {message}");
}

#[test]
fn hint_gives_each_move_its_board_gain_and_value() {
    let hint = json_of(&["hint", "2 2 4 0/0 0 0 0/0 0 0 0/0 0 0 0", "--depth", "1"]);
    assert_eq!(hint["moves"]["up"], Value::Null);
    assert_eq!(
        hint["moves"]["left"]["board"],
        json!([4, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
    );
    assert_eq!(hint["moves"]["left"]["gain"], 4);
    let value = |name: &str| hint["moves"][name]["value"].as_i64();
    assert_eq!(
        value(hint["best"].as_str().unwrap()),
        ["right", "down", "left"].map(value).into_iter().max().unwrap()
    );
    assert_eq!(json_of(&["hint", "1212212112122121"])["best"], Value::Null);
}

#[test]
fn hint_gives_the_words_of_the_show() {
    let hint = json_of(&["hint", CLOSE_CALL]);
    let sentence = "Up wins on order: Down would pull the 1024 out of its corner. Down risks 45%.";
    let fields = |name: &str| json!(["up", "down", "left"].map(|way| &hint["moves"][way][name]));
    assert_eq!(fields("risk"), json!([0.0, 0.45, 0.1]));
    assert_eq!(fields("verdict"), json!(["best", "45% risk", "10% risk"]));
    assert_eq!(hint["reason"], sentence);
    let text = String::from_utf8(run(&["hint", CLOSE_CALL]).stdout).unwrap();
    assert!([sentence, "45% risk", "blocked"].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn hint_takes_the_board_however_it_comes() {
    let expected = json_of(&words("hint 0120000000000003 --depth 3"));
    assert_eq!(json_of(&words("hint - 2 4 - - - - - - - - - - - - 8 --DEPTH=3")), expected);
    assert_eq!(json_of(&["hint", "--depth", " 3", "-,2,4,-/-,-,-,-/-,-,-,-/-,-,-,8"]), expected);

    let mut child = command()
        .args(words("hint --depth 3 --json"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let utf16: Vec<u8> =
        "\u{feff}0120000000000003\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    child.stdin.take().unwrap().write_all(&utf16).unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&child.wait_with_output().unwrap().stdout).unwrap(),
        expected
    );
}

#[test]
fn bench_plays_the_same_games_on_any_number_of_threads() {
    let bench = |options: &str| json_of(&words(&format!("bench --games 6 --depth 2 {options}")));
    let (one, many) = (bench("--seed a --threads 1"), bench("--seed A --threads 5"));
    for field in ["signature", "mean_score", "median_score", "reached"] {
        assert_eq!(one[field], many[field]);
    }
    assert_ne!(one["signature"], bench("--seed b")["signature"]);
    assert!(one["games"] == 6 && one["reached"]["2048"].is_f64());
    assert!(
        one["ms_per_move"].as_f64() > Some(0.0) && one["slides_per_second"].as_f64() > Some(0.0)
    );

    let random = bench("--threads 2");
    assert_eq!(
        random["signature"],
        bench(&format!("--seed {}", random["seed"].as_str().unwrap()))["signature"]
    );
}

/// The wasm module's tests check the same file. Change that file only when play is meant to change.
#[test]
fn bench_signatures_are_as_recorded() {
    for case in rows(include_str!("../data/signatures.tsv")) {
        let flags = test_support::pairs(case[0])
            .map(|(name, value)| format!("--{name}={value}"))
            .collect::<Vec<_>>();
        let line = format!("bench --games {} {}", case[1], flags.join(" "));
        assert_eq!(json_of(&words(&line))["signature"], case[2], "{line}");
    }
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    for (line, cause) in [
        ("hint 2 4 8", "16 cells"),
        ("hint 1000000000000000 --depth 7", "--depth: \"7\" is not a whole number from 1 to 6"),
        ("hint 1000000000000000 --depth -1", "--depth"),
        ("hint 1000000000000000 --game chess", "--game"),
        ("bench --games 0", "from 1 to 1,000,000"),
        ("bench --threads many", "not a whole number"),
        ("bench --board 1212212112122121", "no legal move"),
        ("bench --dept 2", "--dept"),
        ("--speed 61", "--speed"),
        ("watch --accent blurple", "not a colour"),
        ("watch", "needs a terminal"),
    ] {
        assert_refused(&words(line), cause);
    }
}
