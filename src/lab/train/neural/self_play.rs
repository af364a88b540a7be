//! The games that the neural part learns from. Each move is greedy, and teaches the outputs of the
//! board before it what every direction was worth one move later.

use rand::RngExt;
use rayon::prelude::*;

use super::lessons::{GROUP_SIZE, Lessons};
use crate::eval::Network;
use crate::eval::network::Learnable;
use crate::eval::network::neural::{Activations, Chance, Kernel, Neural, OUTPUTS, SURE, sigmoid};
use crate::game::{ClassicTree, GameKind, Packed, Random, Seed, ThreesTree, draw_weighted};

/// A game keeps a position every this many moves, to go back to.
const MOVES_BETWEEN_MARKS: usize = 16;
/// Bounds the time and memory of a game that never ends.
const MOST_MARKS: usize = 4096;
/// A lost game goes back by 8 moves up to this many times its length, evenly on a log scale. So
/// hard places are practised most, and about one loss in five starts a new game.
const FURTHEST_BACK: f32 = 4.0;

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

/// A slide, and what was dealt after it.
#[derive(Clone, Copy)]
struct Place<Node> {
    slid: Node,
    dealt: Node,
}

struct Game<Node> {
    /// There is always a legal move here.
    place: Place<Node>,
    moves: usize,
    marks: Vec<Place<Node>>,
}

struct Dealer<T> {
    tree: T,
    game: GameKind,
    random: Random,
}

impl<T: Learnable> Dealer<T> {
    fn new_game(&mut self) -> Game<T::Node> {
        loop {
            let opening = self.game.rules().opening(None, &mut self.random);
            let (options, legal) = self.tree.slides(self.tree.root(&opening, Packed::TOP_RANK));
            let direction = self.random.random_range(0..4);
            if legal >> direction & 1 == 1
                && let Some(place) = self.deal(options[direction])
            {
                return Game { place, moves: 0, marks: vec![place] };
            }
        }
    }

    /// `None` if that ends the game.
    fn deal(&mut self, slid: T::Node) -> Option<Place<T::Node>> {
        let (outcomes, total) = self.tree.outcomes(slid);
        let dealt = draw_weighted(outcomes, total, &mut self.random);
        let board = T::board_between(slid, dealt).unpacked();
        let goes_on = self.tree.slides(dealt).1 != 0 && !self.game.rules().ends_at_once(&board);
        goes_on.then_some(Place { slid, dealt })
    }

    /// Returns false, and changes nothing, if that ends the game.
    fn follow(&mut self, game: &mut Game<T::Node>, slid: T::Node) -> bool {
        let Some(place) = self.deal(slid).filter(|_| game.marks.len() < MOST_MARKS) else {
            return false;
        };
        (game.place, game.moves) = (place, game.moves + 1);
        if game.moves.is_multiple_of(MOVES_BETWEEN_MARKS) {
            game.marks.push(place);
        }
        true
    }

    fn go_back(&mut self, game: &mut Game<T::Node>) {
        let furthest = FURTHEST_BACK * game.moves.max(8) as f32;
        let distance = 8.0 * (furthest / 8.0).powf(self.random.random());
        *game = match game.moves.checked_sub(distance as usize) {
            Some(moves) => game.as_it_was(moves),
            None => self.new_game(),
        };
    }
}

impl<Node: Copy> Game<Node> {
    /// At the last mark up to that move.
    fn as_it_was(&self, moves: usize) -> Game<Node> {
        let mark = moves / MOVES_BETWEEN_MARKS;
        Game { place: self.marks[mark], moves: mark * MOVES_BETWEEN_MARKS, marks: self.marks[..=mark].into() }
    }
}

struct Judge<'a> {
    network: &'a Network,
    neural: &'a Neural,
    activations: Activations,
}

impl Judge<'_> {
    fn new(network: &Network) -> Judge<'_> {
        let neural = network.neural.as_ref().expect("a run starts by adding one");
        Judge { network, neural, activations: Activations::new(Kernel::widest()) }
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
    (1..4).fold(0, |best, direction| if chances[direction] > chances[best] { direction } else { best })
}

struct Games<T: Learnable> {
    dealer: Dealer<T>,
    games: Vec<Game<T::Node>>,
    knobs: [f32; 3],
}

impl<T: Learnable> Games<T> {
    /// Plays one whole game, and starts each of the group's somewhere along it.
    fn new(tree: T, network: &Network, random: Random) -> Games<T> {
        let (mut dealer, mut judge) = (Dealer { tree, game: network.game, random }, Judge::new(network));
        let mut scout = dealer.new_game();
        loop {
            let (options, legal) = tree.slides(scout.place.dealt);
            let chance = |index: usize| (legal >> index & 1 == 1).then(|| judge.chance::<T>(options[index]));
            if !dealer.follow(&mut scout, options[best_of(std::array::from_fn(chance))]) {
                break;
            }
        }
        let games = (0..GROUP_SIZE).map(|_| scout.as_it_was(dealer.random.random_range(0..=scout.moves)));
        let knobs = [super::knob("ADV", 30.0), super::knob("SKIP", 0.05), super::knob("KEEP", 0.25)];
        Games { games: games.collect(), dealer, knobs }
    }
}

impl<T: Learnable<Node: Send> + Send> Group for Games<T> {
    fn play(&mut self, network: &Network, lessons: &mut Lessons) {
        let mut judge = Judge::new(network);
        let one_move = 1.0 / f32::from(judge.neural.horizon);
        for (index, game) in self.games.iter_mut().enumerate() {
            let Place { slid, dealt } = game.place;
            let board = T::board_between(slid, dealt);
            let tuple_sum = network.tuple_sum(board);
            let sight = judge.neural.look(board, T::context(slid), tuple_sum, &mut judge.activations);
            lessons.note_board(index, &sight.inputs, tuple_sum, &judge.activations);

            let (options, legal) = self.dealer.tree.slides(dealt);
            let outputs: [_; 4] = std::array::from_fn(|direction| T::output(slid, dealt, direction, &sight));
            let guesses: [_; 4] = std::array::from_fn(|direction| {
                let output = judge.activations.outputs[outputs[direction]];
                (legal >> direction & 1 == 1).then(|| share(sigmoid(output)))
            });
            let best_guess = guesses[best_of(guesses)].unwrap_or(0.0);
            let is_thorough = self.dealer.random.random::<f32>() < self.knobs[2];
            let chances = std::array::from_fn(|direction| {
                let is_hopeful = guesses[direction]? >= best_guess * (1.0 - self.knobs[1]);
                (is_hopeful || is_thorough).then(|| judge.chance::<T>(options[direction]))
            });
            let best = best_of(chances);
            let mut errors = [0.0; OUTPUTS];
            // The best comes last, so that it is the one to teach an output that directions share.
            for direction in (0..4).chain([best]) {
                let (Some(chance), Some(guess)) = (chances[direction], guesses[direction]) else { continue };
                let target = one_move + (1.0 - one_move) * chance;
                let regret = chances[best].unwrap_or(chance) - chance;
                errors[outputs[direction]] = (guess - target) / (1.0 + self.knobs[0] * regret);
            }
            lessons.note_errors(index, &errors);
            if !self.dealer.follow(game, options[best]) {
                self.dealer.go_back(game);
            }
        }
    }
}
