//! The rules of 2048.

use proptest::prelude::*;
use test_support::plain;
use test_support::{board, boards, direction, rows};
use tilesaver_game::{Board, Classic, ClassicTree, Direction, Game, Packed, Rules, Seed, Tree};

use crate::many_cases;

#[test]
fn slides_match_the_original_game() {
    let all: Vec<_> = rows(include_str!("../../../tests/data/2048-slides.tsv")).collect();
    assert_eq!(all.len(), 224);
    for case in all {
        let (before, direction) = (board(case[0]), direction(case[1]));
        let (after, gain) = Classic
            .slide(&before, direction)
            .map_or((before, 0), |slide| (slide.after, slide.gain));
        let expected = if case[2] == "blocked" { before } else { board(case[2]) };
        assert_eq!((after, gain), (expected, case[3].parse().unwrap_or(0)), "{case:?}");
        if after.top_rank() <= Packed::TOP_RANK {
            let (slid, _) = ClassicTree::shared().slides(Packed::new(&before));
            assert_eq!(slid[direction as usize].unpacked(), after, "{case:?}");
        }
    }
}

#[test]
fn the_tables_match_the_plain_rule_on_every_row() {
    for row in 0..=u16::MAX {
        let [a, b, c, d] = [0, 4, 8, 12].map(|shift| (row >> shift) as u8 & 15);
        let left = plain::slide_left([a, b, c, d]).0;
        let mut right = plain::slide_left([d, c, b, a]).0;
        right.reverse();
        assert_eq!(ClassicTree::shared().slid_row(row), [left, right].map(Packed::row_of));
    }
}

#[test]
fn two_65536s_make_131072() {
    let slide = Classic.slide(&board("gg00 0000 0000 0000"), Direction::Right).unwrap();
    assert_eq!((Classic.tile_values(&slide.after)[3], slide.gain), (131_072, 131_072));
}

#[test]
fn new_tiles_are_one_in_ten_a_four_and_evenly_placed() {
    let (mut fours, mut by_cell) = (0, [0; 16]);
    for seed in 0..30_000 {
        let mut game = Game::new(&Classic, Seed(seed), Some(board("0100 0000 0000 0000")));
        let spawn = game.play(Direction::Left).unwrap().spawn;
        fours += i32::from(spawn.rank == 2);
        by_cell[spawn.cell] += 1;
    }
    assert!((2800..3200).contains(&fours), "{fours}");
    assert_eq!(by_cell[0], 0);
    assert!(by_cell[1..].iter().all(|count| (1830..2170).contains(count)), "{by_cell:?}");
}

proptest! {
    #![proptest_config(many_cases())]

    #[test]
    fn slides_match_the_plain_rule(board in boards(17)) {
        for direction in Direction::ALL {
            let slide = Classic.slide(&board, direction).map(|slide| (slide.after, slide.gain));
            prop_assert_eq!(slide, plain::slide(board, direction));
        }
    }

    #[test]
    fn packed_slides_match_the_plain_rule(board in boards(14)) {
        let (slid, legal) = ClassicTree::shared().slides(Packed::new(&board));
        for (index, direction) in Direction::ALL.into_iter().enumerate() {
            let after = (legal >> index & 1 == 1).then(|| slid[index].unpacked());
            prop_assert_eq!(after, plain::slide(board, direction).map(|(after, _)| after));
        }
    }

    #[test]
    fn every_tile_goes_where_the_slide_says(board in boards(17), index in 0..4_usize) {
        let Some(slide) = Classic.slide(&board, Direction::ALL[index]) else { return Ok(()) };
        let (mut sums, mut arrivals) = ([0; 16], [0; 16]);
        for (cell, value) in Classic.tile_values(&board).into_iter().enumerate() {
            sums[usize::from(slide.destinations[cell])] += value;
            arrivals[usize::from(slide.destinations[cell])] += u32::from(value > 0);
        }
        prop_assert_eq!(sums, Classic.tile_values(&slide.after));
        prop_assert_eq!(arrivals.map(|count| count == 2), slide.merged);
    }

    #[test]
    fn renumbering_keeps_the_order_of_tiles(board in boards(17)) {
        let Board(small) = board.renumbered(15);
        prop_assert!(small.iter().all(|&rank| rank <= 15) || board.ranks_present().count_ones() == 16);
        for (a, b) in (0..16).flat_map(|a| (0..16).map(move |b| (a, b))) {
            prop_assert_eq!(small[a].cmp(&small[b]), board.0[a].cmp(&board.0[b]));
            prop_assert_eq!(small[a] == 0, board.0[a] == 0);
        }
    }

    #[test]
    fn a_game_opens_with_two_small_tiles(seed: u64) {
        let game = Game::new(&Classic, Seed(seed), None);
        prop_assert_eq!(game.board().empty_cells().count(), 14);
        prop_assert!(game.board().top_rank() <= 2);
    }
}
