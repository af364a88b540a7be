//! The reasons of `tilesaver hint`, and the choice of their rival.

use serde_json::{Value, json};
use test_support::CLOSE_CALL;

use crate::cli::{assert_refused, json_of, run};

/// A board on which Right takes the 512 out of its corner.
const CORNERED: &str = "512 256 128 0 / 2 4 8 0 / 4 0 0 0 / 0 0 0 2";

/// The `reason` and the `because` of a hint.
fn explained(board: &str, flags: &[&str]) -> (String, Value) {
    let hint = json_of(&[&["hint", board], flags].concat());
    (hint["reason"].as_str().unwrap().into(), hint.get("because").unwrap().clone())
}

#[test]
fn a_reason_has_its_kind_its_rival_and_its_cells() {
    let (reason, because) = explained(CORNERED, &["--against", "right"]);
    assert_eq!(
        reason,
        "Up wins on order: after Right, a new 2 could shut the 512 out of its corner."
    );
    assert_eq!(because, json!({ "kind": "order", "rival": "right", "cells": [0, 1] }));
    let text = run(&["hint", CORNERED, "--against", "right"]).stdout;
    assert!(String::from_utf8(text).unwrap().contains(&reason));

    let (reason, because) = explained(CORNERED, &["--against", "right", "--depth", "1"]);
    assert!(
        reason.ends_with("wins on order: Right would pull the 512 out of its corner."),
        "{reason}"
    );
    assert_eq!(because, json!({ "kind": "order", "rival": "right", "cells": [1] }));
}

#[test]
fn a_risk_is_a_term_of_the_heuristic_and_a_tile_for_the_learned_player() {
    for (player, kind) in [("heuristic", "risk"), ("learned", "tile")] {
        let (reason, because) = explained(CLOSE_CALL, &["--against", "left", "--player", player]);
        assert_eq!(reason, "Up wins on safety: Left has a 10% chance of losing within two moves.");
        assert_eq!(because, json!({ "kind": kind, "rival": "left", "cells": [15] }));
    }
}

#[test]
fn the_rival_is_the_runner_up_or_the_direction_given_however_it_is_typed() {
    let expected = explained(CLOSE_CALL, &[]);
    assert_eq!(expected.1["rival"], "down");
    for typed in ["down", "DOWN", "Down", " down ", "d", "D"] {
        assert_eq!(explained(CLOSE_CALL, &["--against", typed]), expected, "{typed}");
    }
    for typed in ["north", "", "dow", "up,down", "3"] {
        assert_refused(&["hint", CLOSE_CALL, "--against", typed], "give up, right, down or left");
    }
}

#[test]
fn with_no_rival_there_is_no_cause() {
    let (one_move, game_over) = ("1234234534560000", "1212212112122121");
    for (board, flags, reason) in [
        (CLOSE_CALL, &["--against", "right"][..], "Right is blocked."),
        (CLOSE_CALL, &["--against", "up"], "Up is the best move."),
        (one_move, &[], "Down is the only move."),
        (one_move, &["--against", "up"], "Up is blocked."),
        (game_over, &[], "No move is left: the game is over."),
        (game_over, &["--against", "up"], "No move is left: the game is over."),
    ] {
        assert_eq!(explained(board, flags), (reason.into(), Value::Null));
    }
}

#[test]
fn tiles_over_32768_keep_their_numbers() {
    for depth in ["1", "2", "3"] {
        let flags = ["--against", "down", "--depth", depth];
        let (reason, _) = explained("131072 65536 32768 4 / 2 8 4 0 / 0 0 0 0 / 0 0 0 0", &flags);
        assert_eq!(reason, "Right wins on order: Down would pull the 131072 out of its corner.");
    }
    let (reason, because) =
        explained("65536 65536 4 2 / 2 4 8 0 / 0 0 0 0 / 0 0 0 0", &["--against", "right"]);
    assert_eq!(reason, "Left wins on order: after Right, a new 2 could slip in behind the 131072.");
    assert_eq!(because, json!({ "kind": "order", "rival": "right", "cells": [0, 1] }));
}
