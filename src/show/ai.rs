//! The AI that plays in the show: its search, and the network that it may be waiting for.

use std::sync::Arc;

use tilesaver_ai::search::{Depth, LearnedPlayer, PlayerKind, Thinker, heuristic_thinker};
use tilesaver_game::{Board, GameKind, Position};

use super::slicer::{Slice, Slicer};

/// The search for the current move, which runs a slice at a time so that no frame waits for it.
pub struct Ai {
    /// The limit on the search's share of each frame.
    pub slicer: Slicer,
    game: GameKind,
    thinker: Box<dyn Thinker>,
    network: Option<Arc<dyn LearnedPlayer>>,
    /// Whether the learned player's network is still loading. Play waits meanwhile, so that a seed
    /// gives the same game however long the loading takes.
    awaits_network: bool,
    /// Whether `thinker` is the search that reviews recorded games; see [`LearnedPlayer::reviewer`].
    is_reviewing: bool,
}

impl Ai {
    /// An AI for one kind of game. The learned player waits for [`Ai::supply_network`].
    pub fn new(game: GameKind, player: PlayerKind) -> Ai {
        let awaits_network = player == PlayerKind::Learned;
        let thinker = heuristic_thinker(game);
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

    /// Ends the wait for a network. Without a network for this game, the heuristic plays instead.
    pub fn supply_network(&mut self, network: Option<Arc<dyn LearnedPlayer>>) {
        self.awaits_network = false;
        self.network = network.filter(|network| network.game() == self.game);
        self.renew_thinker();
    }

    /// Switches to or from the search that reviews recorded games. While a recorded game is shown,
    /// the bars must come from that search, or they would contradict the review.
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

    /// The learned player, or `None` if no network has been supplied.
    pub fn learned_player(&self) -> Option<&dyn LearnedPlayer> {
        self.network.as_deref()
    }

    /// A new search for whoever really plays.
    pub fn new_thinker(&self) -> Box<dyn Thinker> {
        self.learned_player().map_or_else(|| heuristic_thinker(self.game), LearnedPlayer::thinker)
    }

    /// Forgets all earlier searches, so that the new game depends on its seed alone.
    pub fn begin_game(&mut self) {
        self.thinker.forget();
    }

    /// Sets up the search of a position, for the AI's own move or as advice. [`Ai::think`] then runs it.
    pub fn begin_move(&mut self, position: &Position, depth: Depth, is_advice: bool) {
        self.thinker.set_advising(is_advice);
        self.thinker.begin(position, depth);
    }

    /// Gives away the current search, finished or not, and keeps a new one.
    pub fn take_search(&mut self) -> Box<dyn Thinker> {
        let thinker = self.new_thinker();
        std::mem::replace(&mut self.thinker, thinker)
    }

    /// Searches until `share` of the move's jobs is done. Returns false if the slice ran out first.
    pub fn think(&mut self, share: f64, slice: &mut Slice) -> bool {
        let jobs = f64::from(self.thinker.thoughts().jobs());
        let due = if share >= 1.0 { u32::MAX } else { (share * jobs).ceil() as u32 };
        slice.run(&mut *self.thinker, due)
    }

    /// The percent chance of making 32768 from the board just searched, if the player gives one.
    pub fn prospect(&self, board: &Board, depth: Depth) -> Option<u32> {
        self.learned_player()?.prospect(board, self.thinker.thoughts(), depth)
    }

    /// The share of the current move's jobs that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let thoughts = self.thinker.thoughts();
        f64::from(thoughts.jobs_done()) / f64::from(thoughts.jobs().max(1))
    }

    pub fn thinker(&self) -> &dyn Thinker {
        &*self.thinker
    }
}
