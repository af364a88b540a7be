//! The rules of Threes.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;
use test_support::plain_threes::{self as plain, Dealer};
use test_support::{boards, direction, rows};
use tilesaver_game::notation::parse_board;
use tilesaver_game::{
    Board, Direction, Outlook, Packed, Position, Rules, Seed, Threes, ThreesTree, Tree,
    draw_weighted,
};

use crate::many_cases;

fn board(text: &str) -> Board {
    parse_board(text, &Threes).unwrap()
}

fn position(board: Board, next: u8) -> Position {
    Position { board, outlook: Outlook::showing(next..=next) }
}

#[test]
fn slides_match_nneonneos_threes() {
    let all: Vec<_> = rows(include_str!("../../../tests/data/threes-slides.tsv")).collect();
    assert_eq!(all.len(), 180);
    for case in all {
        let slide = Threes.slide(&board(case[0]), direction(case[1]));
        let slide = slide.map(|slide| (slide.after, slide.far_ends().collect::<Vec<_>>()));
        let cells = || case[3].split(' ').map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(slide, (case[2] != "blocked").then(|| (board(case[2]), cells())), "{case:?}");
    }
}

/// The highest tile passes 48 in the middle of the second block, so some slots are lost.
#[test]
fn previews_are_distributed_as_with_a_hidden_deck_and_bonus_slot() {
    const RUNS: u64 = 12_000;
    let top_rank = |draw: usize| (4 + draw / 11).min(11) as u8;
    let mut counts: BTreeMap<_, [f64; 2]> = BTreeMap::new();
    for seed in (0..RUNS).map(Seed) {
        let (mut dealer, mut random) = (Dealer::new(seed.child(1).random()), seed.random());
        let mut outlook = Threes.opening(None, &mut random).outlook.unwrap();
        let mut earlier = [vec![], vec![]];
        for draw in 0..90 {
            let previews = [outlook.preview().collect(), dealer.draw(top_rank(draw))];
            for (side, preview) in previews.into_iter().enumerate() {
                let before = std::mem::replace(&mut earlier[side], preview.clone());
                counts.entry((draw, before, preview)).or_default()[side] += 1.0;
            }
            let draws = outlook.draws(top_rank(draw + 1));
            assert_eq!(draws.map(|(_, weight)| weight).sum::<u32>(), draws.total_weight());
            outlook = draw_weighted(draws, draws.total_weight(), &mut random);
        }
    }
    for (case, [ours, plain]) in counts {
        assert!((ours - plain).abs() <= 4.5 * (ours + plain).sqrt(), "{case:?}: {ours} {plain}");
    }
}

#[test]
fn cache_keys_tell_all_nodes_of_a_board_apart() {
    let mut outlooks = HashMap::new();
    let mut pending = vec![Outlook::fresh(21)];
    while let Some(outlook) = pending.pop() {
        for (next, _) in [5, 7, 8, 14].into_iter().flat_map(|top| outlook.draws(top)) {
            assert!(next.index() < 1 << 19 && Outlook::from_digits(next.digits()) == Some(next));
            match outlooks.insert(next.index(), next) {
                Some(earlier) => assert_eq!(earlier, next),
                None => pending.push(next),
            }
        }
    }
    assert!(outlooks.len() > 50_000);
}

proptest! {
    #![proptest_config(many_cases())]

    #[test]
    fn both_kinds_of_slide_match_the_plain_rule(board in boards(14)) {
        let tree = ThreesTree::shared();
        let (nodes, legal) = tree.slides(tree.root(&position(board, 2), Packed::TOP_RANK));
        prop_assert_eq!(Packed::new(&board).top_rank(), board.top_rank());
        for (index, direction) in Direction::ALL.into_iter().enumerate() {
            let (expected, slide) = (plain::slide(board, direction), Threes.slide(&board, direction));
            prop_assert_eq!(&slide.map(|slide| (slide.after, slide.far_ends().collect())), &expected);
            prop_assert!(slide.is_none_or(|slide| plain::score(&board) + slide.gain == plain::score(&slide.after)));
            let node = nodes[index];
            let cells = node.landings().map(|landed| (landed.0 ^ node.board.0).ilog2() as usize / 4);
            prop_assert_eq!((legal >> index & 1 == 1).then(|| (node.board.unpacked(), cells.collect())), expected);
        }
    }
}
