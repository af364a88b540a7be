//! The heuristic and the search.

use proptest::prelude::*;
use rand::RngExt;
use test_support::plain;
use test_support::{board, boards, cases, heuristic_thinker, learned, position};
use tilesaver_ai::eval::{ClassicHeuristic, Evaluator};
use tilesaver_ai::search::{Depth, Player, Playout};
use tilesaver_game::{
    Board, Classic, ClassicTree, Direction, Game, GameKind, Packed, Rules, Seed, Tree,
};
use tilesaver_lab::{Batch, Report};

#[test]
fn the_heuristic_matches_its_formula_on_every_row() {
    let heuristic = ClassicHeuristic::shared();
    for row in 0..=u16::MAX {
        let value = heuristic.row_values()[row];
        let expected = plain::line_value([0, 4, 8, 12].map(|shift| (row >> shift) as u8 & 15));
        assert!((f64::from(value) - expected).abs() <= 0.5001, "{row:04x}");
        assert!(8 * value > heuristic.dead(), "death must rank below every live board");
    }
}

#[test]
fn a_bad_board_is_neither_dead_nor_blocked() {
    let bad = board("2 4 2 0 / 4 2048 4 2 / 2 8 1024 4 / 0 2 4 2");
    assert_eq!(ClassicHeuristic::shared().value(Packed::new(&bad)) / 1000, -884);
    let thoughts = *heuristic_thinker().think(&position(bad), Depth::Fixed(2));
    assert!(thoughts.value(thoughts.best().unwrap()).unwrap() < 0);
}

#[test]
fn there_is_a_job_for_each_move_and_new_tile() {
    let mut thinker = heuristic_thinker();
    thinker.begin(&position(board("1000 0000 0000 0000")), Depth::Fixed(3));
    assert_eq!(
        thinker.thoughts().branches.map(|branch| Some(branch?.jobs)),
        [None, Some(30), Some(30), None]
    );
    thinker.advance(31, u64::MAX);
    assert_eq!(
        (thinker.thoughts().jobs_done(), thinker.thoughts().current()),
        (31, Some(Direction::Down))
    );
}

/// The searches follow a game, because the transposition table carries over from move to move.
#[test]
fn sliced_and_unsliced_searches_agree() {
    let fixed = [(2, 200, 1), (3, 200, 1), (4, 60, 37), (5, 12, 500), (6, 4, 4096)]
        .map(|(plies, moves, slice)| (Depth::Fixed(plies), moves, slice));
    for (depth, moves, slice) in fixed.into_iter().chain([(Depth::Auto, 20, 300)]) {
        let (mut whole, mut sliced) = (heuristic_thinker(), heuristic_thinker());
        let mut playout =
            Playout::new(Game::new(&Classic, Seed(5), Some(board("9876 2345 1100 0000"))));
        for _ in 0..moves {
            let expected = *whole.think(&playout.game.position, depth);
            sliced.begin(&playout.game.position, depth);
            while sliced.thoughts().current().is_some() {
                let work = sliced.advance(u32::MAX, slice);
                assert!(work <= slice + 1000, "a slice of {slice} took {work}");
            }
            assert_eq!(*sliced.thoughts(), expected, "{depth:?}");
            playout.follow(&expected);
        }
    }
}

#[test]
fn depth_two_reaches_2048_in_about_two_games_of_three() {
    let batch = Batch::new(&Classic, Seed(1), 200, Depth::Fixed(2));
    let report =
        Report::new(&batch.play(&Player::Heuristic(GameKind::Classic), &|_, _, _| {}), &Classic);
    let (_, rate) = report.reached.iter().find(|(tile, _)| *tile == 2048).unwrap();
    assert!((0.58..0.78).contains(&rate.value), "{rate:?}");
}

#[test]
fn sixteen_different_tiles_have_no_move() {
    for player in [Player::Heuristic(GameKind::Classic), learned(GameKind::Classic)] {
        for code in ["hgfedcba98765432", "gfedcba987654321", "hgfedcba98765431"] {
            assert_eq!(
                player.thinker().think(&position(board(code)), Depth::Fixed(2)).best(),
                None
            );
        }
    }
}

