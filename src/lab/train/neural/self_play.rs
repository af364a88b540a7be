//! The games that a neural network learns from, and the errors of its outputs in them.
//!
//! Every move is greedy. A reply is a move that can be played once the next tile has come. The
//! network's outputs for a board predict the value of the replies to each tile that can come next.
//! Once a tile has come, the network values those replies directly, and the results are the
//! one-step Q-learning targets for the outputs.

use std::sync::Arc;

use rand::RngExt;
use rayon::prelude::*;
use tilesaver_ai::eval::network::Learnable;
use tilesaver_ai::eval::network::neural::{
    Activations, Chance, Kernel, Neural, OUTPUTS, SURE, sigmoid,
};
use tilesaver_game::{ClassicTree, GameKind, Seed, ThreesTree};

use super::block_stretches::BlockStretches;
use super::coach::Coach;
use super::companion::Companion;
use super::environment::{Curriculum, Environment, Transition, best_of};
use super::minibatch::Minibatch;
use super::schedule::GROUP_SIZE;
use super::tight_stretches::TightStretches;
use super::whole_games::WholeGames;

/// A reply is not evaluated if its output trails the best one's by about this much in log-odds.
const PRUNING_MARGIN: f32 = 0.12;
/// At this share of the moves no reply is pruned, so that an output that is too low gets corrected.
const UNPRUNED_SHARE: f32 = 0.25;
/// A reply's error counts half when the reply is this much worse than the best. How bad a blunder
/// is matters little, and the network's capacity is better spent on replies that are nearly equal.
const HALVING_REGRET: f32 = 1.0 / 30.0;

/// [`GROUP_SIZE`] games that one thread plays side by side.
pub trait Group: Send {
    /// Plays one move in each game, and records the network's errors in `minibatch`.
    fn play(&mut self, learner: Learner, minibatch: &mut Minibatch);
}

/// Starts `count` groups. With a coach they practise the tight stretches of 2048, and without one
/// they play whole games.
pub fn groups(
    learner: Learner,
    coach: Option<&Arc<Coach>>,
    count: usize,
    seed: Seed,
) -> Vec<Box<dyn Group>> {
    let group = |index: usize| -> Box<dyn Group> {
        let (game, random) = (learner.neural.game, seed.child(index as u64).random());
        if game == GameKind::Threes {
            return whole_games(Environment { tree: ThreesTree::shared(), game, random }, learner);
        }
        let tree = ClassicTree::shared();
        let environment = Environment { tree, game, random };
        if let Companion::Block(_) = learner.companion {
            return Box::new(Games { tree, curriculum: BlockStretches::new(environment) });
        }
        let Some(coach) = coach else { return whole_games(environment, learner) };
        Box::new(Games { tree, curriculum: TightStretches::new(environment, coach.clone()) })
    };
    (0..count).into_par_iter().map(group).collect()
}

fn whole_games<T>(environment: Environment<T>, learner: Learner) -> Box<dyn Group>
where
    T: Learnable<Node: Send> + Send,
{
    let (tree, activations) = (environment.tree, &mut Activations::new(Kernel::widest()));
    let evaluate = |afterstate| learner.chance::<T>(afterstate, activations);
    Box::new(Games { tree, curriculum: WholeGames::new(environment, evaluate) })
}

/// The network in training, as it stands during one step.
#[derive(Clone, Copy)]
pub struct Learner<'a> {
    pub neural: &'a Neural,
    pub companion: &'a Companion,
}

impl Learner<'_> {
    /// The network's chance, from 0 to 1, that the game goes on from an afterstate.
    #[inline(always)]
    fn chance<T: Learnable>(self, afterstate: T::Node, activations: &mut Activations) -> f32 {
        let (mut sum, mut count) = (0.0, 0.0);
        for board in T::boards_after(afterstate) {
            let prior = self.companion.prior(board);
            let input = self.neural.forward(board, T::context(afterstate), prior, activations);
            sum += share(T::chance(afterstate, &input, &activations.outputs));
            count += 1.0;
        }
        sum / count
    }
}

fn share(chance: Chance) -> f32 {
    chance as f32 / SURE as f32
}

/// A group of games. It is generic in the game tree and the curriculum, so that its inner loop
/// makes no dynamic calls.
struct Games<T, C> {
    tree: T,
    curriculum: C,
}

impl<T: Learnable + Send, C: Curriculum<T>> Group for Games<T, C> {
    fn play(&mut self, learner: Learner, minibatch: &mut Minibatch) {
        let activations = &mut Activations::new(Kernel::widest());
        let one_move = 1.0 / f32::from(learner.neural.horizon);
        for index in 0..GROUP_SIZE {
            // The forward pass whose outputs are to be corrected.
            let Transition { afterstate, outcome } = self.curriculum.transition(index);
            let board = T::board_between(afterstate, outcome);
            let prior = learner.companion.prior(board);
            let input = learner.neural.forward(board, T::context(afterstate), prior, activations);
            minibatch.record_forward_pass(index, &input.features, prior, activations);

            // What the outputs say of each reply. Where the network has no output for a reply, the
            // estimate is 1, so none is pruned.
            let (options, legal) = self.tree.slides(outcome);
            let outputs = activations.outputs;
            let estimate = |output: usize| share(sigmoid(outputs[output]));
            let reply_output = |direction| {
                Some(T::first_reply_output(outcome)? + input.symmetry.direction(direction))
            };
            let estimates: [_; 4] = std::array::from_fn(|direction| {
                (legal >> direction & 1 == 1).then(|| reply_output(direction).map_or(1.0, estimate))
            });
            let best_estimate = estimates[best_of(estimates)].unwrap_or(0.0);
            let threshold = match self.curriculum.random().random::<f32>() < UNPRUNED_SHARE {
                true => 0.0,
                false => best_estimate - PRUNING_MARGIN * best_estimate * (1.0 - best_estimate),
            };

            // A reply's target is this move's reward plus the discounted value of its afterstate.
            let reward = one_move * self.curriculum.reward(board);
            let targets = std::array::from_fn(|direction| {
                (estimates[direction]? >= threshold).then(|| {
                    reward + (1.0 - one_move) * learner.chance::<T>(options[direction], activations)
                })
            });
            let best = best_of(targets);
            let best_target = targets[best].expect("the best estimate is never pruned");

            // Each error is the gradient of the cross-entropy loss at one output.
            let mut errors = [0.0; OUTPUTS];
            let output = T::output(afterstate, outcome, input.symmetry);
            errors[output] = estimate(output) - best_target;
            for (direction, target) in targets.into_iter().enumerate() {
                if let (Some(output), Some(target)) = (reply_output(direction), target) {
                    let regret = best_target - target;
                    errors[output] = (estimate(output) - target) / (1.0 + regret / HALVING_REGRET);
                }
            }
            minibatch.record_errors(index, &errors);
            self.curriculum.follow(index, options[best]);
        }
    }
}
