//! Reading the lines of the screensaver's settings file.

use proptest::prelude::*;
use test_support::cases;
use tilesaver_desktop::settings_file::Contents;

fn parse(text: &str) -> Contents {
    Contents::parse(&text.lines().map(String::from).collect::<Vec<_>>(), &|_| None)
}

/// Names, and values that hold a comment's mark without having a comment.
const PAIRS: [(&str, &str); 13] = [
    ("theme", "paper"),
    ("speed", "2,5"),
    ("accent", "#ff8800"),
    ("background", ""),
    ("from", ""),
    ("seed", ""),
    ("seed", "a#b"),
    ("seed", "#tag"),
    ("seed", "C# rocks; a;b"),
    ("seed", "game #7"),
    ("Seed", "https://example.org/a"),
    ("board", "2 4 0 0 ; 0 0 0 0;0 0 0 0 ; 0 0 0 8"),
    ("board", "2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 8"),
];

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_comment_changes_no_value(
        (name, value) in prop::sample::select(&PAIRS[..]),
        quote in "[\"']?",
        comment in "([ \t]{1,2}(#|##|;|//)[ \t]?[a-z][a-z0-9 #;=:/]{0,9})?",
    ) {
        // Where a value is missing, `#abc` is a colour or a seed.
        let comment = if value.is_empty() { comment.replace(char::is_alphabetic, " x") } else { comment };
        let contents = parse(&format!("{comment}\n{name} = {quote}{value}{quote}{comment}"));
        prop_assert_eq!(contents.pairs, [(name.into(), value.into())]);
        prop_assert_eq!(contents.faults, [""; 0]);
    }
}

#[test]
fn only_a_seed_needs_a_space_or_quotes_around_a_mark() {
    for (line, value) in [
        ("speed = 8;", "8"),
        ("theme=paper#light", "paper"),
        ("accent = #ff8800#orange", "#ff8800"),
        ("seed = \"a # b ; c\" # mine", "a # b ; c"),
    ] {
        assert_eq!(parse(line).pairs[0].1, value);
    }
}

#[test]
fn each_fault_names_its_line() {
    let text = "version = 1 #same\nfrom = 384\nsped = 3\n\nspeed 8\ndepth = deep\ngame = threes";
    assert_eq!(
        parse(text).faults,
        [
            "settings.txt, line 3: sped: there is no such setting; ignoring it",
            "settings.txt, line 5: it is not `name = value`; ignoring it",
            "settings.txt, line 6: depth: \"deep\" is not a whole number from 1 to 6 or auto; using 2",
        ]
    );
}
