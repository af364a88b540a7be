//! The games that the neural part learns from. Each move is greedy, and teaches the outputs of the
//! board before it what every direction was worth one move later.

use std::sync::Arc;

use rand::RngExt;
use rayon::prelude::*;
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::Learnable;
use tilesaver_ai::eval::network::neural::{
    Activations, Chance, Kernel, Neural, OUTPUTS, SURE, sigmoid,
};
use tilesaver_game::{ClassicTree, GameKind, Seed, ThreesTree};

use super::coach::Coach;
use super::environment::{Curriculum, Environment, Transition, best_of};
use super::minibatch::{GROUP_SIZE, Minibatch};
use super::tight_stretches::TightStretches;
use super::whole_games::WholeGames;

/// A reply is mostly passed over when its output trails the best one's by about this much in log-odds.
const PRUNING_MARGIN: f32 = 0.12;
/// But at this share of the moves every reply is tried, so that a wrong output gets corrected.
const THOROUGH_SHARE: f32 = 0.25;
/// A reply's error counts half when it is this much worse than the best. How bad a blunder is
/// matters little, and the network's room is better spent on close calls.
const HALVING_REGRET: f32 = 1.0 / 30.0;

pub trait Group: Send {
    /// Plays one move in each game.
    fn play(&mut self, network: &Network, minibatch: &mut Minibatch);
}

pub fn groups(
    network: &Network,
    coach: Option<&Arc<Coach>>,
    count: usize,
    seed: Seed,
) -> Vec<Box<dyn Group>> {
    let group = |index: usize| -> Box<dyn Group> {
        let (game, random) = (network.game, seed.child(index as u64).random());
        if game == GameKind::Threes {
            return whole_games(Environment { tree: ThreesTree::shared(), game, random }, network);
        }
        let tree = ClassicTree::shared();
        let environment = Environment { tree, game, random };
        let Some(coach) = coach else { return whole_games(environment, network) };
        Box::new(Games { tree, curriculum: TightStretches::new(environment, coach.clone()) })
    };
    (0..count).into_par_iter().map(group).collect()
}

fn whole_games<T>(environment: Environment<T>, network: &Network) -> Box<dyn Group>
where
    T: Learnable<Node: Send> + Send,
{
    let (tree, mut learner) = (environment.tree, Learner::new(network));
    Box::new(Games {
        tree,
        curriculum: WholeGames::new(environment, |afterstate| learner.chance::<T>(afterstate)),
    })
}

struct Learner<'a> {
    network: &'a Network,
    neural: &'a Neural,
    activations: Activations,
}

impl Learner<'_> {
    fn new(network: &Network) -> Learner<'_> {
        let neural = network.neural.as_ref().expect("a run starts by adding one");
        Learner { network, neural, activations: Activations::new(Kernel::widest()) }
    }

    /// The chance of going on after a slide.
    #[inline(always)]
    fn chance<T: Learnable>(&mut self, afterstate: T::Node) -> f32 {
        let (mut sum, mut count) = (0.0, 0.0);
        for board in T::boards_after(afterstate) {
            let prior = self.network.prior(board);
            let input =
                self.neural.forward(board, T::context(afterstate), prior, &mut self.activations);
            sum += share(T::chance(afterstate, &input, &self.activations.outputs));
            count += 1.0;
        }
        sum / count
    }
}

fn share(chance: Chance) -> f32 {
    chance as f32 / SURE as f32
}

struct Games<T, C> {
    tree: T,
    curriculum: C,
}

impl<T: Learnable + Send, C: Curriculum<T>> Group for Games<T, C> {
    fn play(&mut self, network: &Network, minibatch: &mut Minibatch) {
        let mut learner = Learner::new(network);
        let one_move = 1.0 / f32::from(learner.neural.horizon);
        for index in 0..GROUP_SIZE {
            let Transition { afterstate, outcome } = self.curriculum.transition(index);
            let board = T::board_between(afterstate, outcome);
            let prior = network.prior(board);
            let input = learner.neural.forward(
                board,
                T::context(afterstate),
                prior,
                &mut learner.activations,
            );
            minibatch.note_board(index, &input.features, prior, &learner.activations);

            let (options, legal) = self.tree.slides(outcome);
            let outputs = learner.activations.outputs;
            let estimate = |output: usize| share(sigmoid(outputs[output]));
            let reply_output = |direction| {
                T::first_reply_output(outcome)
                    .map(|first| first + input.symmetry.direction(direction))
            };
            let estimates: [_; 4] = std::array::from_fn(|direction| {
                (legal >> direction & 1 == 1).then(|| reply_output(direction).map_or(1.0, estimate))
            });
            let best_estimate = estimates[best_of(estimates)].unwrap_or(0.0);
            let pruning_threshold = match self.curriculum.random().random::<f32>() < THOROUGH_SHARE
            {
                true => 0.0,
                false => best_estimate - PRUNING_MARGIN * best_estimate * (1.0 - best_estimate),
            };
            let reward = one_move * self.curriculum.reward(board);
            let targets = std::array::from_fn(|direction| {
                (estimates[direction]? >= pruning_threshold)
                    .then(|| reward + (1.0 - one_move) * learner.chance::<T>(options[direction]))
            });
            let best = best_of(targets);
            let best_target = targets[best].expect("the best estimate is always tried");

            let mut errors = [0.0; OUTPUTS];
            let output = T::output(afterstate, outcome, input.symmetry);
            errors[output] = estimate(output) - best_target;
            for (direction, target) in targets.into_iter().enumerate() {
                if let (Some(output), Some(target)) = (reply_output(direction), target) {
                    let regret = best_target - target;
                    errors[output] = (estimate(output) - target) / (1.0 + regret / HALVING_REGRET);
                }
            }
            minibatch.note_errors(index, &errors);
            self.curriculum.follow(index, options[best]);
        }
    }
}
