//! One game after another from one seed.

use super::{Tally, Timeline};
use crate::game::{Board, Game, Rules, Seed};
use crate::notation::grouped;

/// All that a save keeps.
#[derive(Clone)]
pub struct Session {
    pub seed: Seed,
    pub game: Game,
    pub tally: Tally,
    pub timeline: Timeline,
}

impl Session {
    pub fn new(rules: &'static dyn Rules, seed: Seed, board: Option<Board>) -> Session {
        let game = Game::new(rules, seed.child(0), board);
        let mut tally = Tally::default();
        tally.note(&game, 0);
        Session { seed, game, tally, timeline: Timeline::starting_at(0) }
    }

    /// Game `n` of a session is game `n` of a batch with the same seed.
    pub fn start_next_game(&mut self) {
        self.game = Game::new(self.game.rules, self.seed.child(self.tally.games.into()), None);
        self.tally.note(&self.game, 0);
        self.timeline = Timeline::starting_at(0);
    }

    /// Games first, and then moves. A save holds counts under 2^31, so no move carries over.
    pub fn progress(&self) -> f64 {
        let games_before = self.tally.games.saturating_sub(self.game.is_over().into());
        f64::from(games_before) * f64::from(1_u32 << 31) + f64::from(self.game.moves)
    }

    /// From here on, the new tiles come from another seed.
    pub fn reseed(&mut self, seed: Seed) {
        (self.seed, self.game.seed) = (seed, seed.child(self.tally.games.into()));
    }

    /// The tally as figures with their labels. All four count the game in play.
    pub fn figures(&self) -> [(String, String); 4] {
        let (tally, rules) = (&self.tally, self.game.rules);
        let games = tally.games + u32::from(!self.game.is_over());
        [
            (grouped(games), if games == 1 { "game" } else { "games" }.into()),
            (grouped(tally.wins), format!("reached {}", rules.tile_value(rules.winning_rank()))),
            (rules.tile_value(tally.best_rank).to_string(), "best tile".into()),
            (grouped(tally.best_score), "best score".into()),
        ]
    }
}