#[test]
fn a_move_that_surely_ends_the_game_is_never_preferred() {
    let mut random = Seed(26).random();
    let reported = [
        "2048 8 8 512 / 8 32 2 16 / 256 2 2 64 / 2 64 1024 16",
        "2 64 8 16 / 64 2 4 32 / 256 512 64 32 / 128 2 8 1024",
    ];
    let crowded = (0..1500).map(|_| Board(std::array::from_fn(|_| random.random_range(1..=11))));
    let boards: Vec<Board> = reported.map(board).into_iter().chain(crowded).collect();
    let is_fatal = |board, way| Some(plain::is_fatal(plain::slide(board, way)?.0));
    let has_move =
        |board, fatal| Direction::ALL.iter().any(|&way| is_fatal(board, way) == Some(fatal));
    // Only a board with both kinds of move can be played wrongly, so the slow depths get only those.
    let mut mixed = boards.clone();
    mixed.retain(|&board| has_move(board, true) && has_move(board, false));
    assert!(mixed.len() > 100, "{}", mixed.len());
    for player in [Player::Heuristic(GameKind::Classic), learned(GameKind::Classic)] {
        let mut thinker = player.thinker();
        let shallow = [1, 2, 3].map(|plies| (Depth::Fixed(plies), &boards));
        for (depth, boards) in
            shallow.into_iter().chain([(Depth::Fixed(5), &mixed), (Depth::Auto, &mixed)])
        {
            for &board in boards {
                let Some(best) = thinker.think(&position(board), depth).best() else { continue };
                let is_hopeless = !has_move(board, false);
                assert_eq!(is_fatal(board, best), Some(is_hopeless), "{depth:?} on {board:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(5000))]

    /// The boards are slid first, because many new tiles then leave one direction illegal.
    #[test]
    fn the_last_ply_equals_trying_every_slide(board in boards(15), slides in prop::collection::vec(0..4_usize, 0..4)) {
        let (tree, heuristic) = (ClassicTree::shared(), ClassicHeuristic::shared());
        let board = slides.iter().fold(Packed::new(&board), |board, &way| tree.slides(board).0[way]);
        prop_assume!(board.empty_bits() != 0);
        let (mut counted, mut tried) = (0, 0);
        let expected = heuristic.mean_of_best(tree, tree.outcomes(board), &mut tried);
        prop_assert_eq!(heuristic.one_ply(tree, board, &mut counted), expected);
        prop_assert_eq!(counted, tried);
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn shallow_searches_are_exact(board in boards(12), depth in 1..=3_u8) {
        // An earlier, pruned search must leave no stored value that spoils this one.
        let mut thinker = heuristic_thinker();
        thinker.think(&position(board), Depth::Fixed(4));
        let thoughts = thinker.think(&position(board), Depth::Fixed(depth));
        for direction in Direction::ALL {
            let dead = ClassicHeuristic::shared().dead().into();
            let expected = plain::slide(board, direction).map(|(slid, _)| if plain::is_fatal(slid) { dead } else { plain::expectimax(slid, depth - 1, dead) });
            // Moves that all lose are told apart by how long they last.
            let is_all_lost = thoughts.best().and_then(|best| thoughts.value(best)).is_some_and(|best| f64::from(best) <= dead + 3000.0);
            prop_assert_eq!(thoughts.value(direction).is_some(), expected.is_some());
            // Each of eight lines is rounded to a whole number, and so is each mean.
            let error = f64::from(thoughts.value(direction).unwrap_or(0)) - expected.unwrap_or(0.0);
            prop_assert!(error.abs() <= 6.0 || is_all_lost, "{direction:?} is off by {error}");
        }
    }
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn the_search_and_the_rules_agree_on_what_is_blocked(board in boards(17)) {
        let thoughts = *heuristic_thinker().think(&position(board), Depth::Fixed(2));
        for direction in Direction::ALL {
            prop_assert_eq!(thoughts.value(direction).is_some(), Classic.slide(&board, direction).is_some());
        }
    }
}
