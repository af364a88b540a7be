//! `tilesaver review`, and the same review in the show.

use std::io::Write;

use test_support::{best_move, direction, learned, moves, play, send, show};
use tilesaver_ai::search::Depth;
use tilesaver_explain::{Grade, Opinion, worst_mistakes};
use tilesaver_game::{Classic, Direction, Game, GameKind, Recording, Rules, Seed};
use tilesaver_record::replay::{self, Replay};
use tilesaver_show::Command;

use crate::cli::{assert_refused, json_of, run};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/replays/three-char.vrs");

fn sample() -> Recording {
    Replay::parse(&std::fs::read(SAMPLE).unwrap()).unwrap().recording(161).unwrap()
}

#[test]
fn a_replay_is_watched_with_the_opinions_of_the_review() {
    let report = json_of(&["review", SAMPLE]);
    let mistakes = report["mistakes"].as_array().unwrap();
    assert!(report["score"] == 1628 && report["moves"] == 161);
    assert!(mistakes[0]["move"] == 161 && mistakes[0]["grade"] == "blunder");
    assert!(mistakes.is_sorted_by_key(|mistake| std::cmp::Reverse(mistake["loss"].as_u64())));
    assert_eq!(
        mistakes[0]["reason"],
        "Right wins on safety: Left has a 90% chance of losing within two moves."
    );
    let text = String::from_utf8(run(&["review", SAMPLE]).stdout).unwrap();
    let boards = "          Before        Played Left      Better: Right
   4 128  64  16 |    4 128  64  16 |    4 128  64  16
  64  32   2   2 |   64  32   4   . |    .  64  32   4";
    assert!(text.contains(boards), "{text}");
    for mistake in mistakes {
        let reason = mistake["reason"].as_str().unwrap();
        let title = |field: &str| direction(mistake[field].as_str().unwrap()).title();
        let named = Direction::ALL.into_iter().filter(|way| reason.contains(way.title()));
        assert!(reason.starts_with(title("best")) && reason.contains(title("played")), "{reason}");
        assert!(named.count() == 2 && !reason.contains("nothing simple"), "{reason}");
        let heading = format!("Move {}: {}.", mistake["move"], mistake["grade"].as_str().unwrap());
        let is_told = text.contains(&heading) && text.contains(reason);
        assert_eq!(is_told, mistake["grade"] != "fine", "{heading}");
        let number = |mistake: &serde_json::Value| mistake["move"].as_u64().unwrap();
        let near = mistakes.iter().filter(|other| number(other).abs_diff(number(mistake)) <= 12);
        assert_eq!(near.count(), 1, "{heading}");
    }

    let mut show = show("player=learned&depth=3&speed=60");
    send(&mut show, Command::Watch(sample()));
    assert!(!send(&mut show, Command::Move(Direction::Left)) && !send(&mut show, Command::Undo));
    assert_eq!(moves(&play(&mut show, 30.0, 20.0)).len(), 161);
    assert_eq!((show.session().game.score, show.session().tally.games), (1628, 0));
    send(&mut show, Command::Pause);
    for mistake in mistakes {
        send(&mut show, Command::Seek(mistake["move"].as_u64().unwrap() as u32 - 1));
        play(&mut show, 2.0, 10.0);
        assert_eq!(
            mistake["board"],
            serde_json::json!(Classic.tile_values(show.session().game.board()))
        );
        assert_eq!(mistake["best"], best_move(&show).unwrap().name());
        let (scene, played) = (show.scene(), direction(mistake["played"].as_str().unwrap()));
        let grade = mistake["grade"].as_str().unwrap();
        assert_eq!(scene.caption.unwrap().lead, format!("Played {}: {grade}.", played.title()));
        assert!(scene.pointer.unwrap().0 == played && mistake["move"] == scene.move_number);
    }
}

#[test]
fn game_over_names_a_turning_point_only_once_the_review_is_done() {
    let mut show = show("player=learned&depth=3&paused=on");
    send(&mut show, Command::Watch(sample()));
    send(&mut show, Command::Seek(161));
    while show.review().unwrap().opinions.len() < 161 {
        assert!(show.scene().caption.unwrap().rest.ends_with("No move is left."));
        send(&mut show, Command::ReviewSome);
    }
    let caption = show.scene().caption.unwrap().rest;
    assert!(caption.contains("from move") || caption.contains("at move"), "{caption}");
}

#[test]
fn the_heuristic_grades_no_move() {
    let mut show = show("depth=3&paused=on");
    send(&mut show, Command::Watch(sample()));
    send(&mut show, Command::Seek(160));
    assert_eq!(show.scene().caption.unwrap().lead, "Played Left.");
}

#[test]
fn a_safe_move_that_keeps_the_corner_is_no_fault() {
    // The network would play Down, which pulls the top row of 64, 32, 16 and 4 apart.
    let (game, mut reviewer) = (sample().game_after(62), learned(GameKind::Classic).reviewer());
    let opinion = Opinion::of(&game, Direction::Up, &mut *reviewer).unwrap();
    assert!(opinion.loss() > 200 && opinion.grade() == Grade::Fine, "{opinion:?}");
    assert_eq!(worst_mistakes(&[opinion]), []);
}

#[test]
fn a_review_finds_the_one_bad_move_among_its_own() {
    let start = Game::new(&Classic, Seed(4), None);
    let (mut game, mut thinker, mut directions) =
        (start, learned(GameKind::Classic).reviewer(), Vec::new());
    while game.moves < 400 {
        let thoughts = *thinker.think(&game.position, Depth::Fixed(3));
        let legal = Direction::ALL.into_iter().filter(|&way| thoughts.value(way).is_some());
        let worst = legal.min_by_key(|&way| thoughts.value(way)).filter(|_| game.moves == 299);
        directions.push(worst.or(thoughts.best()).unwrap());
        game.play(directions[directions.len() - 1]);
    }
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(replay::write(start, &directions).as_bytes()).unwrap();
    let report = json_of(&["review", file.path().to_str().unwrap()]);
    assert_eq!(
        (report["agreed"].as_f64(), report["mistakes"].as_array().unwrap().len()),
        (Some(399.0 / 400.0), 1)
    );
    assert!(
        report["mistakes"][0]["move"] == 300
            && report["mistakes"][0]["played"] == directions[299].name()
    );
    assert_refused(
        &["review", &SAMPLE.replace("three-char", "occupied-cell")],
        "cannot be reviewed. Starting tile 2 is illegal",
    );
}
