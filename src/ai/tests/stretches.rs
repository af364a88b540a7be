//! The tight stretches of 2048: who judges them, what they share, and the chance of getting through.

use proptest::prelude::*;
use rayon::prelude::*;
use test_support::{board, boards, cases, learned, play, position, show};
use tilesaver_ai::eval::network::Stretch;
use tilesaver_ai::eval::network::neural::features::FeatureExtractor;
use tilesaver_ai::explain::{PROSPECT_TILE, prospect};
use tilesaver_ai::search::{Depth, Thinker};
use tilesaver_game::{Board, Classic, Direction, Game, GameKind, Packed, Rules, Seed};

/// Five big tiles stand, and the sum is 31,750.
const LAST_STRETCHES: &str = "edcb 012a 0000 0000";

#[test]
fn a_stretch_is_as_tight_as_its_big_tiles_make_it() {
    let codes = ["1000000000000001", "edc0000000000007", "dcba000000000007", "edcba98700000000"];
    assert_eq!(codes.map(|code| Stretch::of(&board(code)).cells_taken()), [0, 3, 4, 7]);
}

#[test]
fn only_tight_stretches_go_to_the_neural_part_and_a_review_never_does() {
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

/// The share that gets through, of the games that start from a board.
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

/// With no search, the n-tuple part alone passes 84% and 42% of these.
#[test]
fn the_neural_part_gets_through_the_last_stretches_before_16384_and_32768() {
    for (code, least) in [("dcba 0012 0001 0000", 0.88), ("edcb 0012 0001 0000", 0.5)] {
        let rate = pass_rate(code, 300);
        assert!(rate >= least, "{code}: {rate}");
    }
}

/// Each chance given in a game, and whether that game made 32768.
fn forecasts(depth: Depth, games: u32) -> Vec<(f64, bool)> {
    let player = learned(GameKind::Classic);
    let of_game = |thinker: &mut Box<dyn Thinker>, index: u32| {
        let seed = Seed(2026).child(index.into());
        let mut game = Game::new(&Classic, seed, Some(board(LAST_STRETCHES)));
        let mut chances = Vec::new();
        thinker.forget();
        while game.board().top_rank() < PROSPECT_TILE {
            let thoughts = thinker.think(&game.position, depth);
            let Some(best) = thoughts.best() else { break };
            chances.extend(prospect(game.board(), thoughts.value(best).unwrap(), depth));
            game.play(best);
        }
        let is_through = game.board().top_rank() == PROSPECT_TILE;
        chances.into_iter().map(|chance| (chance, is_through)).collect::<Vec<_>>()
    };
    (0..games).into_par_iter().map_init(|| player.thinker(), of_game).flatten().collect()
}

/// Sorts the forecasts into fifths, and compares each fifth's mean with what came true. All fifths
/// share each game's luck, which over 2,000 games is about a point either way.
fn assert_honest(depth: Depth, games: u32) {
    let mut forecasts = forecasts(depth, games);
    forecasts.sort_by(|one, other| one.0.total_cmp(&other.0));
    let fifths = forecasts.chunks(forecasts.len().div_ceil(5)).map(|fifth| {
        let percent = |sum: f64| 100.0 * sum / fifth.len() as f64;
        let said = fifth.iter().map(|&(chance, _)| chance).sum();
        (percent(said), percent(fifth.iter().filter(|forecast| forecast.1).count() as f64))
    });
    let fifths: Vec<_> = fifths.collect();
    println!("{depth:?}, said and true: {fifths:.1?}");
    assert!(fifths.iter().all(|(said, came_true)| (said - came_true).abs() < 5.0));
    assert!(fifths[4].1 - fifths[0].1 > 10.0, "it tells good boards from bad");
}

#[test]
fn the_chance_of_32768_is_honest_at_depth_1() {
    assert_honest(Depth::Fixed(1), 2000);
}

#[test]
fn the_chance_of_32768_is_honest_at_depth_2() {
    assert_honest(Depth::Fixed(2), 2000);
}

#[test]
#[ignore = "takes about ten minutes on two cores"]
fn the_chance_of_32768_is_honest_at_auto() {
    assert_honest(Depth::Auto, 2000);
}

#[test]
fn the_show_gives_that_chance_only_while_the_learned_player_is_near_32768() {
    let chance_after = |player: &str, code: &str| {
        let mut show = show(&format!("seed=a&pace=steady&player={player}&board={code}"));
        play(&mut show, 2.0, 60.0);
        let percent = show.session().timeline.prospect?;
        let caption = show.caption().unwrap().text();
        assert!(caption.starts_with(&format!("{percent}% chance of making 32768")), "{caption}");
        Some(percent)
    };
    assert!(chance_after("learned", LAST_STRETCHES).is_some_and(|percent| percent > 50));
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

    /// Only the last row, which tells of the gaps between the big tiles, may differ.
    #[test]
    fn big_tiles_are_seen_by_their_order(board in boards(14), from in 10..15_u8) {
        let raised = Board(board.0.map(|rank| rank + u8::from(rank >= from)));
        let [plain, raised] = [board, raised].map(|board| FeatureExtractor::shared(GameKind::Classic).extract(Packed::new(&board), 0));
        prop_assert_eq!(&plain.features[..37], &raised.features[..37]);
    }
}
