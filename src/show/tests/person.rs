//! What a person who plays is told, when the AI takes the game back, and the game's recording.

use proptest::prelude::*;
use test_support::{cases, moves, pairs, play, read_colour, send, show};
use tilesaver_ai::search::{Depth, Player};
use tilesaver_explain::{Analysis, Verdict};
use tilesaver_game::{Direction, Game, Recording};
use tilesaver_show::controls::Control;
use tilesaver_show::{Command, DriverKind, Session, Settings, Show};

/// A position in which Right opens the corner to a new tile.
const CORNERED: &str = "board=ba90876043211000&seed=verdict";

/// Plays frames until the last move has been judged and the next is weighed.
fn settle(show: &mut Show) {
    let is_settled = |show: &mut Show| {
        show.advance(16.0, &|| 0.0);
        show.rest_ms() > 100.0
    };
    assert!((0..2000).any(|_| is_settled(show)), "the search never ended");
}

fn caption(show: &Show) -> String {
    show.scene().caption.unwrap().text()
}

fn press(show: &mut Show, name: &str) {
    send(show, Command::Press(Control::named(name).unwrap()));
}

/// The analysis of a game's position by a new search at `auto`.
fn at_auto(game: &Game) -> Analysis {
    let mut thinker = Player::Heuristic(game.rules.kind()).thinker();
    thinker.think(&game.position, Depth::Auto);
    Analysis::new(game.rules, &game.position, &*thinker).unwrap()
}

#[test]
fn a_bad_move_is_told_what_was_better_and_what_punishes_it_even_with_the_advice_hidden() {
    let mut show = show(CORNERED);
    for name in ["play", "advice", "right"] {
        press(&mut show, name);
    }
    settle(&mut show);
    let scene = show.scene();
    let judgement = scene.last_move.unwrap().judgement().unwrap();
    let best = judgement.analysis.best().direction().title();
    assert_eq!(judgement.verdict, Verdict::Bad);
    assert!(judgement.reason.as_ref().unwrap().new_tile.is_some());
    assert!(
        caption(&show)
            .starts_with(&format!("Right was bad. {best} was better: after Right, a new 2")),
        "{}",
        caption(&show)
    );
    assert!(scene.pointer.is_none() && scene.rows.iter().all(|row| row.verdict.is_none()));

    press(&mut show, "undo");
    assert!(show.scene().last_move.is_none() && caption(&show).contains("off the record"));
}

#[test]
fn the_ai_takes_a_game_back_only_after_a_countdown_that_input_ends() {
    let mut show = show(CORNERED);
    press(&mut show, "right");
    play(&mut show, 55.0, 10.0);
    assert!(caption(&show).starts_with("Still there?"));
    assert!(send(&mut show, Command::NoteInput) && !caption(&show).starts_with("Still there?"));
    // The frames come as a frame loop would ask for them, after a sleep of any length.
    let mut banners = vec![];
    while show.scene().driver == DriverKind::Person {
        banners.extend(show.scene().banner.map(|(text, _)| text));
        show.advance(show.rest_ms().max(16.0), &|| 0.0);
    }
    let countdown: Vec<_> = (1..=10).rev().map(|n| format!("The AI takes over in {n}")).collect();
    assert_eq!(banners[1..], countdown);
    assert!(!moves(&play(&mut show, 2.0, 10.0)).is_empty());
    assert!(!send(&mut show, Command::NoteInput));
}

#[test]
fn the_ai_never_takes_back_a_game_from_a_pause() {
    let mut from_a_pause = show(&format!("{CORNERED}&paused=on"));
    press(&mut from_a_pause, "right");
    let mut paused_later = show(CORNERED);
    press(&mut paused_later, "right");
    play(&mut paused_later, 59.5, 10.0);
    send(&mut paused_later, Command::Pause);
    send(&mut paused_later, Command::Move(Direction::Down));
    for mut show in [from_a_pause, paused_later] {
        play(&mut show, 300.0, 10.0);
        assert!(show.scene().driver == DriverKind::Person && show.rest_ms() == f64::INFINITY);
        assert!(!caption(&show).starts_with("Still there?"));
    }
}

#[test]
fn a_new_game_starts_only_once_a_persons_game_is_over_and_has_a_recording() {
    let mut show = show("board=0789234567892345&seed=over");
    for name in ["play", "new-game"] {
        press(&mut show, name);
    }
    assert!(show.session().game.board().top_rank() == 9 && show.recording().is_none());
    for name in ["left", "up", "right", "down"].into_iter().cycle().take(400) {
        press(&mut show, name);
    }
    let score = tilesaver_game::notation::grouped(show.session().game.score);
    assert!(caption(&show).starts_with(&format!("Game Over at {score} points, with a ")));
    press(&mut show, "new-game");
    assert!(show.session().game.moves == 0 && show.scene().driver == DriverKind::Person);
    assert!(show.scene().last_move.is_none() && show.recording().is_some());
}

