//! The curriculum of a network without a coach: whole games, each of which goes back some way when
//! it is lost.

use rand::RngExt;
use tilesaver_ai::eval::network::Learnable;
use tilesaver_game::Random;

use super::environment::{Curriculum, Environment, Transition};
use super::schedule::GROUP_SIZE;

/// A game keeps a mark, which is a position to go back to, after every this many moves.
const MOVES_BETWEEN_MARKS: usize = 16;
/// A game with this many marks counts as over, which bounds the memory of one that is never lost.
const MOST_MARKS: usize = 4096;
/// A lost game goes back by anything from [`LEAST_BACK`] moves to this many times its length,
/// evenly on a log scale. So hard positions are practised most, and about one loss in five starts a
/// new game.
const FURTHEST_BACK: f32 = 4.0;
/// The fewest moves by which a lost game goes back.
const LEAST_BACK: usize = 8;

struct Game<Node> {
    latest: Transition<Node>,
    moves: usize,
    marks: Vec<Transition<Node>>,
}

impl<Node: Copy> Game<Node> {
    fn new(transition: Transition<Node>) -> Game<Node> {
        Game { latest: transition, moves: 0, marks: vec![transition] }
    }

    /// Moves on to `next`. Returns false, and changes nothing, if the game is over.
    fn go_on(&mut self, next: Option<Transition<Node>>) -> bool {
        let Some(transition) = next.filter(|_| self.marks.len() < MOST_MARKS) else { return false };
        (self.latest, self.moves) = (transition, self.moves + 1);
        if self.moves.is_multiple_of(MOVES_BETWEEN_MARKS) {
            self.marks.push(transition);
        }
        true
    }

    /// The game as it was at its last mark within the first `moves` moves.
    fn as_it_was(&self, moves: usize) -> Game<Node> {
        let mark = moves / MOVES_BETWEEN_MARKS;
        Game {
            latest: self.marks[mark],
            moves: mark * MOVES_BETWEEN_MARKS,
            marks: self.marks[..=mark].into(),
        }
    }
}

/// The games of one group.
pub struct WholeGames<T: Learnable> {
    environment: Environment<T>,
    games: Vec<Game<T::Node>>,
}

impl<T: Learnable> WholeGames<T> {
    /// Plays one greedy game by `evaluate`, and starts each of the group's games somewhere along
    /// it, as if they had been playing for long.
    pub fn new(
        mut environment: Environment<T>,
        mut evaluate: impl FnMut(T::Node) -> f32,
    ) -> WholeGames<T> {
        let mut scout = Game::new(environment.opening());
        while scout.go_on(environment.play_greedily(scout.latest, &mut evaluate)) {}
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
        self.games[game].latest
    }

    fn follow(&mut self, game: usize, afterstate: T::Node) {
        let game = &mut self.games[game];
        if game.go_on(self.environment.deal(afterstate)) {
            return;
        }
        let least = LEAST_BACK as f32;
        let furthest = FURTHEST_BACK * game.moves.max(LEAST_BACK) as f32;
        let distance = least * (furthest / least).powf(self.environment.random.random());
        *game = match game.moves.checked_sub(distance as usize) {
            Some(moves) => game.as_it_was(moves),
            None => Game::new(self.environment.opening()),
        };
    }
}
