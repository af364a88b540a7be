//! Deals the games of self-play.

use rand::RngExt;
use tilesaver_ai::eval::network::Learnable;
use tilesaver_game::{GameKind, Packed, Random, draw_weighted};

/// A slide, and what was dealt after it. There is always a legal move here.
#[derive(Clone, Copy)]
pub struct Transition<Node> {
    pub afterstate: Node,
    pub outcome: Node,
}

/// A group's games, and where each goes on when it is over.
pub trait Curriculum<T: Learnable>: Send {
    fn random(&mut self) -> &mut Random;

    fn transition(&self, game: usize) -> Transition<T::Node>;

    /// Plays a move in one of the games.
    fn follow(&mut self, game: usize, afterstate: T::Node);

    /// The reward for a move that left this board, from 0 to 1.
    fn reward(&self, _board: Packed) -> f32 {
        1.0
    }
}

pub struct Environment<T> {
    pub tree: T,
    pub game: GameKind,
    pub random: Random,
}

impl<T: Learnable> Environment<T> {
    /// A new game, after one random move.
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

    /// `None` if that ends the game.
    pub fn deal(&mut self, afterstate: T::Node) -> Option<Transition<T::Node>> {
        let (outcomes, total) = self.tree.outcomes(afterstate);
        let outcome = draw_weighted(outcomes, total, &mut self.random);
        let board = T::board_between(afterstate, outcome).unpacked();
        let goes_on = self.tree.slides(outcome).1 != 0 && !self.game.rules().ends_at_once(&board);
        goes_on.then_some(Transition { afterstate, outcome })
    }

    /// Plays the move that `evaluate` likes best. `None` if that ends the game.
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

/// The direction with the highest value, of at least one that has any.
pub fn best_of(values: [Option<f32>; 4]) -> usize {
    (1..4)
        .fold(0, |best, direction| if values[direction] > values[best] { direction } else { best })
}
