//! The curriculum of a network that learns alone: whole games, each going back a way when it is lost.

use rand::RngExt;
use tilesaver_ai::eval::network::Learnable;
use tilesaver_game::Random;

use super::environment::{Curriculum, Environment, Transition};
use super::schedule::GROUP_SIZE;

/// A game keeps a position every this many moves, to go back to.
const MOVES_BETWEEN_MARKS: usize = 16;
/// Bounds the time and memory of a game that never ends.
const MOST_MARKS: usize = 4096;
/// A lost game goes back by 8 moves up to this many times its length, evenly on a log scale. So
/// hard places are practised most, and about one loss in five starts a new game.
const FURTHEST_BACK: f32 = 4.0;

struct Game<Node> {
    transition: Transition<Node>,
    moves: usize,
    marks: Vec<Transition<Node>>,
}

impl<Node: Copy> Game<Node> {
    fn new(transition: Transition<Node>) -> Game<Node> {
        Game { transition, moves: 0, marks: vec![transition] }
    }

    /// Returns false, and changes nothing, if the game is over.
    fn go_on(&mut self, next: Option<Transition<Node>>) -> bool {
        let Some(transition) = next.filter(|_| self.marks.len() < MOST_MARKS) else { return false };
        (self.transition, self.moves) = (transition, self.moves + 1);
        if self.moves.is_multiple_of(MOVES_BETWEEN_MARKS) {
            self.marks.push(transition);
        }
        true
    }

    /// At the last mark up to that move.
    fn as_it_was(&self, moves: usize) -> Game<Node> {
        let mark = moves / MOVES_BETWEEN_MARKS;
        Game {
            transition: self.marks[mark],
            moves: mark * MOVES_BETWEEN_MARKS,
            marks: self.marks[..=mark].into(),
        }
    }
}

pub struct WholeGames<T: Learnable> {
    environment: Environment<T>,
    games: Vec<Game<T::Node>>,
}

impl<T: Learnable> WholeGames<T> {
    /// Plays one game by `evaluate`, and starts each of the group's somewhere along it, as if they had
    /// been playing for long.
    pub fn new(
        mut environment: Environment<T>,
        mut evaluate: impl FnMut(T::Node) -> f32,
    ) -> WholeGames<T> {
        let mut scout = Game::new(environment.opening());
        while scout.go_on(environment.play_greedily(scout.transition, &mut evaluate)) {}
        let games = (0..GROUP_SIZE)
            .map(|_| scout.as_it_was(environment.random.random_range(0..=scout.moves)));
        WholeGames { games: games.collect(), environment }
    }
}

impl<T: Learnable<Node: Send> + Send> Curriculum<T> for WholeGames<T> {
    fn random(&mut self) -> &mut Random {
        &mut self.environment.random
    }

    fn transition(&self, game: usize) -> Transition<T::Node> {
        self.games[game].transition
    }

    fn follow(&mut self, game: usize, afterstate: T::Node) {
        let game = &mut self.games[game];
        if game.go_on(self.environment.deal(afterstate)) {
            return;
        }
        let furthest = FURTHEST_BACK * game.moves.max(8) as f32;
        let distance = 8.0 * (furthest / 8.0).powf(self.environment.random.random());
        *game = match game.moves.checked_sub(distance as usize) {
            Some(moves) => game.as_it_was(moves),
            None => Game::new(self.environment.opening()),
        };
    }
}
