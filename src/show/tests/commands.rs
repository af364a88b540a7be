//! Pausing, stepping, suspending, and a person's play.

use proptest::prelude::*;
use test_support::{best_move, cases, moves, play, send, show};
use tilesaver_game::{Classic, Direction, Recording, Seed};
use tilesaver_show::controls::Control;
use tilesaver_show::{Command, Event, Phase, Session, Show};

/// Plays the first legal direction as a person's move. Returns it, or `None` if no move was
/// possible.
fn play_any(show: &mut Show) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&direction| send(show, Command::Move(direction)))
}

#[test]
fn pausing_and_stepping_never_change_the_game() {
    let query = "seed=steps&depth=4";
    let mut stepped = show(query);
    let mut events = Vec::new();
    for round in 0..40 {
        events.extend(play(&mut stepped, 0.1 * f64::from(round % 7), 60.0));
        send(&mut stepped, Command::Pause);
        let before = stepped.session().game.moves;
        events.extend(play(&mut stepped, 2.0, 10.0));
        assert!(best_move(&stepped).is_some() && stepped.rest_ms() == f64::INFINITY);
        send(&mut stepped, Command::OneMove { is_explained: round % 2 == 0 });
        events.extend(play(&mut stepped, 8.0, 10.0));
        assert!(stepped.session().game.moves == before + 1 && stepped.scene().looks_paused);
        send(&mut stepped, Command::Resume);
    }
    let (stepped, usual) =
        (moves(&events), moves(&play(&mut show(&format!("{query}&speed=60")), 4.0, 60.0)));
    assert_eq!(stepped, usual[..stepped.len()]);
}

#[test]
fn each_press_of_step_is_one_move() {
    let mut show = show("");
    for _ in 0..5 {
        send(&mut show, Command::OneMove { is_explained: true });
        play(&mut show, 0.2, 60.0);
    }
    play(&mut show, 10.0, 10.0);
    assert_eq!(show.session().game.moves, 5);
}

#[test]
fn a_step_waits_for_the_network() {
    let mut show = Show::new(test_support::settings("player=learned"), Seed(1));
    send(&mut show, Command::OneMove { is_explained: true });
    assert!(play(&mut show, 1.0, 10.0).is_empty());
    send(&mut show, Command::SupplyNetwork(None));
    assert_eq!(moves(&play(&mut show, 10.0, 10.0)).len(), 1);
}

#[test]
fn a_game_that_a_person_touched_sets_no_record_even_after_a_reload() {
    let mut first = show("board=aa00000000000000&speed=60");
    let before = first.session().tally.clone();
    assert!(send(&mut first, Command::Move(Direction::Left)) && send(&mut first, Command::Undo));
    assert!(send(&mut first, Command::Move(Direction::Left)));
    assert_eq!(
        first.take_events().iter().filter(|event| matches!(event, Event::Win(_))).count(),
        1
    );
    let mut second = show("speed=60");
    send(
        &mut second,
        Command::Restore(Session::from_save(&first.session().to_save(), &Classic).unwrap()),
    );
    while second.scene().phase != Phase::GameOver {
        play(&mut second, 0.1, 10.0);
    }
    assert_eq!(second.session().tally, tilesaver_show::Tally { games: 1, ..before });
    play(&mut second, 8.0, 10.0);
    assert!(second.session().tally.best_score > 0);
}

/// A show that the viewer has paused, and that is now explaining one move.
fn explaining_a_step() -> Show {
    let mut show = show("seed=step");
    for control in [Control::TogglePause, Control::ExplainOneMove] {
        send(&mut show, Command::Press(control));
    }
    play(&mut show, 1.0, 10.0);
    assert!(show.scene().moment.is_some() && show.scene().is_paused && !show.scene().looks_paused);
    show
}

#[test]
fn a_menu_opened_during_an_explained_step_leaves_the_pause_in_place() {
    let mut show = explaining_a_step();
    for command in [Command::Suspend, Command::Unsuspend] {
        send(&mut show, command);
    }
    assert_eq!(moves(&play(&mut show, 30.0, 10.0)).len(), 1);
    assert!(show.scene().looks_paused);
}

