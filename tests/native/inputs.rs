//! Boards and replays in the forms in which people really save them.

use std::fs::File;

use serde_json::json;

use crate::cli::{assert_refused, command, json_of};

fn path(name: &str) -> String {
    format!("{}/tests/data/inputs/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn saved_replays_are_read() {
    for (name, score, moves) in
        [("colon-header.txt", 68, 14), ("base64-export.txt", 68, 14), ("code-fence.txt", 1628, 161)]
    {
        let report = json_of(&["check", "--replay", &path(name)]);
        assert_eq!(
            json!([report["verdict"], report["score"], report["moves"]]),
            json!(["plausible", score, moves])
        );
    }
}

#[test]
fn what_may_be_misread_gets_its_cause_and_an_example_but_no_verdict() {
    for (name, cause) in [
        ("states.vrs", "binary replay"),
        ("old-3x3.txt", "only 4x4"),
        ("word-after.txt", "\"thanks\" may be a remark"),
        ("title-no-header.txt", "does not read as a replay"),
        ("game-state.json", "check it as a board"),
    ] {
        for part in [cause, "starts like 4x4-1_"] {
            assert_refused(&["check", "--replay", &path(name)], part);
        }
    }
}

#[test]
fn saved_boards_are_read() {
    for (name, board) in [
        ("marked-tile.txt", "128 32 8 2 / 16 4 0 0 / 4 0 2 0 / 0 0 0 0"),
        ("game-state.json", "8 8 2 4 / 0 16 0 0 / 0 0 0 0 / 2 0 0 0"),
        ("blank-header.md", "2 4 8 16 / 0 0 32 0 / 0 0 0 4 / 2 0 0 0"),
        ("numpy-floats.txt", "2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0"),
        ("trailing-comma.csv", "2 4 8 16 / 0 0 32 0 / 0 2048 0 4 / 2 0 0 1024"),
        ("decimal-comma.csv", "2 2 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0"),
    ] {
        let output = command()
            .args(["hint", "--json"])
            .stdin(File::open(path(name)).unwrap())
            .output()
            .unwrap();
        let hint: serde_json::Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{name}: {output:?}"));
        assert_eq!(hint, json_of(&["hint", board]), "{name}");
    }
}
