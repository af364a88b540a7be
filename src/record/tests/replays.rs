//! Replays, as the sites save them and as people pass them on.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use rand::RngExt;
use test_support::{board, cases, heuristic_thinker, position};
use tilesaver_ai::search::Depth;
use tilesaver_game::notation::decoded;
use tilesaver_game::{Board, Classic, Direction, Rules, Seed};
use tilesaver_record::claim::{Evidence, Finding, Plausibility};
use tilesaver_record::referee::{Ending, judge_replay};
use tilesaver_record::replay::{self, Record, Replay, ReplayError};

const REPLAYS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/data/replays");

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(REPLAYS).join(name)).unwrap()
}

fn judged(bytes: &[u8], score: Option<u64>) -> Result<(Finding, Option<Ending>), ReplayError> {
    judge_replay(&Replay::parse(bytes)?, score, Evidence::Nothing)
}

#[test]
fn a_replay_is_the_same_however_it_was_saved() {
    for name in ["three-char.vrs", "one-char.txt", "one-char-leading-space.txt"] {
        let ending = |bytes: &[u8]| judged(bytes, None).unwrap().1.unwrap();
        let text = decoded(&sample(name)).trim_end_matches('\n').to_owned();
        for text in [format!("{text}\r\n"), format!("\u{feff}{text}"), format!("\n{text}  \n\n")] {
            let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
            let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
            let ansi = text
                .chars()
                .filter_map(|c| if c == 'ƒ' { Some(0x83) } else { u8::try_from(c).ok() });
            for bytes in [
                text.clone().into(),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
                ansi.collect::<Vec<u8>>(),
            ] {
                assert_eq!(ending(&bytes), ending(&sample(name)), "{name}");
            }
        }
    }
}

#[test]
fn a_title_or_quotes_around_a_replay_change_nothing() {
    for name in ["three-char.vrs", "one-char.txt"] {
        let text = decoded(&sample(name));
        for wrapped in
            [format!("\"{text}\"\n"), format!("# my game\n{text}"), format!("```{text}```")]
        {
            assert_eq!(Replay::parse(wrapped.as_bytes()), Replay::parse(text.as_bytes()));
        }
    }
}

#[test]
fn what_is_no_replay_is_refused_with_its_cause() {
    let error = |text: &str| Replay::parse(text.as_bytes()).unwrap_err();
    assert_eq!(error("3x3-1_000001"), ReplayError::OtherSize("3x3".into()));
    assert_eq!(error("4x4-1_00000g0"), ReplayError::Truncated(3));
    assert_eq!(error("4x4-1_000!0g"), ReplayError::Character { record: 2, found: '!' });
    assert_eq!(error("4x4-100000g"), ReplayError::OpenHeader);
    assert_eq!(error("4x4-1_00000g\n4x4-1_00000g"), ReplayError::Several);
    assert_eq!(error(&format!("replay_{}x", " ".repeat(1_000_000))), ReplayError::TooManyMoves);
    assert_eq!(error(""), ReplayError::TooShort(0));
    assert_eq!(error(&"a".repeat(replay::MAX_BYTES + 1)), ReplayError::TooLong);
}

#[test]
fn another_kind_of_file_is_named_whatever_its_size() {
    for (start, kind) in [
        (&b"\x89PNG\r\n\x1a\n"[..], "a picture"),
        (b"\xff\xd8\xff\xe1", "a picture"),
        (b"RIFF\x10\0\0\0WEBP", "a picture"),
        (b"\0\0\0\x18ftypheic", "a picture"),
        (b"{\\rtf1\\ansi 4x4-1_", "as plain text"),
        (b"PK\x03\x04", "an archive"),
    ] {
        for padding in [0, replay::MAX_BYTES] {
            let error = Replay::parse(&[start, &vec![0; padding]].concat()).unwrap_err();
            assert!(error.to_string().contains(kind), "{error}");
        }
    }
    assert!(!Replay::parse(b"\x7fELF\x02").unwrap_err().to_string().contains("replay"));
}

#[test]
fn an_occupied_cell_names_its_tile_with_the_right_article() {
    let four = |column| Record { direction: Direction::Left, rank: 2, column, row: 0 };
    let replay = Replay::of(vec![four(0), four(1), four(0)]);
    let (finding, _) = judge_replay(&replay, None, Evidence::Nothing).unwrap();
    assert!(finding.reason.ends_with("occupied by an 8."), "{}", finding.reason);
}

