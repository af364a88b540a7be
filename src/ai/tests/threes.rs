//! The players of Threes, and the games that they play.

use proptest::prelude::*;
use test_support::{boards, cases, learned, plain_threes as plain};
use tilesaver_ai::eval::{Evaluator, ThreesHeuristic};
use tilesaver_ai::search::{Depth, Player, Playout};
use tilesaver_game::notation::parse_board;
use tilesaver_game::{Board, Direction, Game, GameKind, Outlook, Position, Seed, Threes};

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
fn making_12288_ends_the_game_at_once() {
    let mut game = Game::new(&Threes, Seed(1), Some(board("ee00 0000 0000 0000")));
    game.play(Direction::Left).unwrap();
    assert!(game.is_over() && game.score >= 1_594_323);
    let mut thinker = Player::Heuristic(GameKind::Threes).thinker();
    assert_eq!(thinker.think(&game.position, Depth::Auto).best(), None);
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
fn the_search_free_player_heeds_the_preview() {
    let mut thinker = learned(GameKind::Threes).thinker();
    let crowded = board("a987 3456 1031 2230");
    let values = [1, 2, 3].map(|next| *thinker.think(&position(crowded, next), Depth::Fixed(1)));
    assert!(values[0] != values[1] && values[1] != values[2]);
}

/// The heuristic's value of a move, by the plain rules, with the preview and the deck of `outlook`.
fn expectimax(board: Board, direction: Direction, depth: u8, outlook: Outlook) -> Option<f64> {
    let (afterstate, entries) = plain::slide(board, direction)?;
    if depth == 1 {
        let lines = [Direction::Left, Direction::Up].map(|way| [0, 1, 2, 3].map(|at| way.line(at)));
        let values = lines.concat().into_iter().map(|line| line.map(|cell| afterstate.0[cell]));
        return Some(16.0 * values.map(plain::line_value).sum::<f64>());
    }
    let (mut sum, mut total) = (0.0, 0.0);
    for (&cell, rank) in entries.iter().flat_map(|cell| outlook.preview().map(move |r| (cell, r))) {
        let mut board = afterstate;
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
