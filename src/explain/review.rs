//! The learned player's opinion of each move of a recorded game.

use tilesaver_game::{Board, Direction, Game, Recording};

use super::Analysis;
use tilesaver_ai::eval::network::MOVE;
use tilesaver_ai::search::{Depth, Thinker};

/// The depth of a review. It is the deepest search of 2048 that is exact, so a board gets the same
/// opinion however it was reached.
pub const REVIEW_DEPTH: Depth = Depth::Fixed(3);
/// How many of the worst mistakes a review keeps.
const MOST_MISTAKES: usize = 10;

/// A recorded move that the network expects to make the game at least one move shorter than the
/// best move would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The move's number in the game, counted from 1.
    pub number: u32,
    /// The board before the move.
    pub board: Board,
    pub played: Direction,
    pub best: Direction,
    /// By how many moves the network expects this mistake to shorten the game.
    pub loss: u32,
    /// A sentence on why the best move beats the one that was played.
    pub reason: String,
}

/// The review of a recorded game, which advances one move at a time.
pub struct Review {
    pub recording: Recording,
    /// The game as far as it has been reviewed.
    pub game: Game,
    /// How many moves were the best, or exactly as good.
    pub agreed: u32,
    /// The worst mistakes so far, worst first.
    pub mistakes: Vec<Mistake>,
}

impl Review {
    pub fn new(recording: Recording) -> Review {
        Review { game: recording.game_after(0), recording, agreed: 0, mistakes: Vec::new() }
    }

    /// Reviews one more move with a learned player's thinker, and returns that move. It returns
    /// `None` at the end of the game.
    pub fn advance(&mut self, thinker: &mut dyn Thinker) -> Option<Direction> {
        let (played, Game { rules, position, .. }) =
            (self.recording.next_direction(&self.game)?, self.game);
        let thoughts = thinker.think(&position, REVIEW_DEPTH);
        let best = thoughts.best()?;
        let gap = thoughts.value(best)?.abs_diff(thoughts.value(played)?);
        self.recording.play(&mut self.game)?;
        self.agreed += u32::from(gap == 0);
        let loss = moves_lost(gap);
        let place = self.mistakes.iter().take_while(|earlier| earlier.loss >= loss).count();
        if loss > 0 && place < MOST_MISTAKES {
            let analysis = Analysis::new(rules, &position, thinker)?;
            let reason = analysis.sentence(&analysis.reason_against(played)).text();
            let (number, board) = (self.game.moves, position.board);
            self.mistakes.insert(place, Mistake { number, board, played, best, loss, reason });
            self.mistakes.truncate(MOST_MISTAKES);
        }
        Some(played)
    }
}

/// Converts a gap between two of a network's values into whole moves of expected game length.
pub fn moves_lost(gap: u32) -> u32 {
    gap / MOVE as u32
}
