//! The players, and the search that each plays by.

use std::sync::Arc;

use tilesaver_game::{Board, ClassicTree, GameKind, ThreesTree};

use super::alternating::Alternating;
use super::jobs::Search;
use super::solved::Solved;
use super::{Depth, Thinker, Thoughts};
use crate::eval::network::{NeuralEvaluator, TupleEvaluator};
use crate::eval::{ClassicHeuristic, Evaluator, Network, ThreesHeuristic};
use crate::prospect::Evidence;

/// The setting that chooses a player: whether a hand-made heuristic or a network values the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    Heuristic,
    Learned,
}

impl PlayerKind {
    pub fn name(self) -> &'static str {
        match self {
            PlayerKind::Heuristic => "heuristic",
            PlayerKind::Learned => "learned",
        }
    }
}

/// A kind of player with all that it needs to play one of the games.
#[derive(Clone)]
pub enum Player {
    Heuristic(GameKind),
    Learned(Arc<Network>),
}

impl Player {
    /// A new search for this player. Thinkers share their lookup tables and weights, but each has a
    /// transposition table of its own.
    pub fn thinker(&self) -> Box<dyn Thinker> {
        match self {
            Player::Heuristic(game) => heuristic_thinker(*game),
            Player::Learned(network) => network.thinker(),
        }
    }

    /// A new search for reviewing a recorded game; see [`LearnedPlayer::reviewer`].
    pub fn reviewer(&self) -> Box<dyn Thinker> {
        if let Player::Learned(network) = self { network.reviewer() } else { self.thinker() }
    }
}

/// A new search with a game's heuristic.
pub fn heuristic_thinker(game: GameKind) -> Box<dyn Thinker> {
    match game {
        GameKind::Classic => {
            Box::new(Search::new(ClassicTree::shared(), ClassicHeuristic::shared()))
        }
        GameKind::Threes => Box::new(Search::new(ThreesTree::shared(), ThreesHeuristic::shared())),
    }
}

/// What a show needs of a [`Network`]. The show knows only this trait, so the linker leaves the
/// networks' code out of a program that never loads one.
pub trait LearnedPlayer {
    fn game(&self) -> GameKind;

    /// A new search for playing.
    fn thinker(&self) -> Box<dyn Thinker>;

    /// A new search for reviewing the moves of a recorded game. A review ranks mistakes from all
    /// over the game, so it needs values on one scale: an alternating network reviews with its
    /// n-tuple network alone.
    fn reviewer(&self) -> Box<dyn Thinker>;

    /// The percent chance of making 32768 from a board that has just been searched. It is `None`
    /// unless the network gives one and the board is in the last stretches before that tile.
    fn prospect(&self, board: &Board, thoughts: &Thoughts, depth: Depth) -> Option<u32>;
}

impl LearnedPlayer for Network {
    fn game(&self) -> GameKind {
        Network::game(self)
    }

    fn thinker(&self) -> Box<dyn Thinker> {
        learned_thinker(self)
    }

    fn reviewer(&self) -> Box<dyn Thinker> {
        match self {
            Network::Alternating { roomy, .. } => search(self.game(), TupleEvaluator::new(roomy)),
            _ => self.thinker(),
        }
    }

    fn prospect(&self, board: &Board, thoughts: &Thoughts, depth: Depth) -> Option<u32> {
        let forecast = self.additions()?.forecast;
        Some(Evidence::new(board, thoughts, depth)?.percent(forecast))
    }
}

fn learned_thinker(network: &Network) -> Box<dyn Thinker> {
    let game = network.game();
    match network {
        Network::Tuples(tuples) => search(game, TupleEvaluator::new(tuples)),
        Network::Neural(neural) => search(game, NeuralEvaluator::for_whole_games(neural, None)),
        Network::Alternating { roomy, tight, additions } => {
            let for_block = |block| search(game, NeuralEvaluator::for_block(block));
            let searches = Alternating::new(
                search(game, TupleEvaluator::new(roomy)),
                search(game, NeuralEvaluator::for_tight_stretches(tight)),
                additions.block.as_ref().map(for_block),
            );
            Box::new(Solved::new(Box::new(searches), additions.tables.clone()))
        }
        Network::Residual { prior, neural } => {
            search(game, NeuralEvaluator::for_whole_games(neural, Some(prior)))
        }
    }
}

/// A search with an evaluator that serves either game. Each pair of a game and an evaluator is
/// compiled to its own copy of the search.
fn search<E>(game: GameKind, evaluator: E) -> Box<dyn Thinker>
where
    E: Evaluator<ClassicTree> + Evaluator<ThreesTree> + 'static,
{
    match game {
        GameKind::Classic => Box::new(Search::new(ClassicTree::shared(), evaluator)),
        GameKind::Threes => Box::new(Search::new(ThreesTree::shared(), evaluator)),
    }
}
