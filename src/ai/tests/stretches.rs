//! The tight stretches of 2048: which network judges them, what they share, and how often they are
//! survived.

use proptest::prelude::*;
use rayon::prelude::*;
use test_support::{board, boards, cases, learned, play, position, show};
use tilesaver_ai::eval::network::Stretch;
use tilesaver_ai::eval::network::neural::features::FeatureExtractor;
use tilesaver_ai::search::Depth;
use tilesaver_game::{Board, Classic, Direction, Game, GameKind, Packed, Rules, Seed};

/// A board on which five big tiles stand, and the sum is 31,750.
const LAST_STRETCHES: &str = "edcb 012a 0000 0000";

#[test]
fn a_stretch_is_as_tight_as_its_big_tiles_make_it() {
    let codes = ["1000000000000001", "edc0000000000007", "dcba000000000007", "edcba98700000000"];
    assert_eq!(codes.map(|code| Stretch::of(&board(code)).cells_taken()), [0, 3, 4, 7]);
}

#[test]
fn only_tight_stretches_go_to_the_neural_network_and_a_review_never_does() {
    let player = learned(GameKind::Classic);
    let is_as_reviewed = |code| {
        let [played, reviewed] = [player.thinker(), player.reviewer()]
            .map(|mut thinker| *thinker.think(&position(board(code)), Depth::Fixed(2)));
        played == reviewed
    };
    let codes = [
        "ed07 0012 0000 0000",
        "f007 0012 0000 0000",
        "edcb 0789 0012 0000",
        "dcba 7089 9012 0000",
    ];
    assert_eq!(codes.map(is_as_reviewed), [true, true, false, false]);
}

/// The share of the games from a board that make the next larger tile, with no search.
fn pass_rate(code: &str, games: u32) -> f64 {
    let (start, player) = (board(code), learned(GameKind::Classic));
    let passes = (0..games).into_par_iter().map_init(
        || player.thinker(),
        |thinker, index| {
            let mut game = Game::new(&Classic, Seed(5).child(index.into()), Some(start));
            while game.board().top_rank() == start.top_rank() {
                let Some(best) = thinker.think(&game.position, Depth::Fixed(1)).best() else {
                    return 0;
                };
                game.play(best);
            }
            1
        },
    );
    f64::from(passes.sum::<u32>()) / f64::from(games)
}

/// With no search, the n-tuple network alone passes 84% and 42% of these.
#[test]
fn the_neural_network_gets_through_the_last_stretches_before_16384_and_32768() {
    for (code, least) in [("dcba 0012 0001 0000", 0.88), ("edcb 0012 0001 0000", 0.5)] {
        let rate = pass_rate(code, 300);
        assert!(rate >= least, "{code}: {rate}");
    }
}

/// The table passes 82% of these. A network that knows only the snake passes 5%.
#[test]
fn the_table_gets_a_block_through_the_last_endgame() {
    let rate = pass_rate("edc1 ba92 0021 0001", 300);
    assert!(rate > 0.74, "{rate}");
}

/// Renumbering would turn the first board into the second, on which a 1024 merges at once.
#[test]
fn the_block_network_sees_the_gaps_below_32768() {
    let mut thinker = learned(GameKind::Classic).thinker();
    let [with_gap, without] = ["fed1 cb02 0021 0000", "edc1 ba02 0021 0000"]
        .map(|code| *thinker.think(&position(board(code)), Depth::Fixed(1)));
    assert_ne!(with_gap, without);
}

#[test]
fn the_show_gives_the_chance_of_32768_only_while_the_learned_player_is_near_it() {
    let chance_after = |player: &str, code: &str| {
        let mut show = show(&format!("seed=a&pace=steady&player={player}&board={code}"));
        play(&mut show, 2.0, 60.0);
        let percent = show.session().timeline.prospect?;
        let caption = show.scene().caption.unwrap().text();
        assert!(caption.starts_with(&format!("{percent}% chance of making 32768")), "{caption}");
        Some(percent)
    };
    assert!(
        chance_after("learned", LAST_STRETCHES)
            .is_some_and(|percent| percent > 50 && percent % 5 == 0)
    );
    assert_eq!(chance_after("heuristic", LAST_STRETCHES), None);
    assert_eq!(chance_after("learned", "dcba 0012 0000 0000"), None);
    assert_eq!(chance_after("learned", "ee00 0000 0000 0000"), None);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn no_slide_leaves_its_stretch(board in boards(16), way in 0..4_usize) {
        let after = Classic.slide(&board, Direction::ALL[way]).map_or(board, |slide| slide.after);
        prop_assert_eq!(Stretch::of(&after), Stretch::of(&board));
    }

    /// Only the last feature, which tells of the gaps between the big tiles, may differ.
    #[test]
    fn big_tiles_are_seen_by_their_order(board in boards(14), from in 10..15_u8) {
        let raised = Board(board.0.map(|rank| rank + u8::from(rank >= from)));
        let [plain, raised] = [board, raised].map(|board| FeatureExtractor::shared(GameKind::Classic).extract(Packed::new(&board), 0));
        prop_assert_eq!(&plain.features[..37], &raised.features[..37]);
    }
}
