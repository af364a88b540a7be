//! A game in progress.

use super::{Board, Direction, Position, Rules, Seed, Slide, Spawn};

/// Each move draws from its own child of the seed, so these fields are the whole state.
#[derive(Clone, Copy)]
pub struct Game {
    pub rules: &'static dyn Rules,
    pub seed: Seed,
    pub position: Position,
    pub score: u32,
    pub moves: u32,
}

/// A move and the tile that followed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub slide: Slide,
    pub spawn: Spawn,
}

impl Game {
    pub fn new(rules: &'static dyn Rules, seed: Seed, board: Option<Board>) -> Game {
        let position = rules.opening(board, &mut seed.child(0).random());
        let score = position.board.0.iter().map(|&rank| rules.dealt_points(rank)).sum();
        Game { rules, seed, position, score, moves: 0 }
    }

    pub fn board(&self) -> &Board {
        &self.position.board
    }

    /// `None`, and no change, when the direction is blocked.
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
