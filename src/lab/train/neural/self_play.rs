//! The games that the neural part learns from. Each move is greedy, and teaches the outputs of the
//! board before it what every direction was worth one move later.

use rand::RngExt;
use rayon::prelude::*;

use super::dealer::{Dealer, Game, Place};
use super::lessons::{GROUP_SIZE, Lessons};
use crate::eval::Network;
use crate::eval::network::Learnable;
use crate::eval::network::neural::{Activations, Chance, Kernel, Neural, OUTPUTS, SURE, sigmoid};
use crate::game::{ClassicTree, GameKind, Random, Seed, ThreesTree};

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

/// Their games are at every stage that the network reaches, as if it had been playing for long.
pub fn groups(network: &Network, count: usize, seed: Seed) -> Vec<Box<dyn Group>> {
    let group = |index: usize| -> Box<dyn Group> {
        let random = seed.child(index as u64).random();
        match network.game {
            GameKind::Classic => Box::new(Games::new(ClassicTree::shared(), network, random)),
            GameKind::Threes => Box::new(Games::new(ThreesTree::shared(), network, random)),
        }
    };
    (0..count).into_par_iter().map(group).collect()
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
            let tuple_sum = self.network.tuple_sum(board);
            let sight = self.neural.look(board, T::context(slid), tuple_sum, &mut self.activations);
            sum += share(T::chance(slid, &sight, &self.activations.outputs));
            count += 1.0;
        }
        sum / count
    }
}

fn share(chance: Chance) -> f32 {
    chance as f32 / SURE as f32
}

/// The direction with the highest chance, of at least one that has any.
fn best_of(chances: [Option<f32>; 4]) -> usize {
    (1..4).fold(
        0,
        |best, direction| if chances[direction] > chances[best] { direction } else { best },
    )
}

struct Games<T: Learnable> {
    dealer: Dealer<T>,
    games: Vec<Game<T::Node>>,
}

impl<T: Learnable> Games<T> {
    /// Plays one whole game, and starts each of the group's somewhere along it.
    fn new(tree: T, network: &Network, random: Random) -> Games<T> {
        let (mut dealer, mut pupil) =
            (Dealer { tree, game: network.game, random }, Pupil::new(network));
        let mut scout = dealer.new_game();
        loop {
            let (options, legal) = tree.slides(scout.place.dealt);
            let chance =
                |index: usize| (legal >> index & 1 == 1).then(|| pupil.chance::<T>(options[index]));
            if !dealer.follow(&mut scout, options[best_of(std::array::from_fn(chance))]) {
                break;
            }
        }
        let games =
            (0..GROUP_SIZE).map(|_| scout.as_it_was(dealer.random.random_range(0..=scout.moves)));
        Games { games: games.collect(), dealer }
    }
}

impl<T: Learnable<Node: Send> + Send> Group for Games<T> {
    fn play(&mut self, network: &Network, lessons: &mut Lessons) {
        let mut pupil = Pupil::new(network);
        let one_move = 1.0 / f32::from(pupil.neural.horizon);
        for (index, game) in self.games.iter_mut().enumerate() {
            let Place { slid, dealt } = game.place;
            let board = T::board_between(slid, dealt);
            let tuple_sum = network.tuple_sum(board);
            let sight =
                pupil.neural.look(board, T::context(slid), tuple_sum, &mut pupil.activations);
            lessons.note_board(index, &sight.inputs, tuple_sum, &pupil.activations);

            let (options, legal) = self.dealer.tree.slides(dealt);
            let outputs = pupil.activations.outputs;
            let guess = |output: usize| share(sigmoid(outputs[output]));
            let reply_output =
                |direction| T::reply_output(dealt, sight.symmetry.direction(direction));
            let guesses: [_; 4] = std::array::from_fn(|direction| {
                (legal >> direction & 1 == 1).then(|| reply_output(direction).map_or(1.0, guess))
            });
            let best_guess = guesses[best_of(guesses)].unwrap_or(0.0);
            let least_hopeful = match self.dealer.random.random::<f32>() < THOROUGH_SHARE {
                true => 0.0,
                false => best_guess - HOPELESS_GAP * best_guess * (1.0 - best_guess),
            };
            let targets = std::array::from_fn(|direction| {
                (guesses[direction]? >= least_hopeful)
                    .then(|| one_move + (1.0 - one_move) * pupil.chance::<T>(options[direction]))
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
            if !self.dealer.follow(game, options[best]) {
                self.dealer.go_back(game);
            }
        }
    }
}