#[test]
fn a_tile_or_board_that_is_claimed_with_a_replay_must_be_its_own() {
    let replay = Replay::parse(&sample("three-char.vrs")).unwrap();
    let plausibility = |evidence| judge_replay(&replay, None, evidence).unwrap().0.plausibility;
    assert_eq!(plausibility(Evidence::BestTile(7)), Plausibility::Plausible);
    assert_eq!(plausibility(Evidence::BestTile(11)), Plausibility::Impossible);
    let big_tiles = |code| plausibility(Evidence::Board(board(code)));
    assert_eq!(big_tiles("7665 0000 0000 0000"), Plausibility::Plausible);
    assert_eq!(big_tiles("7666 0000 0000 0000"), Plausibility::Impossible);
    assert_eq!(
        plausibility(Evidence::Board(board("7100 0000 0000 0000"))),
        Plausibility::Impossible
    );
}

#[test]
fn every_header_is_read_and_a_changed_move_is_still_caught() {
    let text = decoded(&sample("one-char.txt"));
    let body = text.trim_end().strip_prefix("replay_").unwrap();
    for header in [
        "",
        "replay",
        "replay:",
        "replay_",
        "replay_4x4",
        "replay:4x4",
        "My replay:\nreplay:",
        "```text\n",
    ] {
        let end = if header.starts_with('`') { "\n```\nWhat do you think?" } else { "" };
        let (_, ending) = judged(format!("{header}{body}{end}").as_bytes(), None).unwrap();
        assert_eq!(ending.unwrap().score, 1628, "{header}");
    }
    let plausibility = |at: usize| {
        let changed: String = text
            .chars()
            .enumerate()
            .map(|(index, each)| if index == at { '%' } else { each })
            .collect();
        judged(changed.as_bytes(), Some(1628)).map(|(finding, _)| finding.plausibility)
    };
    let caught = (30..130).filter(|&at| plausibility(at) == Ok(Plausibility::Impossible)).count();
    assert!(caught > 50, "{caught} of 100");
    for words in ["ok", "hello world", "replay_me if you can", "replay: none"] {
        assert!(matches!(judged(words.as_bytes(), None), Err(ReplayError::Unproven(_))), "{words}");
    }
}

#[test]
fn a_replay_that_was_garbled_or_cut_off_on_the_way_is_not_accused() {
    let text = decoded(&sample("one-char.txt"));
    let cut = |length| text.chars().take(length).collect::<String>();
    let broken: String = text
        .chars()
        .enumerate()
        .flat_map(|(at, each)| [each].into_iter().chain((at % 50 == 49).then_some(' ')))
        .collect();
    for (index, (garbled, score)) in [
        (text.replace('*', ""), None),
        (text.replace('&', "&amp;"), None),
        (text.replace('"', "\\\""), None),
        (text.replace('"', "\"\""), None),
        (text.replace('ƒ', "?"), None),
        (broken, None),
        (cut(108), Some(1628)),
        (cut(108) + "...", None),
    ]
    .into_iter()
    .enumerate()
    {
        assert!(judged(garbled.as_bytes(), score).is_err(), "{index}");
    }
}

#[test]
fn the_other_records_of_2048next_are_passed_over_or_refused_by_name() {
    let text = include_str!("../../../tests/data/inputs/base64-export.txt")
        .strip_prefix("REPLAY_v1RPL_B64_")
        .unwrap();
    let bytes = BASE64_STANDARD.decode(text.trim()).unwrap();
    let with = |record: &[u8]| {
        let mut bytes = [&bytes[..9], record, &bytes[9..bytes.len() - 4]].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let text = format!("REPLAY_v1RPL_B64_{}\nthanks", BASE64_STANDARD.encode(bytes));
        judged(text.as_bytes(), None).map(|(_, ending)| ending.map(|ending| ending.score))
    };
    assert_eq!(with(b"\x83\x01\x03abc"), Ok(Some(68)));
    assert_eq!(with(&[130; 11]), Ok(Some(68)));
    assert_eq!(with(&[128, 5]), Err(ReplayError::MovesTakenBack));
    assert_eq!(with(b"\x83\x02\x09fibonacci"), Err(ReplayError::OtherMode));
    assert_eq!(
        judged(format!("REPLAY_v1RPL_B64_{}", &text[..20]).as_bytes(), None).unwrap_err(),
        ReplayError::Checksum
    );
    assert!(matches!(judged(b"REPLAY_v4C_abc", None), Err(ReplayError::OtherVersion(_))));
}

