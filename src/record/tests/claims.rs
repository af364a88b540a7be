//! Claimed scores, checked against known cases and against games that were really played.

use proptest::prelude::*;
use rand::RngExt;
use rayon::prelude::*;
use test_support::{board, boards, cases, heuristic_thinker};
use tilesaver_ai::search::Depth;
use tilesaver_game::notation::grouped;
use tilesaver_game::{Classic, Direction, Game, Seed};
use tilesaver_record::claim::{
    ClaimError, Evidence, Plausibility, judge, judge_claim, parse_score,
};
use tilesaver_record::referee::judge_replay;
use tilesaver_record::replay::{self, Replay};

/// Plays a game with the heuristic, or at random if `depth` is 0. It returns every position, and
/// the moves between them.
pub fn played(seed: u64, depth: u8) -> (Vec<Game>, Vec<Direction>) {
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
fn the_docs_table_holds_the_ranges() {
    assert_eq!(judge(0, Evidence::BestTile(13)).usual, [96_815, 564_509]);
    assert_eq!(judge(0, Evidence::Nothing).usual, [0, 3_884_503]);
    for rank in 1..=17 {
        let finding = judge(0, Evidence::BestTile(rank));
        let [[least, most], [low, high]] =
            [finding.possible, finding.played.unwrap()].map(|range| range.map(grouped));
        let row = format!("| {} | {least} | {low} | {high} | {most} |", 1 << rank);
        assert!(include_str!("../../../docs/checking-scores.md").contains(&row), "{row}");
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
        assert_eq!(
            (finding.plausibility, ending.unwrap().board),
            (Plausibility::Plausible, *last.board())
        );

        let claims = games.iter().flat_map(|game| {
            let forms =
                [Evidence::BestTile(game.board().top_rank()), Evidence::Board(*game.board())];
            forms.map(|evidence| (game.score, evidence))
        });
        let plausibilities =
            claims.map(|(score, evidence)| judge(score.into(), evidence).plausibility);
        let doubted: Vec<_> = plausibilities
            .filter(|&plausibility| plausibility != Plausibility::Plausible)
            .collect();
        assert!(!doubted.contains(&Plausibility::Impossible), "seed {seed}");
        (doubted.len(), games.iter().map(|game| game.score).collect::<Vec<_>>())
    };
    let (doubted, scores): (Vec<_>, Vec<_>) =
        depths.enumerate().par_bridge().map(unlikely_positions).unzip();
    assert!(doubted.iter().sum::<usize>() < 20);
    let scores: std::collections::HashSet<u32> = scores.into_iter().flatten().collect();
    assert!(scores.par_iter().all(
        |&score| judge(score.into(), Evidence::Nothing).plausibility == Plausibility::Plausible
    ));
}

#[test]
fn big_tiles_need_room_and_dealt_fours() {
    let plausibility = |score, code| judge(score, Evidence::Board(board(code))).plausibility;
    assert_eq!(plausibility(3_932_100, "hgfe abcd 9876 2345"), Plausibility::Unlikely);
    assert_eq!(plausibility(3_932_104, "hgfe abcd 9876 2345"), Plausibility::Impossible);
    assert_eq!(plausibility(4_146_640, "hh10 0000 0000 0000"), Plausibility::Impossible);
    assert_eq!(plausibility(2_877_400, "ggg1 0000 0000 0000"), Plausibility::Impossible);
}

#[test]
fn a_board_with_tiles_left_out_is_plausible_or_gets_no_verdict() {
    let verdict = |score, code| {
        judge_claim(score, Evidence::Board(board(code))).map(|finding| finding.plausibility)
    };
    for (fitting, code) in [
        (20_200, "b430 0000 0000 0000"),
        (20_108, "b000 0000 0000 0000"),
        (0, "1000 0000 0000 0000"),
    ] {
        assert_eq!(verdict(fitting, code), Ok(Plausibility::Plausible));
        for score in [4, 20_201, 20_480, 30_000, u64::MAX] {
            assert!(
                matches!(verdict(score, code), Err(ClaimError::MissingTiles { .. })),
                "{score}"
            );
        }
    }
    // No tile that is added could mend these.
    assert_eq!(verdict(400, "3434 4343 3434 4343"), Ok(Plausibility::Impossible));
    assert_eq!(verdict(4_146_640, "hh00 0000 0000 0000"), Ok(Plausibility::Impossible));
}

#[test]
fn a_question_in_a_message_is_not_followed_by_a_full_stop() {
    assert_eq!(
        parse_score("11,4420").unwrap_err().to_string(),
        "score: \"11,4420\" is not grouped in thousands (did you mean 114,420?). Give every digit, as in 114420 or 114,420"
    );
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
    // docs/checking-scores.md says that the range holds about 98% of games, which allows 16 of
    // these outside it. There are 10, so it does not hold 99%.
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

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn any_claim_gets_ranges_in_order(board in boards(17), score in prop_oneof![0..5_000_000_u64, any::<u64>()]) {
        let finding = judge(score, Evidence::Board(board));
        let [least, most] = finding.possible;
        for [low, high] in finding.played.into_iter().chain([finding.usual]) {
            prop_assert!(least <= low && low <= high && high <= most);
        }
        prop_assert!(finding.plausibility == Plausibility::Impossible || (least.into()..=most.into()).contains(&score));
    }
}
