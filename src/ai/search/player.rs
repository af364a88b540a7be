//! Pairs each game with its evaluators. Each pair is its own copy of the search.

use std::sync::Arc;

use tilesaver_game::{ClassicTree, GameKind, ThreesTree};

use super::alternating::Alternating;
use super::{Search, Thinker};
use crate::eval::network::NetworkEvaluator;
use crate::eval::{ClassicHeuristic, Network, ThreesHeuristic};

/// Which evaluator judges the boards.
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
    /// Thinkers share their tables and weights, but never a cache.
    pub fn thinker(&self) -> Box<dyn Thinker> {
        match self {
            Player::Heuristic(GameKind::Classic) => {
                Box::new(Search::new(ClassicTree::shared(), ClassicHeuristic::shared()))
            }
            Player::Heuristic(GameKind::Threes) => {
                Box::new(Search::new(ThreesTree::shared(), ThreesHeuristic::shared()))
            }
            Player::Learned(network) if network.parts_take_turns() => {
                Box::new(Alternating::new(self.reviewer(), learned(network.clone())))
            }
            Player::Learned(network) => learned(network.clone()),
        }
    }

    /// A thinker for judging a game's moves. If parts take turns, it is the n-tuple part's alone,
    /// whose values count moves in every stretch.
    pub fn reviewer(&self) -> Box<dyn Thinker> {
        match self {
            Player::Learned(network) if network.parts_take_turns() => {
                learned(network.without_neural_part().into())
            }
            _ => self.thinker(),
        }
    }
}

fn learned(network: Arc<Network>) -> Box<dyn Thinker> {
    let (game, evaluator) = (network.game, NetworkEvaluator::new(network));
    match game {
        GameKind::Classic => Box::new(Search::new(ClassicTree::shared(), evaluator)),
        GameKind::Threes => Box::new(Search::new(ThreesTree::shared(), evaluator)),
    }
}
