//! The coach: in 2048, an n-tuple network that shapes a neural network's rewards, and finds it
//! positions to practise.
//!
//! The neural network looks only some hundred moves ahead, and by itself would let the big tiles
//! fall out of order. The n-tuple network knows what that costs thousands of moves later.

use std::sync::Arc;

use rand::RngExt;
use tilesaver_ai::eval::network::tuples::Tuples;
use tilesaver_ai::eval::network::{Stretch, USUAL_CEILING};
use tilesaver_game::{ClassicTree, GameKind, Packed, Seed};

use super::environment::{Environment, Transition};

/// The number of stretches that are practised: all those before 65536, which a packed board cannot
/// hold.
pub const STRETCHES: usize = 2 * Stretch::TO_32768;
/// A scouting game gives up after this many losses.
const MOST_LOSSES: usize = 200;
/// Each loss sends a scouting game back by up to this many stretches.
const FURTHEST_BACK: usize = 4;
/// The coach's usual values are means over this many scouting games.
const SAMPLED_GAMES: usize = 48;
/// There is one usual value for each step of this size in the sum of the tiles.
const SUM_STEP: usize = 32;
/// A usual board's reward is about this much under 1, so that a better board can earn more.
const HEADROOM: f32 = 0.02;

/// An n-tuple network, with the values that it usually gives to the boards of its own games.
pub struct Coach {
    tuples: Arc<Tuples>,
    /// The usual value for each step of the sum of the tiles, or 0 where none is known.
    usual_values: Vec<f32>,
}

impl Coach {
    /// Plays the games that measure the usual values.
    pub fn new(tuples: Arc<Tuples>) -> Coach {
        let mut coach = Coach { tuples, usual_values: Vec::new() };
        // The seed is fixed, so that a resumed run gives the same rewards.
        let (tree, game, random) = (ClassicTree::shared(), GameKind::Classic, Seed(0).random());
        let mut environment = Environment { tree, game, random };
        let mut totals = vec![(0.0, 0.0); (1 << 16) / SUM_STEP];
        for _ in 0..SAMPLED_GAMES {
            coach.scout(&mut environment, Stretch::TO_32768 + 2, |board| {
                let (sum, count) = &mut totals[sum_step(as_known(board))];
                (*sum, *count) = (*sum + coach.value(board), *count + 1.0);
            });
        }
        let mean = |&(sum, count): &(f32, f32)| if sum > 0.0 { sum / count } else { 0.0 };
        coach.usual_values = totals.iter().map(mean).collect();
        coach
    }

    /// The shaped reward for reaching a board. It falls as the board's n-tuple value falls short of
    /// the usual one. It stays well above 0, so that a board that the coach gives up is still
    /// fought for.
    pub fn reward(&self, board: Packed) -> f32 {
        let known = as_known(board);
        let shortfall = match self.usual_values[sum_step(known)] {
            0.0 => 0.0,
            usual => 1.0 + HEADROOM - self.tuples.sum(known) as f32 / usual,
        };
        1.0 / (1.0 + shortfall.max(0.0))
    }

    /// Plays a scouting game: a greedy game by the n-tuple network that goes back after each loss.
    /// Calls `visit` on every afterstate. Returns where the game entered each stretch, for up to
    /// `stretches` of them.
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
        self.tuples.sum(as_known(board)) as f32
    }
}

/// The board as the search would show it to an n-tuple network, with its big tiles renumbered.
fn as_known(board: Packed) -> Packed {
    match board.top_rank() > USUAL_CEILING {
        true => Packed::new(&board.unpacked().renumbered(USUAL_CEILING)),
        false => board,
    }
}

fn sum_step(known: Packed) -> usize {
    known.unpacked().sum_of_powers().min(u16::MAX.into()) as usize / SUM_STEP
}