#[test]
fn space_freezes_an_explained_step_and_a_second_space_plays_on() {
    let mut show = explaining_a_step();
    send(&mut show, Command::Press(Control::TogglePause));
    assert!(play(&mut show, 30.0, 10.0).is_empty());
    assert!(show.scene().looks_paused && show.scene().moment.is_some());
    send(&mut show, Command::Press(Control::TogglePause));
    assert!(moves(&play(&mut show, 10.0, 10.0)).len() > 5);
}

#[test]
fn a_pause_asked_for_during_a_suspension_outlasts_it() {
    let mut show = show("");
    for command in [Command::Suspend, Command::Pause, Command::Unsuspend] {
        send(&mut show, command);
    }
    assert!(show.scene().is_paused);
}

#[test]
fn every_listed_key_has_a_control_in_any_letter_case() {
    for (key, name) in [(" ", "pause"), ("U", "undo"), ("arrowleft", "left"), ("F", "fullscreen")] {
        assert_eq!(Control::for_key(key), Control::named(name).map(|control| (control, name)));
        assert!(Control::named(name).is_some());
    }
    assert_eq!(Control::for_key("x"), None);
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
            prop_assert!(send(&mut show, Command::Undo) && show.session().progress() > progress);
        }
        prop_assert!(!send(&mut show, Command::Undo));
        for (direction, save) in directions.into_iter().zip(saves) {
            prop_assert!(send(&mut show, Command::Move(direction)));
            prop_assert_eq!(kept(&show), save);
        }
    }

    #[test]
    fn any_sequence_of_controls_leaves_a_show_that_plays_on(actions in prop::collection::vec(0..16_usize, 0..300), start in "0789234567892345|1789234567892300|aa00000000000000") {
        let mut show = show(&format!("board={start}&depth=1"));
        for action in actions {
            match action {
                0..4 => _ = send(&mut show, Command::Move(Direction::ALL[action])),
                4 => _ = send(&mut show, Command::Undo),
                5 | 6 => _ = send(&mut show, Command::OneMove { is_explained: action == 5 }),
                7 => _ = send(&mut show, Command::Press(Control::TogglePause)),
                8 => _ = send(&mut show, Command::LetAiPlay),
                9 => _ = send(&mut show, Command::Press(Control::SwapDriver)),
                12 => _ = send(&mut show, Command::Suspend),
                13 => _ = send(&mut show, Command::Unsuspend),
                14 => _ = send(&mut show, Command::Pause),
                15 => _ = send(&mut show, Command::Resume),
                _ => drop(play(&mut show, 0.3 * (action - 9) as f64, 10.0)),
            }
            prop_assert!(show.scene().rows.iter().filter(|row| row.is_outlined).count() <= 1);
            prop_assert!(Session::from_save(&show.session().to_save(), &Classic).is_ok());
        }
        send(&mut show, Command::LetAiPlay);
        send(&mut show, Command::Resume);
        show.take_events();
        prop_assert!(!moves(&play(&mut show, 15.0, 10.0)).is_empty());
    }

    #[test]
    fn a_menu_changes_neither_the_pause_nor_who_plays(presses in prop::collection::vec("pause|step|play|left|up|undo|advice|wait", 0..12)) {
        let mut show = show("depth=1");
        for name in presses {
            match Control::named(&name) {
                Some(control) => _ = send(&mut show, Command::Press(control)),
                None => drop(play(&mut show, 0.7, 10.0)),
            }
        }
        let play_state = |show: &Show| (show.scene().is_paused, show.scene().driver, show.scene().shows_advice);
        let before = play_state(&show);
        send(&mut show, Command::Suspend);
        prop_assert!(show.scene().is_paused);
        show.take_events();
        prop_assert!(moves(&play(&mut show, 90.0, 2.0)).len() <= 1);
        send(&mut show, Command::Unsuspend);
        prop_assert_eq!(play_state(&show), before);
    }

    #[test]
    fn any_bytes_are_a_legal_recording_or_none(records in prop::collection::vec(any::<u8>(), 0..6)) {
        prop_assert!(Recording::new(records).is_none_or(|recording| recording.game_after(9).moves == recording.moves()));
    }
}
