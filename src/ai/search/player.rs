//! The players, and the search that each plays by.

use std::sync::Arc;

use tilesaver_game::{ClassicTree, GameKind, ThreesTree};

use super::Thinker;
use super::alternating::Alternating;
use super::jobs::Search;
use super::solved::Solved;
use crate::eval::network::{NeuralEvaluator, TupleEvaluator};
use crate::eval::{ClassicHeuristic, Evaluator, Network, ThreesHeuristic};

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
            Player::Heuristic(GameKind::Classic) => {
                Box::new(Search::new(ClassicTree::shared(), ClassicHeuristic::shared()))
            }
            Player::Heuristic(GameKind::Threes) => {
                Box::new(Search::new(ThreesTree::shared(), ThreesHeuristic::shared()))
            }
            Player::Learned(network) => learned_thinker(network),
        }
    }

    /// A new search for reviewing the moves of a recorded game. A review ranks mistakes from all
    /// over the game, so it needs values on one scale: an alternating network reviews with its
    /// n-tuple network alone.
    pub fn reviewer(&self) -> Box<dyn Thinker> {
        if let Player::Learned(network) = self
            && let Network::Alternating { roomy, .. } = &**network
        {
            return search(network.game(), TupleEvaluator::new(roomy));
        }
        self.thinker()
    }
}

fn learned_thinker(network: &Network) -> Box<dyn Thinker> {
    let game = network.game();
    match network {
        Network::Tuples(tuples) => search(game, TupleEvaluator::new(tuples)),
        Network::Neural(neural) => search(game, NeuralEvaluator::for_whole_games(neural, None)),
        Network::Alternating { roomy, tight, additions } => {
            let for_tight = |neural| search(game, NeuralEvaluator::for_tight_stretches(neural));
            let roomy = search(game, TupleEvaluator::new(roomy));
            let searches =
                Alternating::new(roomy, for_tight(tight), additions.block.as_ref().map(for_tight));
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
