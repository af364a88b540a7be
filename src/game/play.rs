//! A game in progress.

use super::{Board, Direction, Position, Rules, Seed, Slide, Spawn};

/// A game in progress. Each move draws its new tile from its own child of the seed, so these fields
/// are the whole state, and a copy plays on exactly as the original would.
///
/// ```
/// # use tilesaver_game::{Classic, Direction, Game, Seed};
/// let mut game = Game::new(&Classic, Seed::from_text("example"), None);
/// while Direction::ALL.into_iter().any(|direction| game.play(direction).is_some()) {}
/// assert!(game.is_over() && game.score > 0);
/// ```
#[derive(Clone, Copy)]
pub struct Game {
    pub rules: &'static dyn Rules,
    pub seed: Seed,
    pub position: Position,
    pub score: u32,
    /// How many moves have been played.
    pub moves: u32,
}

/// A move and the tile that followed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub slide: Slide,
    pub spawn: Spawn,
}

impl Game {
    /// Starts a game from `board`, or from the rules' random opening if there is none.
    pub fn new(rules: &'static dyn Rules, seed: Seed, board: Option<Board>) -> Game {
        let position = rules.opening(board, &mut seed.child(0).random());
        let score = position.board.0.iter().map(|&rank| rules.dealt_points(rank)).sum();
        Game { rules, seed, position, score, moves: 0 }
    }

    pub fn board(&self) -> &Board {
        &self.position.board
    }

    /// Slides the tiles and deals the new one. If the direction is blocked, it changes nothing and
    /// returns `None`.
    pub fn play(&mut self, direction: Direction) -> Option<Turn> {
        let slide = self.rules.slide(self.board(), direction)?;
        self.moves += 1;
        let mut random = self.seed.child(self.moves.into()).random();
        let spawn = self.rules.deal(&mut self.position, &slide, &mut random);
        self.score += slide.gain + self.rules.dealt_points(spawn.rank);
        Some(Turn { slide, spawn })
    }

    pub fn is_over(&self) -> bool {
        !self.rules.can_move(self.board())
    }
}
