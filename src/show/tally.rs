//! The tally: the counts and records of a session's games.

use tilesaver_game::{Game, Rank};

/// A game's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub score: u32,
    pub top_rank: Rank,
}

impl Summary {
    pub fn of(game: &Game) -> Summary {
        Summary { score: game.score, top_rank: game.board().top_rank() }
    }
}

/// The counts and records of a session. `games` and `recent` cover finished games only, and the
/// other fields include the game in play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u32,
    /// How many games reached the winning tile.
    pub wins: u32,
    pub best_rank: Rank,
    pub best_score: u32,
    /// The results of the last games that the AI played alone, oldest first.
    pub recent: Vec<Summary>,
}

impl Tally {
    /// The most results that `recent` holds.
    pub const RECENT_GAMES: usize = 15;

    /// Updates the records and the wins from the game as it stands. `earlier` is the game's largest
    /// tile at the previous call, or 0 for a new game, so that a win is counted only once.
    pub fn note(&mut self, game: &Game, earlier: Rank) {
        let Summary { score, top_rank } = Summary::of(game);
        self.best_rank = self.best_rank.max(top_rank);
        self.best_score = self.best_score.max(score);
        let has_just_won = (earlier + 1..=top_rank).contains(&game.rules.winning_rank());
        self.wins = self.wins.saturating_add(has_just_won.into());
    }

    /// Counts a finished game, and adds its summary to the recent results if one is given.
    pub fn finish(&mut self, summary: Option<Summary>) {
        self.games = self.games.saturating_add(1);
        self.recent.extend(summary);
        if self.recent.len() > Self::RECENT_GAMES {
            self.recent.remove(0);
        }
    }
}
