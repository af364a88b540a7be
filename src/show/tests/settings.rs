//! Settings as people type them.

use proptest::prelude::*;
use test_support::{cases, pairs, read_colour, settings};
use tilesaver_ai::search::Depth;
use tilesaver_game::{Board, Classic, Rules};
use tilesaver_show::Settings;
use tilesaver_show::settings::{Kind, TABLE};

fn parse(query: &str) -> (Settings, Vec<String>) {
    let (settings, problems) = Settings::parse(pairs(query), &read_colour);
    (settings, problems.iter().map(ToString::to_string).collect())
}

#[test]
fn the_defaults_are_those_of_the_interface() {
    let stated = "speed=4&depth=2&accent=5eead4&game=2048&player=heuristic&fps=60&panel=on&motion=auto&resume=off&wake=off&exit=menu&pace=story&from=none&theme=night&background=";
    assert_eq!(Settings::default(), settings(stated));
}

#[test]
fn the_docs_and_the_types_agree_with_the_table() {
    let types = include_str!("../../../www/tilesaver.d.ts");
    let types = types.split("export interface Settings {").nth(1).unwrap();
    let types: Vec<_> = types.lines().skip(1).take_while(|line| *line != "}").collect();
    assert_eq!(types.len(), TABLE.len());
    for (index, setting) in TABLE.iter().enumerate() {
        assert_eq!(setting.id as usize, index);
        let start = format!("| `{}` |", setting.name);
        let mut docs = include_str!("../../../docs/settings.md").lines();
        let row = docs.find(|line| line.starts_with(&start)).expect(&start);
        let quoted = |words: &[&str]| words.iter().map(|word| format!("'{word}'")).collect();
        let (words, mut kinds): (&[&str], Vec<String>) = match setting.kind {
            Kind::Number { min, max, words, .. } => {
                assert!(row.contains(&format!(" {min}-{max}")), "{row}");
                (words, [vec!["number".into()], quoted(words)].concat())
            }
            Kind::Choice(words) => (words, quoted(words)),
            Kind::Toggle => (&["on"], quoted(&["on", "off"])),
            Kind::Tile => (&[], vec!["number".into()]),
            Kind::Colour | Kind::Board | Kind::Preview | Kind::Text => (&[], vec!["string".into()]),
        };
        assert!(words.iter().all(|word| row.contains(&format!("`{word}`"))), "{row}");
        match setting.default {
            "" => kinds.push("null".into()),
            default => assert!(row.contains(&format!("| `{default}`")), "{row}"),
        }
        assert_eq!(types[index], format!("  {}: {};", setting.name, kinds.join(" | ")));
    }
}

#[test]
fn a_setting_too_slow_to_watch_gets_a_caution() {
    let caution = |query| settings(query).caution().map(|caution| caution.to_string());
    assert!(caution("game=threes&player=learned&depth=6").unwrap().contains("up to a minute"));
    assert_eq!(
        [caution("depth=6"), caution("game=threes&player=learned&depth=auto")],
        [None, None]
    );
}

#[test]
fn spelling_does_not_matter() {
    let clean = settings(
        "speed=2.5&depth=3&accent=#ff8800&panel=off&wake=on&motion=reduced&seed=été&from=16384",
    );
    for typed in [
        " SPEED = 2,5 &Depth=3.0&accent=FF8800&panel=0&wake=TRUE&motion= Reduced&seed= ÉTÉ &from=16K",
        "speed=9&speed=+２.５０&depth=03&accent= #Ff8800&panel=False&wake=&motion=REDUCED\u{a0}&seed=Été&from=16,384",
    ] {
        assert_eq!(parse(typed), (clean.clone(), vec![]), "{typed}");
    }
}

#[test]
fn a_bad_value_is_replaced_and_named() {
    for (bad, stand_in, warning) in [
        ("speed=600", "speed=60", "speed: \"600\" is not a number from 0.2 to 60; using 60"),
        ("speed=-3", "speed=0.2", "using 0.2"),
        ("speed=NaN", "", "using 4"),
        ("speed=", "", "speed: "),
        ("depth=99", "depth=6", "depth: "),
        ("depth=3.5", "", "whole number"),
        ("accent=blurple", "", "accent: \"blurple\" is not a colour"),
        ("background=blurple", "", "not a colour; using the default"),
        ("from=1000", "", "from: 1000 is not a tile in 2048 (did you mean 1024?); starting"),
        ("game=threes&from=512", "game=threes", "not a tile in threes"),
        ("panel=maybe", "", "on or off"),
        ("exit=never", "", "menu or close"),
        ("sped=3", "", "sped: there is no such setting"),
        ("board=2 4 8", "", "board: a board has 16 cells, but this has 3"),
        ("board=1212212112122121", "", "board: it has no legal move"),
        ("board=0000000000000000", "", "board: it has no legal move"),
    ] {
        let (parsed, warnings) = parse(bad);
        assert_eq!(parsed, settings(stand_in), "{bad}");
        assert!(warnings.len() == 1 && warnings[0].contains(warning), "{bad}: {warnings:?}");
    }
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn any_text_gives_playable_settings_and_short_warnings(index in 0..TABLE.len(), text in ".{0,40}|[-+0-9.,]{0,400}") {
        let (settings, problems) = Settings::parse([(TABLE[index].name, &*text)], &|_| None);
        prop_assert!((0.2..=60.0).contains(&settings.speed) && (10.0..=240.0).contains(&settings.fps));
        prop_assert!(matches!(settings.depth, Depth::Fixed(1..=6) | Depth::Auto));
        prop_assert!(settings.board.is_none_or(|board: Board| Classic.can_move(&board)));
        for problem in problems {
            prop_assert!(problem.name == TABLE[index].name && problem.to_string().len() < 250);
        }
    }

    #[test]
    fn a_speed_is_read_as_written(hundredths in 20..=6000_u32, mark in "[.,]") {
        let query = format!("speed={}{mark}{:02}", hundredths / 100, hundredths % 100);
        prop_assert_eq!(settings(&query).speed, f64::from(hundredths) / 100.0);
    }
}
