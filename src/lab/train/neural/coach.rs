//! The coach: in 2048, an n-tuple network that shapes a neural network's rewards, and finds it
//! positions to practise.
//!
//! The neural network looks only some hundred moves ahead, and by itself would let the big tiles
//! fall out of order. The n-tuple network predicts what that disorder costs thousands of moves
//! later.
//!
//! The coach plays scouting games. Such a game is greedy by the n-tuple network, and when it is
//! lost it goes back a few stretches and plays on, so it may be lost many times and gets further
//! than an ordinary game. Scouting gives positions to practise from, and also the baseline: the
//! mean n-tuple value of the boards at each sum of the tiles. A board's reward falls with how far
//! its value is below the baseline.

use std::sync::Arc;

use rand::RngExt;
use tilesaver_ai::eval::network::tuples::Tuples;
use tilesaver_ai::eval::network::{Stretch, USUAL_CEILING};
use tilesaver_game::{ClassicTree, GameKind, Packed, Seed};

use super::environment::{Environment, Transition};

/// The number of stretches that are practised. They end before the tile 65536, because a packed
/// board cannot hold that tile.
pub const STRETCHES: usize = 2 * Stretch::TO_32768;
/// A scouting game gives up after this many losses.
const MOST_LOSSES: usize = 200;
/// Each loss sends a scouting game back by up to this many stretches.
const FURTHEST_BACK: usize = 4;
/// The number of scouting games that measure the baseline.
const SAMPLED_GAMES: usize = 48;
/// The width of a bin of the baseline, which has one value for each such range of tile sums.
const BIN_WIDTH: usize = 32;
/// A board at the baseline gets a reward about this much under 1, so that a better board can earn
/// more.
pub const HEADROOM: f32 = 0.02;
/// The number of stretches that a game for the baseline enters. A game stops as it enters the last,
/// so this lets it play the whole of the first stretch after 32768.
const SAMPLED_STRETCHES: usize = Stretch::TO_32768 + 2;

/// An n-tuple network, with the baseline of its values.
pub struct Coach {
    tuples: Arc<Tuples>,
    /// The mean value in each bin of tile sums. It is 0 for a bin that no scouting game reached, or
    /// whose mean is not positive.
    baseline: Vec<f32>,
}

impl Coach {
    /// Makes a coach, and plays the scouting games that measure its baseline.
    pub fn new(tuples: Arc<Tuples>) -> Coach {
        let mut coach = Coach { tuples, baseline: Vec::new() };
        // The seed is fixed, so that a resumed run gives the same rewards.
        let (tree, game, random) = (ClassicTree::shared(), GameKind::Classic, Seed(0).random());
        let mut environment = Environment { tree, game, random };
        let mut totals = vec![(0.0, 0.0); (1 << 16) / BIN_WIDTH];
        for _ in 0..SAMPLED_GAMES {
            coach.scout(&mut environment, SAMPLED_STRETCHES, |board| {
                let (sum, count) = &mut totals[bin_index(renumbered(board))];
                (*sum, *count) = (*sum + coach.value(board), *count + 1.0);
            });
        }
        let mean = |&(sum, count): &(f32, f32)| if sum > 0.0 { sum / count } else { 0.0 };
        coach.baseline = totals.iter().map(mean).collect();
        coach
    }

    /// The shaped reward for reaching a board. It is 1 where there is no baseline, and otherwise
    /// falls as the board's n-tuple value falls short of the baseline. Even a value of 0 earns
    /// about a half, so the neural network still gains by surviving on a board that the coach
    /// thinks is lost.
    pub fn reward(&self, board: Packed) -> f32 {
        let board = renumbered(board);
        let shortfall = match self.baseline[bin_index(board)] {
            0.0 => 0.0,
            mean => 1.0 + HEADROOM - self.tuples.sum(board) as f32 / mean,
        };
        1.0 / (1.0 + shortfall.max(0.0))
    }

    /// Plays a scouting game until it has entered `stretches` stretches or has had [`MOST_LOSSES`]
    /// losses, and calls `visit` on each afterstate that it plays on from. Returns the transition
    /// by which the game entered each stretch.
    pub fn scout(
        &self,
        environment: &mut Environment<ClassicTree>,
        stretches: usize,
        mut visit: impl FnMut(Packed),
    ) -> Vec<Transition<Packed>> {
        let mut transition = environment.opening();
        let (mut entries, mut losses) = (vec![transition], 0);
        while entries.len() < stretches && losses < MOST_LOSSES {
            visit(transition.afterstate);
            transition = environment
                .play_greedily(transition, |afterstate| self.value(afterstate))
                .unwrap_or_else(|| {
                    let back = environment.random.random_range(1..=FURTHEST_BACK);
                    entries.truncate(entries.len().saturating_sub(back).max(1));
                    losses += 1;
                    entries[entries.len() - 1]
                });
            if Stretch::of(&transition.afterstate.unpacked()).0 >= entries.len() {
                entries.push(transition);
            }
        }
        entries
    }

    fn value(&self, board: Packed) -> f32 {
        self.tuples.sum(renumbered(board)) as f32
    }
}

/// The board as the search would show it to an n-tuple network: tiles above [`USUAL_CEILING`] are
/// renumbered downwards.
fn renumbered(board: Packed) -> Packed {
    match board.top_rank() > USUAL_CEILING {
        true => Packed::new(&board.unpacked().renumbered(USUAL_CEILING)),
        false => board,
    }
}

/// The index in the baseline for the sum of a renumbered board's tiles. Sums past the last bin
/// count as in it.
fn bin_index(board: Packed) -> usize {
    board.unpacked().sum_of_powers().min(u16::MAX.into()) as usize / BIN_WIDTH
}
