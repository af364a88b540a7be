//! The runs of a review, and the reasons that follow from the rules.

use proptest::prelude::*;
use test_support::cases;
use tilesaver_ai::eval::network::MOVE;
use tilesaver_explain::{Grade, Opinion, percent, reason_from_rules, worst_mistakes};
use tilesaver_game::{Board, Classic, Direction, Rules, Slide};

fn losing(moves: u32) -> Opinion {
    Opinion { best_value: 5000 * MOVE, gap: moves * MOVE as u32, saves_corner: false }
}

/// The chance of being able to make this many more moves after a slide, by plain expectimax.
fn survival(slide: &Slide, moves: u32) -> f64 {
    if slide.after.empty_cells().count() > moves as usize || moves == 0 {
        return 1.0;
    }
    let tiles = Classic.new_tiles(None, slide);
    let after_tile = |board: Board| {
        let replies = Direction::ALL.into_iter().filter_map(|way| Classic.slide(&board, way));
        replies.map(|reply| survival(&reply, moves - 1)).fold(0.0, f64::max)
    };
    let weighted =
        tiles.iter().map(|(tile, weight)| f64::from(*weight) * after_tile(tile.onto(&slide.after)));
    weighted.sum::<f64>() / tiles.iter().map(|(_, weight)| f64::from(*weight)).sum::<f64>()
}

#[test]
fn a_grade_follows_the_loss() {
    let grades = [0, 1, 99, 100, 299, 300, 999, 1000].map(|loss| losing(loss).grade().name());
    let (slight, worse) = ("inaccuracy", "mistake");
    assert_eq!(grades, ["best", "fine", "fine", slight, slight, worse, worse, "blunder"]);
}

#[test]
fn a_reason_from_the_rules_names_the_goal_that_only_the_best_move_reaches() {
    let reason = |ranks, best, rival| reason_from_rules(&Board(ranks), best, rival);
    let cornered = [9, 8, 7, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!(
        reason(cornered, Direction::Up, Direction::Down),
        "Up is better: after Down there is no way to avoid losing the 512's corner within 2 moves."
    );
    let uncornered = [0, 0, 0, 0, 6, 6, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!(
        reason(uncornered, Direction::Left, Direction::Up),
        "Left is better: it can make a 256 within 2 moves; Up cannot."
    );
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn runs_are_apart_and_worst_first_and_miss_nothing_worse(
        losses in prop::collection::vec(prop_oneof![4 => Just(0_u32), 1 => 0..1500_u32], 0..400),
    ) {
        let opinions: Vec<_> = losses.iter().copied().map(losing).collect();
        let mistakes = worst_mistakes(&opinions);
        prop_assert!(mistakes.len() <= 10);
        prop_assert!(mistakes.is_sorted_by(|one, other| one.opinion.gap >= other.opinion.gap));
        let least = mistakes.get(9).map_or(0, |last| last.opinion.loss());
        for (number, opinion) in (1_u32..).zip(&opinions) {
            let near = mistakes.iter().filter(|each| each.number.abs_diff(number) <= 12);
            let runs: Vec<_> = mistakes.iter().filter(|each| each.run.contains(&number)).collect();
            if mistakes.iter().any(|each| each.number == number) {
                prop_assert_eq!(near.count(), 1);
            } else if opinion.loss() > least {
                prop_assert!(near.count() > 0);
                prop_assert_eq!(runs.len(), usize::from(opinion.grade() >= Grade::Inaccuracy));
            }
            prop_assert!(runs.iter().all(|each| each.opinion.gap >= opinion.gap));
        }
    }

    #[test]
    fn a_reason_from_the_rules_names_both_moves_and_states_true_risks(
        ranks in prop::array::uniform16(1_u8..8), gap in 0..16_usize, is_reversed: bool,
    ) {
        let mut board = Board(ranks);
        board.0[gap] = 0;
        let mut slides: Vec<_> =
            Direction::ALL.into_iter().filter_map(|way| Classic.slide(&board, way)).collect();
        if is_reversed {
            slides.reverse();
        }
        let (best, rival) = (slides[0], slides[1]);
        let reason = reason_from_rules(&board, best.direction, rival.direction);
        prop_assert!(reason.starts_with(best.direction.title()), "{}", reason);
        prop_assert!(reason.contains(rival.direction.title()), "{}", reason);
        for moves in (2..=4).filter(|moves| reason.contains(&format!("losing within {moves} "))) {
            let risks = [best, rival].map(|slide| percent(1.0 - survival(&slide, moves)));
            let is_told = |risk| matches!(risk, 0 | 100) || reason.contains(&format!(" {risk}%"));
            prop_assert!(risks[0] < risks[1] && risks.into_iter().all(is_told), "{:?}: {}", risks, reason);
        }
    }
}
