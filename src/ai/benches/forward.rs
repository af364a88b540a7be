//! The speed of a neural network's forward pass, with SIMD and in plain loops: `cargo bench --bench
//! forward`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use test_support::built_in;
use tilesaver_ai::eval::network::Learnable;
use tilesaver_ai::eval::network::file::Loader;
use tilesaver_ai::eval::network::neural::{Activations, Kernel};
use tilesaver_ai::search::{Depth, Player, Playout};
use tilesaver_game::{Game, GameKind, Packed, Seed, Threes, ThreesTree, Tree};

/// The boards that depth 1 evaluates in one game, in order, each with its context.
fn boards(player: &Player) -> Vec<(Packed, u32)> {
    let (tree, mut thinker) = (ThreesTree::shared(), player.thinker());
    let (mut playout, mut boards) = (Playout::new(Game::new(&Threes, Seed(1), None)), Vec::new());
    while playout.follow(thinker.think(&playout.game.position, Depth::Fixed(1))).is_some() {
        for afterstate in tree.slides(tree.root(&playout.game.position, Packed::TOP_RANK)).0 {
            boards.extend(
                afterstate.landings().map(|board| (board, ThreesTree::context(afterstate))),
            );
        }
    }
    boards
}

fn time(bencher: Bencher, kernel: Kernel) {
    let loader = Loader::new(built_in(GameKind::Threes), GameKind::Threes);
    let network = loader.expect("it is shipped").finish();
    let neural = network.neural().expect("Threes has a neural network");
    let boards = boards(&Player::Learned(network.clone().into()));
    let mut activations = Activations::new(kernel);
    bencher.counter(ItemsCount::new(boards.len())).bench_local(|| {
        for &(board, context) in &boards {
            neural.forward(board, context, 0, &mut activations);
            black_box(&activations.outputs);
        }
    });
}

#[divan::bench(max_time = 1)]
fn plain(bencher: Bencher) {
    time(bencher, Kernel::PLAIN);
}

#[divan::bench(max_time = 1)]
fn simd(bencher: Bencher) {
    time(bencher, Kernel::for_play());
}

fn main() {
    divan::main();
}
