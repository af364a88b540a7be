//! A session: the games that are played one after another from one seed.

use tilesaver_game::notation::grouped;
use tilesaver_game::{Board, Game, Rank, Rules, Seed};

use super::{Summary, Tally, Timeline};

/// The game in play and the tally of the games so far. It is all that a save keeps.
#[derive(Clone)]
pub struct Session {
    /// The seed from which each game's own seed is derived.
    pub seed: Seed,
    pub game: Game,
    pub tally: Tally,
    pub timeline: Timeline,
    /// Whether a person has played in this game. Such a game sets no record in the tally.
    pub is_touched: bool,
    /// How many moves of this game were taken back.
    pub undos: u32,
}

impl Session {
    /// A session at the start of its first game, which begins on `board` if one is given.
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

    /// Starts the game after the last one that the tally has counted. Game `n` of a session is thus
    /// game `n` of a batch with the same seed.
    pub fn start_next_game(&mut self) {
        self.game = Game::new(self.game.rules, self.seed.child(self.tally.games.into()), None);
        self.tally.note(&self.game, 0);
        (self.timeline, self.is_touched, self.undos) = (Timeline::starting_at(0), false, 0);
    }

    /// Adds the move just played to the tally. `top_before` is the largest tile before that move.
    pub fn count_move(&mut self, top_before: Rank) {
        if !self.is_touched {
            self.tally.note(&self.game, top_before);
        }
        // A game is counted with its last move, so that a save made during that slide includes it.
        if self.game.is_over() {
            self.tally.finish((!self.is_touched).then(|| Summary::of(&self.game)));
        }
    }

    /// Goes back to an earlier point of this game. The best score and the best tile that the AI had
    /// reached stay in the tally.
    pub fn take_back(&mut self, game: Game, timeline: Timeline) {
        if self.game.is_over() {
            self.tally.games -= 1;
            self.tally.recent.pop_if(|_| !self.is_touched);
        }
        // The current seed is kept, since `reseed` may have changed it after that point.
        self.game = Game { seed: self.game.seed, ..game };
        (self.timeline, self.is_touched) = (timeline, true);
        self.undos += 1;
    }

    /// A number that grows with every move and every undo, which tells the later of two saves of a
    /// session.
    ///
    /// It orders by games first, and then by moves. An undo adds 2 to the moves: one for the move
    /// that it took back, and one for itself. A save holds counts under 2^31, so the moves never
    /// add up to the 2^33 of a game.
    pub fn progress(&self) -> f64 {
        let games_before = self.tally.games.saturating_sub(self.game.is_over().into());
        let moves = f64::from(self.game.moves) + 2.0 * f64::from(self.undos);
        f64::from(games_before) * (1_u64 << 33) as f64 + moves
    }

    /// Changes the seed, so that the new tiles of this game and of all later ones come from `seed`.
    pub fn reseed(&mut self, seed: Seed) {
        (self.seed, self.game.seed) = (seed, seed.child(self.tally.games.into()));
    }

    /// The tally's four figures as text, each with its label. All four include the game in play.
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
