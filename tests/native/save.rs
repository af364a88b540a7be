//! Saved sessions.

use proptest::prelude::*;
use tilesaver::game::Classic;
use tilesaver::saver::{SaveError, Session};

use crate::support::{cases, moves, play, show};

const VERSION_1: &str = include_str!("../data/save-v1.txt");

#[test]
fn a_version_1_save_opens_whole() {
    let session = Session::from_save(VERSION_1, &Classic).unwrap();
    assert_eq!(session.to_save(), VERSION_1.trim());
    assert_eq!((session.tally.games, session.tally.recent.len()), (2, 2));
}

#[test]
fn a_newer_save_is_told_from_a_damaged_one() {
    let error = |text| Session::from_save(text, &Classic).err();
    assert_eq!(error("tilesaver-save 2 anything"), Some(SaveError::Newer(2)));
    assert_eq!(error(""), Some(SaveError::Damaged));
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_resumed_session_goes_on_as_the_first_would(seed: u32, frames in 0..600) {
        let mut first = show(&format!("speed=60&depth=1&seed={seed}"));
        play(&mut first, f64::from(frames) / 20.0, 20.0);
        let mut second = show("speed=60&depth=1");
        second.resume(Session::from_save(&first.session().to_save(), &Classic).unwrap());
        prop_assert_eq!(&second.session().tally, &first.session().tally);
        let [first, second] = [first, second].map(|mut show| moves(&play(&mut show, 30.0, 20.0)));
        prop_assert_eq!(&first[..400], &second[..400]);
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn a_changed_or_cut_save_is_refused(at in 0..VERSION_1.trim().len(), character: char) {
        let save = VERSION_1.trim();
        let changed = format!("{}{character}{}", &save[..at], &save[at + 1..]);
        prop_assert!(changed == save || Session::from_save(&changed, &Classic).is_err());
        prop_assert!(Session::from_save(&save[..at], &Classic).is_err());
    }
}
