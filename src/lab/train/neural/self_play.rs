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
use super::dealer::{Curriculum, Dealer, Place, best_of};
use super::lessons::{GROUP_SIZE, Lessons};
use super::tight_stretches::TightStretches;
use super::whole_games::WholeGames;

/// A reply is mostly passed over when its output trails the best one's by about this much in log-odds.
const HOPELESS_GAP: f32 = 0.12;
/// But at this share of the moves every reply is tried, so that a wrong output gets corrected.
const THOROUGH_SHARE: f32 = 0.25;
/// A reply's error counts half when it is this much worse than the best. How bad a blunder is
/// matters little, and the network's room is better spent on close calls.
const HALVING_REGRET: f32 = 1.0 / 30.0;

pub trait Group: Send {
    /// Plays one move in each game.
    fn play(&mut self, network: &Network, lessons: &mut Lessons);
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
            return whole_games(Dealer { tree: ThreesTree::shared(), game, random }, network);
        }
        let tree = ClassicTree::shared();
        let dealer = Dealer { tree, game, random };
        let Some(coach) = coach else { return whole_games(dealer, network) };
        Box::new(Games { tree, curriculum: TightStretches::new(dealer, coach.clone()) })
    };
    (0..count).into_par_iter().map(group).collect()
}

fn whole_games<T>(dealer: Dealer<T>, network: &Network) -> Box<dyn Group>
where
    T: Learnable<Node: Send> + Send,
{
    let (tree, mut pupil) = (dealer.tree, Pupil::new(network));
    Box::new(Games { tree, curriculum: WholeGames::new(dealer, |slid| pupil.chance::<T>(slid)) })
}

struct Pupil<'a> {
    network: &'a Network,
    neural: &'a Neural,
    activations: Activations,
}

impl Pupil<'_> {
    fn new(network: &Network) -> Pupil<'_> {
        let neural = network.neural.as_ref().expect("a run starts by adding one");
        Pupil { network, neural, activations: Activations::new(Kernel::widest()) }
    }

    /// The chance of going on after a slide.
    #[inline(always)]
    fn chance<T: Learnable>(&mut self, slid: T::Node) -> f32 {
        let (mut sum, mut count) = (0.0, 0.0);
        for board in T::boards_after(slid) {
            let prior = self.network.prior(board);
            let sight = self.neural.look(board, T::context(slid), prior, &mut self.activations);
            sum += share(T::chance(slid, &sight, &self.activations.outputs));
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
    fn play(&mut self, network: &Network, lessons: &mut Lessons) {
        let mut pupil = Pupil::new(network);
        let one_move = 1.0 / f32::from(pupil.neural.horizon);
        for index in 0..GROUP_SIZE {
            let Place { slid, dealt } = self.curriculum.place(index);
            let board = T::board_between(slid, dealt);
            let prior = network.prior(board);
            let sight = pupil.neural.look(board, T::context(slid), prior, &mut pupil.activations);
            lessons.note_board(index, &sight.inputs, prior, &pupil.activations);

            let (options, legal) = self.tree.slides(dealt);
            let outputs = pupil.activations.outputs;
            let guess = |output: usize| share(sigmoid(outputs[output]));
            let reply_output = |direction| {
                T::first_reply_output(dealt)
                    .map(|first| first + sight.symmetry.direction(direction))
            };
            let guesses: [_; 4] = std::array::from_fn(|direction| {
                (legal >> direction & 1 == 1).then(|| reply_output(direction).map_or(1.0, guess))
            });
            let best_guess = guesses[best_of(guesses)].unwrap_or(0.0);
            let least_hopeful = match self.curriculum.random().random::<f32>() < THOROUGH_SHARE {
                true => 0.0,
                false => best_guess - HOPELESS_GAP * best_guess * (1.0 - best_guess),
            };
            let reward = one_move * self.curriculum.reward(board);
            let targets = std::array::from_fn(|direction| {
                (guesses[direction]? >= least_hopeful)
                    .then(|| reward + (1.0 - one_move) * pupil.chance::<T>(options[direction]))
            });
            let best = best_of(targets);
            let best_target = targets[best].expect("the best guess is always tried");

            let mut errors = [0.0; OUTPUTS];
            let output = T::output(slid, dealt, sight.symmetry);
            errors[output] = guess(output) - best_target;
            for (direction, target) in targets.into_iter().enumerate() {
                if let (Some(output), Some(target)) = (reply_output(direction), target) {
                    let regret = best_target - target;
                    errors[output] = (guess(output) - target) / (1.0 + regret / HALVING_REGRET);
                }
            }
            lessons.note_errors(index, &errors);
            self.curriculum.follow(index, options[best]);
        }
    }
}
