//! Claims and replays.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use rand::RngExt;
use rayon::prelude::*;
use serde_json::json;
use test_support::{board, cases, heuristic_thinker, position, rows};
use tilesaver_ai::search::Depth;
use tilesaver_game::notation::{decoded, grouped};
use tilesaver_game::{Board, Classic, Direction, Game, Rules, Seed};
use tilesaver_record::claim::{Evidence, Finding, Verdict, judge};
use tilesaver_record::referee::{Ending, judge_replay};
use tilesaver_record::replay::{self, Record, Replay, ReplayError};

use crate::cli::{assert_refused, json_of, run, words};

const REPLAYS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/replays");

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(REPLAYS).join(name)).unwrap()
}

fn judged(bytes: &[u8], score: Option<u64>) -> Result<(Finding, Option<Ending>), ReplayError> {
    judge_replay(&Replay::parse(bytes)?, score, Evidence::Nothing)
}

/// Every position of a game, and its moves. Depth 0 plays at random.
fn played(seed: u64, depth: u8) -> (Vec<Game>, Vec<Direction>) {
    let (mut game, mut thinker) = (Game::new(&Classic, Seed(seed), None), heuristic_thinker());
    let (mut games, mut directions, mut random) = (vec![game], vec![], Seed(seed).random());
    while !game.is_over() {
        let direction = match depth {
            0 => Direction::ALL[random.random_range(0..4)],
            _ => thinker.think(&game.position, Depth::Fixed(depth)).best().unwrap(),
        };
        if game.play(direction).is_some() {
            games.push(game);
            directions.push(direction);
        }
    }
    (games, directions)
}

#[test]
fn the_known_claims_get_their_verdicts_and_exit_codes() {
    for case in rows(include_str!("../data/score-claims.tsv")) {
        let flags = ["--score", "--tile", "--board"]
            .into_iter()
            .zip(&case)
            .filter(|(_, value)| !value.is_empty());
        let arguments: Vec<_> =
            std::iter::once("check").chain(flags.flat_map(|(flag, value)| [flag, value])).collect();
        assert_eq!(json_of(&arguments)["verdict"], case[3], "{case:?}");
        assert_eq!(run(&arguments).status.code(), Some((case[3] != "plausible").into()));
    }
}

#[test]
fn the_docs_table_holds_the_ranges() {
    assert_eq!(judge(0, Evidence::BestTile(13)).usual, [96_815, 564_509]);
    assert_eq!(judge(0, Evidence::Nothing).usual, [0, 3_884_503]);
    for rank in 1..=17 {
        let finding = judge(0, Evidence::BestTile(rank));
        let [[least, most], [low, high]] =
            [finding.possible, finding.played.unwrap()].map(|range| range.map(grouped));
        let row = format!("| {} | {least} | {low} | {high} | {most} |", 1 << rank);
        assert!(include_str!("../../docs/checking-scores.md").contains(&row), "{row}");
    }
}

#[test]
fn no_position_of_a_real_game_is_impossible_and_hardly_any_is_unlikely() {
    let depths = [(0, 1500), (1, 500), (2, 30), (3, 4)]
        .into_iter()
        .flat_map(|(depth, games)| vec![depth; games]);
    let unlikely_positions = |(seed, depth): (usize, u8)| {
        let (games, directions) = played(seed as u64, depth);
        let last = games[directions.len()];
        let replay = Replay::parse(replay::write(games[0], &directions).as_bytes()).unwrap();
        let (finding, ending) =
            judge_replay(&replay, Some(last.score.into()), Evidence::Board(*last.board())).unwrap();
        assert_eq!((finding.verdict, ending.unwrap().board), (Verdict::Plausible, *last.board()));

        let claims = games.iter().flat_map(|game| {
            let forms =
                [Evidence::BestTile(game.board().top_rank()), Evidence::Board(*game.board())];
            forms.map(|evidence| (game.score, evidence))
        });
        let verdicts = claims.map(|(score, evidence)| judge(score.into(), evidence).verdict);
        let doubted: Vec<_> = verdicts.filter(|&verdict| verdict != Verdict::Plausible).collect();
        assert!(!doubted.contains(&Verdict::Impossible), "seed {seed}");
        (doubted.len(), games.iter().map(|game| game.score).collect::<Vec<_>>())
    };
    let (doubted, scores): (Vec<_>, Vec<_>) =
        depths.enumerate().par_bridge().map(unlikely_positions).unzip();
    assert!(doubted.iter().sum::<usize>() < 20);
    let scores: std::collections::HashSet<u32> = scores.into_iter().flatten().collect();
    assert!(
        scores
            .par_iter()
            .all(|&score| judge(score.into(), Evidence::Nothing).verdict == Verdict::Plausible)
    );
}

