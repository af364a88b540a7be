//! The speed of the search on fixed positions: `cargo bench`. Game 0 is 2048, and game 1 is Threes.

use divan::Bencher;
use divan::counter::ItemsCount;
use test_support::built_in;
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_ai::search::{Depth, Player, Playout, Thinker};
use tilesaver_game::{Game, GameKind, Position, Seed};

const POSITIONS: usize = 100;
const DEPTHS: [Depth; 4] = [Depth::Fixed(2), Depth::Fixed(3), Depth::Fixed(5), Depth::Auto];

/// Positions from the heuristic's games. They lie 50 moves apart, so that one search leaves little
/// in the transposition table for the next.
fn positions(game: GameKind) -> Vec<Position> {
    let mut thinker = Player::Heuristic(game).thinker();
    let mut positions = Vec::new();
    for seed in 0.. {
        let mut playout = Playout::new(Game::new(game.rules(), Seed(seed), None));
        while playout.follow(thinker.think(&playout.game.position, Depth::Fixed(3))).is_some() {
            if playout.game.moves.is_multiple_of(50) && !playout.game.is_over() {
                positions.push(playout.game.position);
            }
        }
        if positions.len() >= POSITIONS {
            break;
        }
    }
    positions[..POSITIONS].into()
}

/// Times the searches in slides a second, and checks that every run finds the same values.
fn time(bencher: Bencher, game: GameKind, thinker: &mut dyn Thinker, depth: Depth) {
    let positions = positions(game);
    let mut search_all = || {
        thinker.forget();
        positions.iter().map(|position| *thinker.think(position, depth)).collect::<Vec<_>>()
    };
    let expected = search_all();
    assert!(expected.iter().all(|thoughts| thoughts.best().is_some()));
    bencher
        .counter(ItemsCount::new(expected.iter().map(|thoughts| thoughts.slides).sum::<u64>()))
        .bench_local(|| assert_eq!(search_all(), expected));
}

#[divan::bench(consts = [0, 1], args = DEPTHS, max_time = 1)]
fn heuristic<const GAME: usize>(bencher: Bencher, depth: Depth) {
    let game = GameKind::ALL[GAME];
    time(bencher, game, &mut *Player::Heuristic(game).thinker(), depth);
}

#[divan::bench(consts = [0, 1], args = [Depth::Fixed(1), Depth::Fixed(2), Depth::Auto], max_time = 1)]
fn learned<const GAME: usize>(bencher: Bencher, depth: Depth) {
    let game = GameKind::ALL[GAME];
    let network = Loader::new(built_in(game), game).expect("it is shipped").finish();
    time(bencher, game, &mut *Player::Learned(network.into()).thinker(), depth);
}

fn main() {
    divan::main();
}
