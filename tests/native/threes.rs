//! Threes in the show, in saves and in `hint`.

use test_support::{moves, play, send, show};
use tilesaver_game::Threes;
use tilesaver_show::{Command, Event, Session};

use crate::cli::{assert_refused, json_of, words};

#[test]
fn a_version_1_save_opens_whole() {
    let session = Session::from_save(include_str!("../data/save-v1-threes.txt"), &Threes).unwrap();
    let fields: Vec<_> = include_str!("../data/save-v1-threes.txt").split(' ').collect();
    let timeline = format!("{},8,0,0,0,0// ai", fields[6]);
    let expected = [&fields[2..7], &[&timeline], &fields[7..fields.len() - 1]].concat();
    assert!(session.to_save().starts_with(&format!("tilesaver-save 3 {} ", expected.join(" "))));
    assert!(session.tally.games > 0 && session.game.position.outlook.is_some());
}

#[test]
fn the_show_wins_at_3072_and_resumes_with_its_deck() {
    let mut first = show("game=threes&speed=60&seed=win&board=cc00 1200 0000 0030");
    let events = play(&mut first, 1.0, 60.0);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Win(_))).count(), 1);
    let mut second = show("game=threes&speed=60");
    send(
        &mut second,
        Command::Restore(Session::from_save(&first.session().to_save(), &Threes).unwrap()),
    );
    let [first, second] = [first, second].map(|mut show| moves(&play(&mut show, 20.0, 20.0)));
    assert_eq!(first[..200], second[..200]);
}

#[test]
fn hint_takes_the_preview_and_lists_the_entry_cells() {
    let line = "hint 3,0,0,1/1,2,3,0/2,12,0,0/0,0,0,0 --game threes";
    let hint = |next: &str| json_of(&[words(line), vec!["--next", next]].concat());
    assert_eq!(json_of(&words(line))["moves"]["left"]["entry_cells"], serde_json::json!([3, 7]));
    assert_eq!(hint("2")["moves"]["left"]["gain"], 3);
    assert_ne!(hint("1"), hint("2"));
    assert_eq!(hint("6,12,24"), hint("{24, 12, 6}"));
    assert_refused(&words(&format!("{line} --next 4")), "not a tile in threes");
    assert_refused(&words(&format!("{line} --next 3,6")), "a preview is");
    assert_refused(&words("hint 1000000000000000 --next 2"), "no preview");
}
