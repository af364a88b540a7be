//! The learned player's opinion of each move of a recorded game.

use tilesaver_game::{Board, Direction, Game, Recording};

use crate::eval::network::MOVE;
use crate::search::{Depth, Thinker};

/// The deepest search that is exact, so that a board gets the same opinion however it was reached.
pub const REVIEW_DEPTH: Depth = Depth::Fixed(3);
const MOST_MISTAKES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1.
    pub number: u32,
    /// Before the move.
    pub board: Board,
    pub played: Direction,
    pub best: Direction,
    /// How many moves shorter the network expects the game to be for it.
    pub loss: u32,
}

pub struct Review {
    pub recording: Recording,
    /// As far as it has been reviewed.
    pub game: Game,
    /// Moves that were the best, or exactly as good.
    pub agreed: u32,
    /// The worst first.
    pub mistakes: Vec<Mistake>,
}

impl Review {
    pub fn new(recording: Recording) -> Review {
        Review { game: recording.game_after(0), recording, agreed: 0, mistakes: Vec::new() }
    }

    /// Reviews one more move with a learned player's thinker, and returns it. `None` at the end.
    pub fn advance(&mut self, thinker: &mut dyn Thinker) -> Option<Direction> {
        let (played, board) = (self.recording.next_direction(&self.game)?, *self.game.board());
        let thoughts = thinker.think(&self.game.position, REVIEW_DEPTH);
        let best = thoughts.best()?;
        let gap = thoughts.value(best)?.abs_diff(thoughts.value(played)?);
        self.recording.play(&mut self.game)?;
        self.agreed += u32::from(gap == 0);
        let loss = moves_lost(gap);
        if loss > 0 {
            let place = self.mistakes.iter().take_while(|earlier| earlier.loss >= loss).count();
            self.mistakes
                .insert(place, Mistake { number: self.game.moves, board, played, best, loss });
            self.mistakes.truncate(MOST_MISTAKES);
        }
        Some(played)
    }
}

/// A gap between two of a network's values, in whole moves.
pub fn moves_lost(gap: u32) -> u32 {
    gap / MOVE as u32
}