#[test]
fn big_tiles_need_room_and_dealt_fours() {
    let verdict = |score, code| judge(score, Evidence::Board(board(code))).verdict;
    assert_eq!(verdict(3_932_100, "hgfe abcd 9876 2345"), Verdict::Unlikely);
    assert_eq!(verdict(3_932_104, "hgfe abcd 9876 2345"), Verdict::Impossible);
    assert_eq!(verdict(4_146_640, "hh10 0000 0000 0000"), Verdict::Impossible);
    assert_eq!(verdict(2_877_400, "ggg1 0000 0000 0000"), Verdict::Impossible);
}

#[test]
fn claims_are_read_as_people_write_them() {
    let check = |score, tile| json_of(&["check", "--score", score, "--tile", tile]);
    for (score, tile) in [("281,176", "16k"), ("281 176", "16,384"), (" 281.176", "16K ")] {
        assert_eq!(check(score, tile), check("281176", "16384"));
    }
    for tile in ["262,144", "256k", "262k", "1048576"] {
        assert_eq!(check("500000", tile)["verdict"], "impossible");
    }
    for (line, cause) in [
        ("--score 281176 --tile 16484", "did you mean 16384"),
        ("--score 281176 --tile 16,484", "did you mean 16384"),
        ("--score 4 --board 16,484/2/4", "16,484 is not a tile in 2048; did you mean 16384"),
        ("--score 4 --board 2,4,8", "Give four rows of four tiles"),
        ("--score 281176 --tile 262145", "above the largest tile"),
        ("--score 28,1176", "did you mean 281,176"),
        ("--score 281k", "rounded"),
        ("--score -4", "below zero"),
        ("--score 0 --board 0000000000000000", "no tiles"),
        ("--tile 2048", "--score"),
    ] {
        assert_refused(&words(&format!("check {line}")), cause);
    }
}

#[test]
fn the_known_replays_end_as_expected() {
    for case in rows(include_str!("../data/replays/expected.tsv")) {
        let report = json_of(&["check", "--replay", &format!("{REPLAYS}/{}", case[0])]);
        assert_eq!(report["verdict"], case[1], "{report}");
        if case[1] == "plausible" {
            let numbers: Vec<u32> =
                case[2..].join(" ").split(' ').map(|n| n.parse().unwrap()).collect();
            let found = json!([report["score"], report["moves"], report["board"]]);
            assert_eq!(found, json!([numbers[0], numbers[1], numbers[2..]]));
        } else {
            assert!(report["reason"].as_str().unwrap().contains("occupied"), "{report}");
        }
    }
    let mismatch =
        json_of(&["check", "--replay", &format!("{REPLAYS}/one-char.txt"), "--score", "1632"]);
    assert!(mismatch["verdict"] == "impossible" && mismatch["score"] == 1628);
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
    assert_eq!(error(""), ReplayError::TooShort(0));
    assert_eq!(error(&"a".repeat(replay::MAX_BYTES + 1)), ReplayError::TooLong);
}

#[test]
fn boards_that_no_game_shows_are_impossible() {
    for (score, code) in [
        (20_108, "b000 0000 0000 0000"),
        (20_124, "b300 0000 0000 0000"),
        (0, "1000 0000 0000 0000"),
    ] {
        let finding = judge(score, Evidence::Board(board(code)));
        assert!(
            finding.verdict == Verdict::Impossible && finding.reason.starts_with("No game shows"),
            "{code}"
        );
    }
}

