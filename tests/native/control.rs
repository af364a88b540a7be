//! Pausing, stepping, a person's play, and replays in the show.

use std::io::Write;

use proptest::prelude::*;
use test_support::{cases, learned, moves, play, show};
use tilesaver_ai::search::Depth;
use tilesaver_game::{Classic, Direction, Game, GameKind, Recording, Rules, Seed};
use tilesaver_record::replay::{self, Replay};
use tilesaver_show::{Event, Phase, Session, Show};

use crate::cli::{assert_refused, json_of};

const STILL: &dyn Fn() -> f64 = &|| 0.0;
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/replays/three-char.vrs");

fn play_any(show: &mut Show) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| show.play_by_hand(direction, STILL))
}

#[test]
fn pausing_and_stepping_never_change_the_game() {
    let query = "seed=steps&depth=4";
    let mut stepped = show(query);
    let mut events = Vec::new();
    for round in 0..40 {
        events.extend(play(&mut stepped, 0.1 * f64::from(round % 7), 60.0));
        stepped.set_paused(true);
        let before = stepped.session().game.moves;
        events.extend(play(&mut stepped, 2.0, 10.0));
        assert!(stepped.analysis().is_some() && stepped.rest_ms() == f64::INFINITY);
        stepped.step(round % 2 == 0);
        events.extend(play(&mut stepped, 8.0, 10.0));
        assert!(stepped.session().game.moves == before + 1 && stepped.looks_paused());
        stepped.set_paused(false);
    }
    let (stepped, usual) =
        (moves(&events), moves(&play(&mut show(&format!("{query}&speed=60")), 4.0, 60.0)));
    assert_eq!(stepped, usual[..stepped.len()]);
}

#[test]
fn each_press_of_step_is_one_move() {
    let mut show = show("");
    for _ in 0..5 {
        show.step(true);
        play(&mut show, 0.2, 60.0);
    }
    play(&mut show, 10.0, 10.0);
    assert_eq!(show.session().game.moves, 5);
}

#[test]
fn a_step_waits_for_the_network() {
    let mut show = Show::new(test_support::settings("player=learned"), Seed(1));
    show.step(true);
    assert!(play(&mut show, 1.0, 10.0).is_empty());
    show.supply_network(None);
    assert_eq!(moves(&play(&mut show, 10.0, 10.0)).len(), 1);
}

#[test]
fn a_minute_without_input_hands_the_game_back() {
    let mut show = show("");
    play_any(&mut show);
    play(&mut show, 50.0, 10.0);
    play_any(&mut show);
    assert_eq!(moves(&play(&mut show, 59.0, 10.0)).len(), 1);
    assert!(show.driver().name() == "person" && show.rest_ms() > 900.0);
    assert!(!moves(&play(&mut show, 2.0, 10.0)).is_empty() && show.driver().name() == "ai");
}

#[test]
fn a_game_that_a_person_touched_sets_no_record_even_after_a_reload() {
    let mut first = show("board=aa00000000000000&speed=60");
    let before = first.session().tally.clone();
    assert!(first.play_by_hand(Direction::Left, STILL) && first.undo());
    assert!(first.play_by_hand(Direction::Left, STILL));
    assert_eq!(
        first.take_events().iter().filter(|event| matches!(event, Event::Win(_))).count(),
        1
    );
    let mut second = show("speed=60");
    second.resume(Session::from_save(&first.session().to_save(), &Classic).unwrap());
    while second.phase() != Phase::GameOver {
        play(&mut second, 0.1, 10.0);
    }
    assert_eq!(second.session().tally, tilesaver_show::Tally { games: 1, ..before });
    play(&mut second, 8.0, 10.0);
    assert!(second.session().tally.best_score > 0);
}

#[test]
fn a_replay_is_watched_with_the_opinions_of_the_review() {
    let report = json_of(&["review", SAMPLE]);
    let mistakes = report["mistakes"].as_array().unwrap();
    assert!(report["score"] == 1628 && report["moves"] == 161 && mistakes.len() == 10);
    assert!(mistakes.is_sorted_by_key(|mistake| std::cmp::Reverse(mistake["loss"].as_u64())));

    let recording = Replay::parse(&std::fs::read(SAMPLE).unwrap()).unwrap().recording(161).unwrap();
    let mut show = show("player=learned&depth=3&speed=60");
    show.watch(recording);
    assert!(!show.play_by_hand(Direction::Left, STILL) && !show.undo());
    assert_eq!(moves(&play(&mut show, 30.0, 20.0)).len(), 161);
    assert_eq!((show.session().game.score, show.session().tally.games), (1628, 0));
    show.set_paused(true);
    for mistake in mistakes {
        show.seek(mistake["move"].as_u64().unwrap() as u32 - 1);
        play(&mut show, 2.0, 10.0);
        assert_eq!(
            mistake["board"],
            serde_json::json!(Classic.tile_values(show.session().game.board()))
        );
        assert_eq!(mistake["best"], show.analysis().unwrap().best().direction().name());
        let lead = show.caption().unwrap().lead.to_lowercase().replace(',', "");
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

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn undo_goes_back_through_a_whole_game_and_the_same_moves_come_again(seed: u32, game in "2048|threes") {
        let mut show = show(&format!("seed={seed}&game={game}"));
        let kept = |show: &Show| Session { undos: 0, ..show.session().clone() }.to_save();
        let mut saves = vec![];
        let mut directions = vec![];
        while directions.len() < 150 && let Some(direction) = play_any(&mut show) {
            directions.push(direction);
            saves.push(kept(&show));
        }
        for save in saves.iter().rev() {
            prop_assert_eq!(&kept(&show), save);
            let progress = show.session().progress();
            prop_assert!(show.undo() && show.session().progress() > progress);
        }
        prop_assert!(!show.undo());
        for (direction, save) in directions.into_iter().zip(saves) {
            prop_assert!(show.play_by_hand(direction, STILL));
            prop_assert_eq!(kept(&show), save);
        }
    }

    #[test]
    fn any_sequence_of_controls_leaves_a_show_that_plays_on(actions in prop::collection::vec(0..12_usize, 0..300), start in "0789234567892345|1789234567892300|aa00000000000000") {
        let mut show = show(&format!("board={start}&depth=1"));
        for action in actions {
            match action {
                0..4 => _ = show.play_by_hand(Direction::ALL[action], STILL),
                4 => _ = show.undo(),
                5 | 6 => show.step(action == 5),
                7 => show.set_paused(!show.is_paused()),
                8 => show.hand_back(),
                9 => show.take_over(),
                _ => drop(play(&mut show, 0.3 * (action - 9) as f64, 10.0)),
            }
            show.think_now(STILL);
            prop_assert!(show.rows().iter().filter(|row| row.is_outlined).count() <= 1);
            prop_assert!(Session::from_save(&show.session().to_save(), &Classic).is_ok());
        }
        show.hand_back();
        show.set_paused(false);
        show.take_events();
        prop_assert!(!moves(&play(&mut show, 15.0, 10.0)).is_empty());
    }

    #[test]
    fn any_bytes_are_a_legal_recording_or_none(records in prop::collection::vec(any::<u8>(), 0..6)) {
        prop_assert!(Recording::new(records).is_none_or(|recording| recording.game_after(9).moves == recording.moves()));
    }
}
