//! `tilesaver review`, and the same review in the show.

use std::io::Write;

use test_support::{best_move, direction, learned, moves, play, send, show};
use tilesaver_ai::search::Depth;
use tilesaver_game::{Classic, Direction, Game, GameKind, Rules, Seed};
use tilesaver_record::replay::{self, Replay};
use tilesaver_show::Command;

use crate::cli::{assert_refused, json_of, run};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/replays/three-char.vrs");

#[test]
fn a_replay_is_watched_with_the_opinions_of_the_review() {
    let report = json_of(&["review", SAMPLE]);
    let mistakes = report["mistakes"].as_array().unwrap();
    assert!(report["score"] == 1628 && report["moves"] == 161 && mistakes.len() == 10);
    assert!(mistakes.is_sorted_by_key(|mistake| std::cmp::Reverse(mistake["loss"].as_u64())));
    assert_eq!(
        mistakes[0]["reason"],
        "Right wins on safety: Left has a 90% chance of losing within two moves."
    );
    let text = String::from_utf8(run(&["review", SAMPLE]).stdout).unwrap();
    for mistake in mistakes {
        let reason = mistake["reason"].as_str().unwrap();
        let title = |field: &str| direction(mistake[field].as_str().unwrap()).title();
        let named = Direction::ALL.into_iter().filter(|way| reason.contains(way.title()));
        assert!(reason.starts_with(title("best")) && reason.contains(title("played")), "{reason}");
        assert!(named.count() == 2 && text.contains(reason), "{reason}");
    }

    let recording = Replay::parse(&std::fs::read(SAMPLE).unwrap()).unwrap().recording(161).unwrap();
    let mut show = show("player=learned&depth=3&speed=60");
    send(&mut show, Command::Watch(recording));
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
        let lead = show.scene().caption.unwrap().lead.to_lowercase().replace(',', "");
        assert!(
            lead.starts_with(&format!(
                "played {} at a cost of {} move",
                mistake["played"].as_str().unwrap(),
                mistake["loss"]
            )),
            "{lead}"
        );
    }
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
