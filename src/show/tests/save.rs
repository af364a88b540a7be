//! Saving a session, and opening saves that are old, new or damaged.

use proptest::prelude::*;
use test_support::{board, cases, moves, play, send, show};
use tilesaver_game::Classic;
use tilesaver_show::{Command, SaveError, Session};

const VERSION_1: &str = include_str!("../../../tests/data/save-v1.txt");
const VERSION_2: &str = include_str!("../../../tests/data/save-v2.txt");
const VERSION_3: &str = include_str!("../../../tests/data/save-v3.txt");

#[test]
fn a_version_1_save_opens_whole() {
    let session = Session::from_save(VERSION_1, &Classic).unwrap();
    let fields =
        "2048 7 b8a1320010000000 29120 1402 1402,8,0,0,0,0// ai 2 2 12 56100 7208:9 56100:12";
    assert!(session.to_save().starts_with(&format!("tilesaver-save 3 {fields} ")));
    assert_eq!((session.tally.games, session.tally.recent.len()), (2, 2));
}

#[test]
fn a_version_2_save_opens_whole() {
    let session = Session::from_save(VERSION_2, &Classic).unwrap();
    let fields = |save: &str| save.split([' ', '/']).map(String::from).collect::<Vec<_>>();
    let (old, new) = (fields(VERSION_2.trim()), fields(&session.to_save()));
    assert_eq!([&new[2..7], &new[8..new.len() - 1]], [&old[2..7], &old[8..old.len() - 1]]);
    // Its two close calls were risks that it avoided, so they are not gambles.
    assert_eq!([&*old[7], &*new[7]], ["0,16,2,525,700,700", "0,16,0,0,700,700"]);
}

#[test]
fn a_version_3_save_opens_whole() {
    let session = Session::from_save(VERSION_3, &Classic).unwrap();
    assert_eq!(session.to_save(), VERSION_3.trim());
    assert!(session.timeline.milestones.len() >= 3 && session.timeline.gambles > 0);
}

#[test]
fn a_milestone_after_an_old_save_claims_nothing_about_the_moves_before() {
    let mut show = show("speed=60");
    let mut session = Session::from_save(VERSION_1, &Classic).unwrap();
    session.game.position.board = board("bb00000000000000");
    send(&mut show, Command::Restore(session));
    play(&mut show, 0.5, 60.0);
    let caption = show.scene().caption.unwrap().text();
    assert!(caption.starts_with("4096 in 1,40") && caption.ends_with(" moves"), "{caption}");
}

#[test]
fn a_newer_save_is_told_from_a_damaged_one() {
    let error = |text| Session::from_save(text, &Classic).err();
    assert_eq!(error("tilesaver-save 4 anything"), Some(SaveError::Newer(4)));
    assert_eq!(error(""), Some(SaveError::Damaged));
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_resumed_session_goes_on_as_the_first_would(seed: u32, frames in 0..600) {
        let mut first = show(&format!("speed=60&depth=1&seed={seed}"));
        play(&mut first, f64::from(frames) / 20.0, 20.0);
        let mut second = show("speed=60&depth=1");
        send(&mut second, Command::Restore(Session::from_save(&first.session().to_save(), &Classic).unwrap()));
        prop_assert_eq!(&second.session().tally, &first.session().tally);
        if !first.session().game.is_over() {
            prop_assert_eq!(&second.session().timeline, &first.session().timeline);
        }
        let [first, second] = [first, second].map(|mut show| moves(&play(&mut show, 40.0, 20.0)));
        prop_assert_eq!(&first[..400], &second[..400]);
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn a_changed_or_cut_save_is_refused(is_old: bool, at: prop::sample::Index, character: char) {
        let save = if is_old { VERSION_1 } else { VERSION_2 }.trim();
        let at = at.index(save.len());
        let changed = format!("{}{character}{}", &save[..at], &save[at + 1..]);
        prop_assert!(changed == save || Session::from_save(&changed, &Classic).is_err());
        prop_assert!(Session::from_save(&save[..at], &Classic).is_err());
    }
}
