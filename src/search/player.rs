//! Pairs each game with its evaluators. Each pair is its own copy of the search.

use std::sync::Arc;

use super::{Search, Thinker};
use crate::eval::network::NetworkEvaluator;
use crate::eval::{ClassicHeuristic, Network, ThreesHeuristic};
use crate::game::{ClassicTree, GameKind, ThreesTree};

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
            Player::Learned(network) => match network.game {
                GameKind::Classic => Box::new(Search::new(
                    ClassicTree::shared(),
                    NetworkEvaluator::new(network.clone()),
                )),
                GameKind::Threes => Box::new(Search::new(
                    ThreesTree::shared(),
                    NetworkEvaluator::new(network.clone()),
                )),
            },
        }
    }
}
