//! The edits that `install` and `uninstall` make to the text of `~/.xscreensaver`.

use proptest::prelude::*;
use test_support::cases;
use tilesaver_desktop::install::dotfile::Dotfile;

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn an_edit_chooses_the_program_and_keeps_every_other_line(
        others in prop::collection::vec("(#|timeout|lock)[ :a-z]{0,9}", 0..5),
        own in prop::sample::subsequence(vec!["Mode : blank", "selected: 1", "programs: a \\n\\\n b \\n"], 0..=3),
        end in "\r?\n",
    ) {
        let lines: Vec<&str> = others.iter().map(String::as_str).chain(own).collect();
        let before = || Dotfile(lines.join("\n").replace('\n', &end));
        let after = before().with("/x/saver");
        prop_assert!(after.runs("/x/saver") && Dotfile(after.0.clone()).with("/x/saver").0 == after.0);
        let undone = after.without("/x/saver", &before());
        let words = |file: &Dotfile| {
            let words = file.0.split_whitespace().filter(|word| !["\\", "programs:"].contains(word));
            words.map(String::from).collect::<Vec<_>>()
        };
        prop_assert_eq!(words(&undone), words(&before()));
    }
}
