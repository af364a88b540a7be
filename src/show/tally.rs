//! What a session's games have come to.

use tilesaver_game::{Game, Rank};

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

/// `games` and `recent` count finished games; the rest includes the game in play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u32,
    pub wins: u32,
    pub best_rank: Rank,
    pub best_score: u32,
    /// Oldest first.
    pub recent: Vec<Summary>,
}

impl Tally {
    pub const RECENT_GAMES: usize = 15;

    /// Takes in the game as it stands. Its top tile was `earlier` when it was last taken in.
    pub fn note(&mut self, game: &Game, earlier: Rank) {
        let Summary { score, top_rank } = Summary::of(game);
        self.best_rank = self.best_rank.max(top_rank);
        self.best_score = self.best_score.max(score);
        let has_just_won = (earlier + 1..=top_rank).contains(&game.rules.winning_rank());
        self.wins = self.wins.saturating_add(has_just_won.into());
    }

    /// A game with no summary is only counted.
    pub fn finish(&mut self, summary: Option<Summary>) {
        self.games = self.games.saturating_add(1);
        self.recent.extend(summary);
        if self.recent.len() > Self::RECENT_GAMES {
            self.recent.remove(0);
        }
    }
}
