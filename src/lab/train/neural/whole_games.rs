//! The curriculum of a network that learns alone: whole games, each going back a way when it is lost.

use rand::RngExt;
use tilesaver_ai::eval::network::Learnable;
use tilesaver_game::Random;

use super::dealer::{Curriculum, Dealer, Place};
use super::lessons::GROUP_SIZE;

/// A game keeps a position every this many moves, to go back to.
const MOVES_BETWEEN_MARKS: usize = 16;
/// Bounds the time and memory of a game that never ends.
const MOST_MARKS: usize = 4096;
/// A lost game goes back by 8 moves up to this many times its length, evenly on a log scale. So
/// hard places are practised most, and about one loss in five starts a new game.
const FURTHEST_BACK: f32 = 4.0;

struct Game<Node> {
    place: Place<Node>,
    moves: usize,
    marks: Vec<Place<Node>>,
}

impl<Node: Copy> Game<Node> {
    fn new(place: Place<Node>) -> Game<Node> {
        Game { place, moves: 0, marks: vec![place] }
    }

    /// Returns false, and changes nothing, if the game is over.
    fn go_on(&mut self, next: Option<Place<Node>>) -> bool {
        let Some(place) = next.filter(|_| self.marks.len() < MOST_MARKS) else { return false };
        (self.place, self.moves) = (place, self.moves + 1);
        if self.moves.is_multiple_of(MOVES_BETWEEN_MARKS) {
            self.marks.push(place);
        }
        true
    }

    /// At the last mark up to that move.
    fn as_it_was(&self, moves: usize) -> Game<Node> {
        let mark = moves / MOVES_BETWEEN_MARKS;
        Game {
            place: self.marks[mark],
            moves: mark * MOVES_BETWEEN_MARKS,
            marks: self.marks[..=mark].into(),
        }
    }
}

pub struct WholeGames<T: Learnable> {
    dealer: Dealer<T>,
    games: Vec<Game<T::Node>>,
}

impl<T: Learnable> WholeGames<T> {
    /// Plays one game by `judge`, and starts each of the group's somewhere along it, as if they had
    /// been playing for long.
    pub fn new(mut dealer: Dealer<T>, mut judge: impl FnMut(T::Node) -> f32) -> WholeGames<T> {
        let mut scout = Game::new(dealer.opening());
        while scout.go_on(dealer.play_greedily(scout.place, &mut judge)) {}
        let games =
            (0..GROUP_SIZE).map(|_| scout.as_it_was(dealer.random.random_range(0..=scout.moves)));
        WholeGames { games: games.collect(), dealer }
    }
}

impl<T: Learnable<Node: Send> + Send> Curriculum<T> for WholeGames<T> {
    fn random(&mut self) -> &mut Random {
        &mut self.dealer.random
    }

    fn place(&self, game: usize) -> Place<T::Node> {
        self.games[game].place
    }

    fn follow(&mut self, game: usize, slid: T::Node) {
        let game = &mut self.games[game];
        if game.go_on(self.dealer.deal(slid)) {
            return;
        }
        let furthest = FURTHEST_BACK * game.moves.max(8) as f32;
        let distance = 8.0 * (furthest / 8.0).powf(self.dealer.random.random());
        *game = match game.moves.checked_sub(distance as usize) {
            Some(moves) => game.as_it_was(moves),
            None => Game::new(self.dealer.opening()),
        };
    }
}
