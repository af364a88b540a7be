//! The environment of self-play, which deals the new tiles, and the trait for a curriculum, which
//! chooses the positions to practise.

use rand::RngExt;
use tilesaver_ai::eval::network::Learnable;
use tilesaver_game::{GameKind, Packed, Random, draw_weighted};

/// An afterstate, and the outcome that was dealt after it. The outcome always has a legal move.
#[derive(Clone, Copy)]
pub struct Transition<Node> {
    pub afterstate: Node,
    pub outcome: Node,
}

/// The games of one group, with a rule for where each starts again when it is over.
pub trait Curriculum<T: Learnable>: Send {
    fn random(&mut self) -> &mut Random;

    /// Where one of the games stands.
    fn transition(&self, game: usize) -> Transition<T::Node>;

    /// Plays the move to `afterstate` in one of the games, and starts that game again if it ends.
    fn follow(&mut self, game: usize, afterstate: T::Node);

    /// The reward for reaching this board, from 0 to 1.
    fn reward(&self, _board: Packed) -> f32 {
        1.0
    }
}

/// A game's rules, with the random numbers that deal its tiles.
pub struct Environment<T> {
    pub tree: T,
    pub game: GameKind,
    pub random: Random,
}

impl<T: Learnable> Environment<T> {
    /// The first transition of a new game, which comes from a random move.
    pub fn opening(&mut self) -> Transition<T::Node> {
        loop {
            let opening = self.game.rules().opening(None, &mut self.random);
            let (options, legal) = self.tree.slides(self.tree.root(&opening, Packed::TOP_RANK));
            let direction = self.random.random_range(0..4);
            if legal >> direction & 1 == 1
                && let Some(transition) = self.deal(options[direction])
            {
                return transition;
            }
        }
    }

    /// Deals what follows an afterstate. Returns `None` if that ends the game.
    pub fn deal(&mut self, afterstate: T::Node) -> Option<Transition<T::Node>> {
        let (outcomes, total) = self.tree.outcomes(afterstate);
        let outcome = draw_weighted(outcomes, total, &mut self.random);
        let board = T::board_between(afterstate, outcome).unpacked();
        let goes_on = self.tree.slides(outcome).1 != 0 && !self.game.rules().ends_at_once(&board);
        goes_on.then_some(Transition { afterstate, outcome })
    }

    /// Plays the move whose afterstate `evaluate` likes best. Returns `None` if that ends the game.
    pub fn play_greedily(
        &mut self,
        transition: Transition<T::Node>,
        mut evaluate: impl FnMut(T::Node) -> f32,
    ) -> Option<Transition<T::Node>> {
        let (options, legal) = self.tree.slides(transition.outcome);
        let value = |index: usize| (legal >> index & 1 == 1).then(|| evaluate(options[index]));
        self.deal(options[best_of(std::array::from_fn(value))])
    }
}

/// The direction with the highest value, and the first of equals.
pub fn best_of(values: [Option<f32>; 4]) -> usize {
    (1..4)
        .fold(0, |best, direction| if values[direction] > values[best] { direction } else { best })
}
