//! The rules of Threes, and its players.

use std::collections::{BTreeMap, HashMap};

use proptest::prelude::*;
use test_support::plain_threes::{self as plain, Dealer};
use test_support::{boards, cases, direction, learned, moves, play, rows, show};
use tilesaver_ai::eval::{Evaluator, ThreesHeuristic};
use tilesaver_ai::search::{Depth, Player, Playout};
use tilesaver_game::notation::parse_board;
use tilesaver_game::{
    Board, Direction, Game, GameKind, Outlook, Packed, Position, Rules, Seed, Threes, ThreesTree,
    Tree, draw_weighted,
};
use tilesaver_show::{Event, Session};

use crate::cli::{assert_refused, json_of, words};

fn board(text: &str) -> Board {
    parse_board(text, &Threes).unwrap()
}

fn position(board: Board, next: u8) -> Position {
    Position { board, outlook: Outlook::showing(next..=next) }
}

fn preview(game: &Game) -> Vec<u8> {
    game.position.outlook.unwrap().preview().collect()
}

#[test]
fn slides_match_nneonneos_threes() {
    let all: Vec<_> = rows(include_str!("../data/threes-slides.tsv")).collect();
    assert_eq!(all.len(), 180);
    for case in all {
        let slide = Threes.slide(&board(case[0]), direction(case[1]));
        let slide = slide.map(|slide| (slide.after, slide.far_ends().collect::<Vec<_>>()));
        let cells = || case[3].split(' ').map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(slide, (case[2] != "blocked").then(|| (board(case[2]), cells())), "{case:?}");
    }
}

#[test]
fn making_12288_ends_the_game_at_once() {
    let mut game = Game::new(&Threes, Seed(1), Some(board("ee00 0000 0000 0000")));
    game.play(Direction::Left).unwrap();
    assert!(game.is_over() && game.score >= 1_594_323);
    let mut thinker = Player::Heuristic(GameKind::Threes).thinker();
    assert_eq!(thinker.think(&game.position, Depth::Auto).best(), None);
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
fn played_games_keep_to_the_deck_the_blocks_and_the_score() {
    let mut thinker = Player::Heuristic(GameKind::Threes).thinker();
    let mut whole_blocks = 0;
    for seed in 0..60 {
        let mut playout = Playout::new(Game::new(&Threes, Seed(seed), None));
        let mut cards: Vec<u8> = playout.game.board().0.into_iter().filter(|&r| r > 0).collect();
        assert_eq!(cards.len(), 9);
        let mut draws = Vec::new();
        loop {
            let (game, shown) = (playout.game, preview(&playout.game));
            assert_eq!(game.score, plain::score(game.board()));
            draws.push((shown[0] > 3, game.board().top_rank()));
            cards.extend(shown.iter().filter(|&&rank| rank <= 3));
            let thoughts = thinker.think(&game.position, Depth::Fixed(2));
            let Some(turn) = playout.follow(thoughts) else { break };
            let (_, entries) = plain::slide(*game.board(), turn.slide.direction).unwrap();
            assert!(shown.contains(&turn.spawn.rank) && entries.contains(&turn.spawn.cell));
        }
        for deck in cards.chunks_exact_mut(12) {
            deck.sort();
            assert_eq!(deck, [1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]);
        }
        assert!(draws.iter().take(22).all(|(is_bonus, _)| !is_bonus));
        for block in draws[22.min(draws.len())..].chunks_exact(21) {
            let bonuses = block.iter().filter(|(is_bonus, _)| *is_bonus).count();
            assert!(bonuses == 1 || bonuses == 0 && block[0].1 < 7);
            whole_blocks += 1;
        }
    }
    assert!(whole_blocks > 200);
}

/// A watcher who counts the previews that were shown gets the same values as the player did, so the
/// player's position holds nothing of the deck's order or of where a bonus will come.
#[test]
fn the_choice_cannot_depend_on_anything_hidden() {
    for player in [Player::Heuristic(GameKind::Threes), learned(GameKind::Threes)] {
        let (mut thinker, mut bonuses) = (player.thinker(), 0);
        for seed in 0..4 {
            let mut game = Game::new(&Threes, Seed(seed), Some(board("a987 0012 0003 0000")));
            let mut counted = Outlook::fresh(22);
            while !game.is_over() && game.moves < 150 {
                let shown = preview(&game);
                let mut draws = counted.draws(game.board().top_rank()).map(|(outlook, _)| outlook);
                counted =
                    draws.find(|outlook| outlook.preview().eq(shown.iter().copied())).unwrap();
                bonuses += u32::from(shown[0] > 3);
                let seen = Position { board: *game.board(), outlook: Some(counted) };
                let thoughts = *thinker.think(&game.position, Depth::Fixed(2));
                assert_eq!(*thinker.think(&seen, Depth::Fixed(2)), thoughts);
                game.play(thoughts.best().unwrap());
            }
        }
        assert!(bonuses > 5);
    }
}

#[test]
fn a_version_1_save_opens_whole() {
    let session = Session::from_save(include_str!("../data/save-v1-threes.txt"), &Threes).unwrap();
    let fields: Vec<_> = include_str!("../data/save-v1-threes.txt").split(' ').collect();
    let timeline = format!("{},8,0,0,0,0// ai", fields[6]);
    let expected = [&fields[2..7], &[&timeline], &fields[7..fields.len() - 1]].concat();
    assert!(session.to_save().starts_with(&format!("tilesaver-save 2 {} ", expected.join(" "))));
    assert!(session.tally.games > 0 && session.game.position.outlook.is_some());
}

#[test]
fn the_search_free_player_heeds_the_preview() {
    let mut thinker = learned(GameKind::Threes).thinker();
    let crowded = board("a987 3456 1031 2230");
    let values = [1, 2, 3].map(|next| *thinker.think(&position(crowded, next), Depth::Fixed(1)));
    assert!(values[0] != values[1] && values[1] != values[2]);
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

#[test]
fn the_show_wins_at_3072_and_resumes_with_its_deck() {
    let mut first = show("game=threes&speed=60&seed=win&board=cc00 1200 0000 0030");
    let events = play(&mut first, 1.0, 60.0);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Win(_))).count(), 1);
    let mut second = show("game=threes&speed=60");
    second.resume(Session::from_save(&first.session().to_save(), &Threes).unwrap());
    let [first, second] = [first, second].map(|mut show| moves(&play(&mut show, 20.0, 20.0)));
    assert_eq!(first[..200], second[..200]);
}

