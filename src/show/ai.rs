//! The AI: its search, and the network that it may be waiting for.

use std::sync::Arc;

use tilesaver_ai::eval::{Network, Value};
use tilesaver_ai::explain::prospect;
use tilesaver_ai::search::{Depth, Player, PlayerKind, Thinker};
use tilesaver_game::{Board, GameKind, Position};

use super::slicer::{Slice, Slicer};

pub struct Ai {
    /// Limits the search to its share of each frame.
    pub slicer: Slicer,
    game: GameKind,
    thinker: Box<dyn Thinker>,
    network: Option<Arc<Network>>,
    /// Play waits, so that a seed gives the same game however long the loading takes.
    awaits_network: bool,
    /// Whether `thinker` is a reviewer.
    is_reviewing: bool,
}

impl Ai {
    pub fn new(game: GameKind, player: PlayerKind) -> Ai {
        let awaits_network = player == PlayerKind::Learned;
        let thinker = Player::Heuristic(game).thinker();
        Ai {
            slicer: Slicer::default(),
            game,
            thinker,
            network: None,
            awaits_network,
            is_reviewing: false,
        }
    }

    /// Who really plays: the heuristic stands in for a network that did not load.
    pub fn player(&self) -> PlayerKind {
        if self.awaits_network || self.network.is_some() {
            PlayerKind::Learned
        } else {
            PlayerKind::Heuristic
        }
    }

    pub fn awaits_network(&self) -> bool {
        self.awaits_network
    }

    /// Ends the wait. Without a network for this game, the heuristic plays instead.
    pub fn supply_network(&mut self, network: Option<Arc<Network>>) {
        self.awaits_network = false;
        self.network = network.filter(|network| network.game() == self.game);
        self.renew_thinker();
    }

    /// During a replay, the bars on screen must agree with the review.
    pub fn set_reviewing(&mut self, is_reviewing: bool) {
        if std::mem::replace(&mut self.is_reviewing, is_reviewing) != is_reviewing {
            self.renew_thinker();
        }
    }

    fn renew_thinker(&mut self) {
        if let Some(player) = self.learned_player() {
            self.thinker = if self.is_reviewing { player.reviewer() } else { player.thinker() };
        }
    }

    /// `None` without a network.
    pub fn learned_player(&self) -> Option<Player> {
        self.network.clone().map(Player::Learned)
    }

    pub fn begin_game(&mut self) {
        self.thinker.forget();
    }

    pub fn begin_move(&mut self, position: &Position, depth: Depth) {
        self.thinker.begin(position, depth);
    }

    /// Searches until this share of the jobs is done. Returns false when the slice ran out first.
    pub fn think(&mut self, share: f64, slice: &mut Slice) -> bool {
        let jobs = f64::from(self.thinker.thoughts().jobs());
        let due = if share >= 1.0 { u32::MAX } else { (share * jobs).ceil() as u32 };
        slice.run(&mut *self.thinker, due)
    }

    /// The chance that it makes 32768 from a board whose best move has this value, if it can tell.
    pub fn prospect(&self, board: &Board, value: Value, depth: Depth) -> Option<f64> {
        self.network.as_ref().filter(|network| network.gives_prospect())?;
        prospect(board, value, depth)
    }

    /// The share of the jobs that is done.
    pub fn progress(&self) -> f64 {
        let thoughts = self.thinker.thoughts();
        f64::from(thoughts.jobs_done()) / f64::from(thoughts.jobs().max(1))
    }

    pub fn thinker(&self) -> &dyn Thinker {
        &*self.thinker
    }
}
