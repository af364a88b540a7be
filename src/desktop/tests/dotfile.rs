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

    #[test]
    fn joining_keeps_the_mode_and_the_selected_program(
        names in prop::collection::vec("(- )?[a-z]{1,3}", 0..4),
        joint in prop::sample::select(&[" \\n", "\\n\\\n\t", " \\n \\n\\\n"][..]),
        last in prop::sample::select(&["", " \\\n", " \\n", " \\n\\\n"][..]),
        selected in 0..6_usize,
        end in "\r?\n",
    ) {
        let text = format!("mode: one\nselected:\t{selected}\nprograms: {}{last}\nlock: True", names.join(joint));
        let before = Dotfile(text.replace('\n', &end));
        let after = before.clone().joined_by("/x/saver");
        prop_assert_eq!(&after.clone().joined_by("/x/saver").0, &after.0);
        let mut expected = programs(&before);
        expected.push("/x/saver screen --root".into());
        prop_assert_eq!(programs(&after), expected);
        // XScreenSaver's own programs follow those in the file.
        let moved = selected + usize::from(selected >= names.len());
        let start = format!("mode: one{end}selected:\t{moved}");
        prop_assert!(after.0.starts_with(&start) && after.0.ends_with("\nlock: True"));
        let undone = after.without("/x/saver", &before);
        prop_assert_eq!(programs(&undone), programs(&before));
        prop_assert_eq!(undone.0.lines().nth(1).map(str::trim), text.lines().nth(1));
    }
}

/// The programs as XScreenSaver reads them: continued lines are joined, and blank entries dropped.
fn programs(file: &Dotfile) -> Vec<String> {
    let text = file.0.replace('\r', "").replace("\\\n", "");
    let list = text.lines().find_map(|line| line.strip_prefix("programs:")).unwrap();
    list.split("\\n")
        .map(|entry| entry.trim().to_owned())
        .filter(|entry| !entry.is_empty())
        .collect()
}

#[test]
fn joining_switches_an_entry_back_on_and_leaving_takes_every_copy() {
    let file = Dotfile("programs: a \\n\\\n- /x/saver --root \\n\\\n /x/saver --fps 10 \\n".into());
    assert_eq!(programs(&file.clone().joined_by("/x/saver"))[1], "/x/saver --root");
    assert_eq!(programs(&file.without("/x/saver", &Dotfile::default())), ["a"]);
}