/// The finding, as text, on a legal game whose new tiles `deal` picks.
fn rigged(mut deal: impl FnMut(&Board) -> (usize, u8)) -> String {
    let (mut board, mut thinker, mut records) = (Board::default(), heuristic_thinker(), vec![]);
    while records.len() < 600 {
        let Some(direction) = thinker
            .think(&position(board), Depth::Fixed(2))
            .best()
            .or((records.len() < 2).then_some(Direction::Up))
        else {
            break;
        };
        board =
            if records.len() < 2 { board } else { Classic.slide(&board, direction).unwrap().after };
        let (cell, rank) = deal(&board);
        board.0[cell] = rank;
        records.push(Record { direction, rank, column: cell as u8 % 4, row: cell as u8 / 4 });
    }
    let (finding, _) = judge_replay(&Replay::of(records), None, Evidence::Nothing).unwrap();
    format!("{}: {}", finding.plausibility.name(), finding.reason)
}

#[test]
fn rigged_tiles_are_unlikely() {
    let mut random = Seed(1).random();
    let mut deal = |board: &Board, four_in: u32, liking: fn(&Board, usize) -> bool| {
        let cells: Vec<_> = board.empty_cells().collect();
        let cell = cells.iter().max_by_key(|&&cell| (liking(board, cell), random.random::<u32>()));
        (*cell.unwrap(), 1 + u8::from(random.random_ratio(1, four_in)))
    };
    assert!(rigged(|board| deal(board, 10, |_, _| true)).starts_with("plausible"));
    for (found, oddity) in [
        (rigged(|board| deal(board, 1000, |_, _| true)), "were 4s"),
        (rigged(|board| deal(board, 3, |_, _| true)), "were 4s"),
        (rigged(|board| deal(board, 10, |board, cell| board.0[cell ^ 1] == 1)), "beside an equal"),
        (
            rigged(|board| deal(board, 10, |board, cell| !board.0[cell + 1..].contains(&0))),
            "new tiles",
        ),
    ] {
        assert!(found.starts_with("unlikely") && found.contains(oddity), "{found}");
    }
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn a_changed_replay_gets_an_answer(name in "three-char\\.vrs|one-char\\.txt", edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4), length: prop::sample::Index) {
        let mut bytes = sample(&name);
        edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        let Ok((finding, ending)) = judged(&bytes[..length.index(bytes.len() + 1)], None) else { return Ok(()) };
        prop_assert_eq!(finding.plausibility == Plausibility::Impossible, ending.is_none());
        prop_assert!(ending.is_none_or(|ending| (finding.possible[0]..=finding.possible[1]).contains(&ending.score)));
    }

    #[test]
    fn no_words_around_an_honest_replay_make_it_impossible(
        name in "three-char\\.vrs|one-char\\.txt",
        moves in 10..=161_usize,
        title in "|[A-Za-z ]{1,20}:?\n",
        remark in "( |\n|\n\n)[A-Za-z]{1,9}( [a-z]{1,9}){0,12}[.!]?",
    ) {
        let length = if name.starts_with("one") { 7 + moves + 2 } else { 6 + 3 * (moves + 2) };
        let honest: String = decoded(&sample(&name)).chars().take(length).collect();
        let score = judged(honest.as_bytes(), None).unwrap().1.unwrap().score;
        let outcome = judged(format!("{title}{honest}{remark}").as_bytes(), Some(score.into()));
        prop_assert!(!outcome.is_ok_and(|(finding, _)| finding.plausibility == Plausibility::Impossible));
    }

    #[test]
    fn words_get_no_verdict(words in "[A-Za-z0-9 ,.!\n]{0,200}") {
        prop_assert!(judged(words.as_bytes(), None).is_err());
    }
}