#[test]
fn threes_and_a_restored_game_have_no_recording() {
    assert!(show("game=threes").recording().is_none());
    let mut show = show("");
    press(&mut show, "left");
    let saved = Session::from_save(&show.session().to_save(), show.session().game.rules).unwrap();
    send(&mut show, Command::Restore(saved));
    assert!(show.recording().is_none());
}

#[test]
fn a_milestone_says_why_a_touched_game_sets_no_record() {
    let mut show = show("board=aa00000000000000");
    press(&mut show, "left");
    assert!(caption(&show).starts_with("2048 in 1 move") && caption(&show).contains("no record"));
}

#[test]
fn next_gives_threes_its_preview_and_needs_threes_and_a_board() {
    let board = "game=threes&board=9800000000000012";
    for (next, ranks) in [("2", 2..=2), ("6,12,24", 4..=6), ("24 12 6", 4..=6), ("{12}", 5..=5)] {
        let show = show(&format!("{board}&next={next}"));
        assert_eq!(show.session().game.position.outlook.unwrap().preview(), ranks);
    }
    for (query, cause) in [
        ("game=threes&next=2".into(), "starting board"),
        ("board=1100000000000000&next=2".into(), "2048 has no preview"),
        (format!("{board}&next=6,24"), "in a row"),
        (format!("{board}&next=6,6"), "in a row"),
        (format!("{board}&next=,"), "in a row"),
    ] {
        let (settings, problems) = Settings::parse(pairs(&query), &read_colour);
        assert!(settings.next.is_none() && problems[0].cause.contains(cause), "{problems:?}");
    }
}

#[test]
fn letter_keys_work_on_other_layouts() {
    for (key, code, name) in [
        ("г", "KeyU", Some("undo")),
        ("ю", "Period", Some("step")),
        ("Ц", "KeyW", Some("up")),
        ("q", "KeyA", Some("left")),
        ("s", "KeyD", Some("right")),
        ("u", "KeyF", Some("undo")),
        ("g", "KeyU", None),
        ("d", "", Some("right")),
    ] {
        assert_eq!(Control::for_key_at(key, code).map(|(_, name)| name), name, "{key} at {code}");
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn a_move_is_judged_as_auto_would_whatever_the_depth_and_however_soon_it_comes(
        seed: u32, game in "2048|threes", depth in 1..=3, first in 0..4_usize, waits: bool,
    ) {
        let mut show = show(&format!("seed={seed}&game={game}&depth={depth}&speed=60&pace=steady"));
        play(&mut show, 0.5, 60.0);
        let before = show.session().game;
        prop_assume!(!before.is_over());
        if waits {
            press(&mut show, "play");
            settle(&mut show);
        }
        let mut directions = Direction::ALL.into_iter().cycle().skip(first);
        let played = directions.find(|&direction| send(&mut show, Command::Move(direction))).unwrap();
        settle(&mut show);
        let (scene, expected) = (show.scene(), at_auto(&before));
        let last = scene.last_move.unwrap();
        let judgement = last.judgement().unwrap();
        prop_assert_eq!(last.direction, played);
        prop_assert_eq!(judgement.analysis.best().direction(), expected.best().direction());
        prop_assert_eq!(judgement.verdict, expected.verdict_by_value(played));
        prop_assert_eq!(judgement.reason.is_some(), judgement.verdict == Verdict::Bad);
    }

    #[test]
    fn the_recording_leads_to_the_game_on_screen_whoever_played(
        seed: u32, actions in prop::collection::vec("left|up|right|down|undo|play|wait|branch", 0..30),
    ) {
        let mut show = Show::new(test_support::settings("depth=1&speed=60"), tilesaver_game::Seed(seed.into()));
        for action in actions {
            match &*action {
                "wait" => drop(play(&mut show, 0.1, 60.0)),
                "branch" => _ = send(&mut show, Command::BranchOff),
                name => press(&mut show, name),
            }
            let recording = Recording::new(show.recording().unwrap().records().into()).unwrap();
            let [replayed, game] = [recording.game_after(u32::MAX), show.session().game];
            prop_assert_eq!((replayed.board(), replayed.score, replayed.moves), (game.board(), game.score, game.moves));
        }
    }
}
