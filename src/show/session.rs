//! One game after another from one seed.

use tilesaver_game::notation::grouped;
use tilesaver_game::{Board, Game, Rank, Rules, Seed};

use super::{Summary, Tally, Timeline};

/// All that a save keeps.
#[derive(Clone)]
pub struct Session {
    pub seed: Seed,
    pub game: Game,
    pub tally: Tally,
    pub timeline: Timeline,
    /// A person has played in this game, so it sets no record in the tally.
    pub is_touched: bool,
    /// Moves of this game that were taken back.
    pub undos: u32,
}

impl Session {
    pub fn new(rules: &'static dyn Rules, seed: Seed, board: Option<Board>) -> Session {
        let game = Game::new(rules, seed.child(0), board);
        let mut tally = Tally::default();
        tally.note(&game, 0);
        Session {
            seed,
            game,
            tally,
            timeline: Timeline::starting_at(0),
            is_touched: false,
            undos: 0,
        }
    }

    /// Game `n` of a session is game `n` of a batch with the same seed.
    pub fn start_next_game(&mut self) {
        self.game = Game::new(self.game.rules, self.seed.child(self.tally.games.into()), None);
        self.tally.note(&self.game, 0);
        (self.timeline, self.is_touched, self.undos) = (Timeline::starting_at(0), false, 0);
    }

    /// Takes in the move just played, before which the best tile was `top_before`.
    pub fn count_move(&mut self, top_before: Rank) {
        if !self.is_touched {
            self.tally.note(&self.game, top_before);
        }
        // Counted with the last move, so that a save made during its slide has the game too.
        if self.game.is_over() {
            self.tally.finish((!self.is_touched).then(|| Summary::of(&self.game)));
        }
    }

    /// Goes back to an earlier point of this game. Records that the AI had set stand.
    pub fn take_back(&mut self, game: Game, timeline: Timeline) {
        if self.game.is_over() {
            self.tally.games -= 1;
            self.tally.recent.pop_if(|_| !self.is_touched);
        }
        // The seed may have changed since.
        self.game = Game { seed: self.game.seed, ..game };
        (self.timeline, self.is_touched) = (timeline, true);
        self.undos += 1;
    }

    /// Games first, and then moves. An undo counts as one more move, and so does the move that it
    /// took back. A save holds counts under 2^31, so they never add up to a game.
    pub fn progress(&self) -> f64 {
        let games_before = self.tally.games.saturating_sub(self.game.is_over().into());
        let moves = f64::from(self.game.moves) + 2.0 * f64::from(self.undos);
        f64::from(games_before) * (1_u64 << 33) as f64 + moves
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