#[test]
fn hint_takes_the_preview_and_lists_the_entry_cells() {
    let line = "hint 3,0,0,1/1,2,3,0/2,12,0,0/0,0,0,0 --game threes";
    let hint = |next: &str| json_of(&[words(line), vec!["--next", next]].concat());
    assert_eq!(json_of(&words(line))["moves"]["left"]["entry_cells"], serde_json::json!([3, 7]));
    assert_eq!(hint("2")["moves"]["left"]["gain"], 3);
    assert_ne!(hint("1"), hint("2"));
    assert_eq!(hint("6,12,24"), hint("{24, 12, 6}"));
    assert_refused(&words(&format!("{line} --next 4")), "not a tile in threes");
    assert_refused(&words(&format!("{line} --next 3,6")), "a preview is");
    assert_refused(&words("hint 1000000000000000 --next 2"), "no preview");
}

/// The heuristic's value of a slide, from the plain rules. The preview and the deck are given.
fn expectimax(board: Board, direction: Direction, depth: u8, outlook: Outlook) -> Option<f64> {
    let (slid, entries) = plain::slide(board, direction)?;
    if depth == 1 {
        let lines = [Direction::Left, Direction::Up].map(|way| [0, 1, 2, 3].map(|at| way.line(at)));
        let values = lines.concat().into_iter().map(|line| line.map(|cell| slid.0[cell]));
        return Some(16.0 * values.map(plain::line_value).sum::<f64>());
    }
    let (mut sum, mut total) = (0.0, 0.0);
    for (&cell, rank) in entries.iter().flat_map(|cell| outlook.preview().map(move |r| (cell, r))) {
        let mut board = slid;
        board.0[cell] = rank;
        for (next, weight) in outlook.draws(board.top_rank()) {
            let replies = Direction::ALL.map(|reply| expectimax(board, reply, depth - 1, next));
            let dead = ThreesHeuristic::shared().dead().into();
            sum += f64::from(weight) * replies.into_iter().flatten().fold(dead, f64::max);
            total += f64::from(weight);
        }
    }
    Some(sum / total)
}

proptest! {
    #![proptest_config(cases(30))]

    #[test]
    fn shallow_searches_are_exact(board in boards(10), next in 1..=3_u8, depth in 1..=3_u8) {
        let position = position(board, next);
        let mut thinker = Player::Heuristic(GameKind::Threes).thinker();
        let thoughts = thinker.think(&position, Depth::Fixed(depth));
        for direction in Direction::ALL {
            let expected = expectimax(board, direction, depth, position.outlook.unwrap());
            prop_assert_eq!(thoughts.value(direction).is_some(), expected.is_some());
            let error = f64::from(thoughts.value(direction).unwrap_or(0)) - expected.unwrap_or(0.0);
            prop_assert!(error.abs() <= 2.0, "{direction:?} is off by {error}");
        }
    }
}

proptest! {
    #![proptest_config(cases(10_000))]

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