#[test]
fn the_played_range_holds_finished_games_and_not_absurd_claims() {
    let depths = [(0, 300), (1, 300), (2, 200), (3, 20)]
        .into_iter()
        .flat_map(|(depth, games)| vec![depth; games]);
    let is_outside = |&(seed, depth): &(usize, u8)| {
        let last = played(seed as u64, depth).0.pop().unwrap();
        let [low, high] = judge(0, Evidence::BestTile(last.board().top_rank())).played.unwrap();
        !(low..=high).contains(&last.score)
    };
    let outside = depths.enumerate().par_bridge().filter(is_outside).count();
    assert!(outside <= 16, "{outside} of 820 games");

    let absurd = judge(150_000, Evidence::BestTile(11));
    assert!(
        (38_000..44_000).contains(&absurd.played.unwrap()[1])
            && absurd.reason.contains("reach only about")
    );
    let shows_ranges = |score, evidence| judge(score, evidence).shows_ranges;
    assert!(shows_ranges(4, Evidence::BestTile(11)));
    assert!(
        !shows_ranges(20_481, Evidence::BestTile(11))
            && !shows_ranges(4, Evidence::Oversized(1 << 18))
    );
}

#[test]
fn a_tile_or_board_that_is_claimed_with_a_replay_must_be_its_own() {
    let replay = Replay::parse(&sample("three-char.vrs")).unwrap();
    let verdict = |evidence| judge_replay(&replay, None, evidence).unwrap().0.verdict;
    assert_eq!(verdict(Evidence::BestTile(7)), Verdict::Plausible);
    assert_eq!(verdict(Evidence::BestTile(11)), Verdict::Impossible);
    assert_eq!(verdict(Evidence::Board(board("7100 0000 0000 0000"))), Verdict::Impossible);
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
    let verdict = |at: usize| {
        let changed: String = text
            .chars()
            .enumerate()
            .map(|(index, each)| if index == at { '%' } else { each })
            .collect();
        judged(changed.as_bytes(), Some(1628)).map(|(finding, _)| finding.verdict)
    };
    let caught = (30..130).filter(|&at| verdict(at) == Ok(Verdict::Impossible)).count();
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
    let text =
        include_str!("../data/inputs/base64-export.txt").strip_prefix("REPLAY_v1RPL_B64_").unwrap();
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

/// A legal game whose new tiles `deal` picks.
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
    format!("{}: {}", finding.verdict.name(), finding.reason)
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

#[test]
fn recorded_games_check_out_and_are_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().join("new").to_str().unwrap().to_owned();
    let bench = ["bench", "--games", "2", "--depth", "1", "--record", &folder];
    let report = json_of(&bench);
    assert_refused(&bench, "game-0001.vrs exists");
    let score = |game| {
        json_of(&["check", "--replay", &format!("{folder}/game-000{game}.vrs")])["score"].as_f64()
    };
    assert_eq!(report["mean_score"], score(1).unwrap().midpoint(score(2).unwrap()));
    assert_refused(&[&bench[..], &["--game", "threes"]].concat(), "2048 only");
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn a_changed_replay_gets_an_answer(name in "three-char\\.vrs|one-char\\.txt", edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..4), length: prop::sample::Index) {
        let mut bytes = sample(&name);
        edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
        let Ok((finding, ending)) = judged(&bytes[..length.index(bytes.len() + 1)], None) else { return Ok(()) };
        prop_assert_eq!(finding.verdict == Verdict::Impossible, ending.is_none());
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
        prop_assert!(!outcome.is_ok_and(|(finding, _)| finding.verdict == Verdict::Impossible));
    }

    #[test]
    fn words_get_no_verdict(words in "[A-Za-z0-9 ,.!\n]{0,200}") {
        prop_assert!(judged(words.as_bytes(), None).is_err());
    }

    #[test]
    fn any_claim_gets_ranges_in_order(board in test_support::boards(17), score in prop_oneof![0..5_000_000_u64, any::<u64>()]) {
        let finding = judge(score, Evidence::Board(board));
        let [least, most] = finding.possible;
        for [low, high] in finding.played.into_iter().chain([finding.usual]) {
            prop_assert!(least <= low && low <= high && high <= most);
        }
        prop_assert!(finding.verdict == Verdict::Impossible || (least.into()..=most.into()).contains(&score));
    }
}
