//! The learned player's opinion of each move of a recorded game.

use tilesaver_ai::eval::Value;
use tilesaver_ai::eval::network::MOVE;
use tilesaver_ai::search::{Depth, Thinker};
use tilesaver_game::{Classic, Direction, Game, Position, Recording, Rules};

use super::{Analysis, Candidate, Fact, Reason, cornered_tile, risk};

/// The depth of a review. It is the deepest search of 2048 that is exact, so a board gets the same
/// opinion however it was reached.
pub const REVIEW_DEPTH: Depth = Depth::Fixed(3);
/// The network's value of a lost game, and about the highest that it gives a board, in moves.
const GRAPHED_MOVES: (f32, f32) = (-3000.0, 6000.0);

/// What the learned player thinks of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opinion {
    /// The value of the best move on the board.
    pub best_value: Value,
    /// How far the move that was played is behind that.
    pub gap: u32,
    /// Whether the move safely kept the largest tile in its corner, which the best move would have
    /// left. The network gives up corners that a person's snake depends on, so that is no fault.
    pub saves_corner: bool,
}

/// The word for how much a move lost. docs/review.md has the games that the limits were fitted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// The move is the best, or exactly as good.
    Best,
    /// The move is behind by no more than sound players differ in style.
    Fine,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// The review of a recorded game, which advances one move at a time.
pub struct Review {
    pub recording: Recording,
    /// The game as far as it has been reviewed.
    pub game: Game,
    /// The opinion of each move so far.
    pub opinions: Vec<Opinion>,
}

impl Opinion {
    /// Weighs a move with a learned player's reviewer. It returns `None` if the move is blocked.
    pub fn of(game: &Game, played: Direction, reviewer: &mut dyn Thinker) -> Option<Opinion> {
        let thoughts = reviewer.think(&game.position, REVIEW_DEPTH);
        let best = thoughts.best()?;
        let best_value = thoughts.value(best)?;
        let gap = best_value.abs_diff(thoughts.value(played)?);
        Opinion::new(&game.position, [played, best], best_value, gap)
    }

    fn new(
        position: &Position,
        [played, best]: [Direction; 2],
        best_value: Value,
        gap: u32,
    ) -> Option<Opinion> {
        let mut opinion = Opinion { best_value, gap, saves_corner: false };
        if let Grade::Inaccuracy | Grade::Mistake = opinion.grade() {
            let [played, best] = [played, best].map(|way| Classic.slide(&position.board, way));
            let (played, best) = (played?, best?);
            opinion.saves_corner = cornered_tile(&played.before).is_some()
                && cornered_tile(&played.after).is_some()
                && cornered_tile(&best.after).is_none()
                && risk::of_slide(&Classic, position, &played).0 == 0.0;
        }
        Some(opinion)
    }

    /// By how many whole moves the network expects this move to shorten the game.
    pub fn loss(self) -> u32 {
        self.gap / MOVE as u32
    }

    pub fn grade(self) -> Grade {
        match self.loss() {
            _ if self.gap == 0 => Grade::Best,
            _ if self.saves_corner => Grade::Fine,
            ..100 => Grade::Fine,
            100..300 => Grade::Inaccuracy,
            300..1000 => Grade::Mistake,
            _ => Grade::Blunder,
        }
    }

    /// The health of the board on which the move was played.
    pub fn health_before(self) -> f32 {
        health(self.best_value)
    }

    /// The health that the move was expected to leave, before its new tile came.
    pub fn health_after(self) -> f32 {
        health(self.best_value.saturating_sub_unsigned(self.gap))
    }
}

/// A value as the height of a review's graph, from 0 for a lost game to 1. Most of any game is spent
/// near the top, so a square root spreads that part out.
fn health(value: Value) -> f32 {
    let (lost, top) = GRAPHED_MOVES;
    1.0 - ((top - value as f32 / MOVE as f32) / (top - lost)).clamp(0.0, 1.0).sqrt()
}

impl Grade {
    pub fn name(self) -> &'static str {
        ["best", "fine", "inaccuracy", "mistake", "blunder"][self as usize]
    }
}

impl Review {
    pub fn new(recording: Recording) -> Review {
        Review { game: recording.game_after(0), recording, opinions: Vec::new() }
    }

    /// Reviews one more move, and returns that move. It returns `None` at the end of the game.
    pub fn advance(&mut self, reviewer: &mut dyn Thinker) -> Option<Direction> {
        let played = self.recording.next_direction(&self.game)?;
        self.opinions.push(Opinion::of(&self.game, played, reviewer)?);
        self.recording.play(&mut self.game);
        Some(played)
    }
}

/// One move of a recorded game, beside the others that were open to the player.
pub struct Critique<'a> {
    pub analysis: &'a Analysis,
    pub played: &'a Candidate,
    /// It has a meaning only if the analysis is the reviewer's.
    pub opinion: Opinion,
    /// Why the best move beats the one that was played, or the runner-up if it was itself played.
    pub reason: Reason,
}

impl Critique<'_> {
    /// Returns `None` if the move is blocked.
    pub fn of(analysis: &Analysis, direction: Direction) -> Option<Critique<'_>> {
        let played = analysis.candidate(direction)?;
        let (best, value) = (analysis.best().direction(), analysis.best_value);
        let opinion = Opinion::new(&analysis.position, [direction, best], value, played.gap)?;
        let reason = match direction == best {
            true => analysis.reason().clone(),
            false => analysis.reason_against(direction),
        };
        Some(Critique { analysis, played, opinion, reason })
    }

    /// The reason as a sentence, or `None` if nothing simple sets the two moves apart.
    /// [`reason_from_rules`](crate::reason_from_rules) then looks further.
    pub fn sentence(&self) -> Option<String> {
        if self.opinion.saves_corner {
            let played = self.played.direction().title();
            return Some(format!("{played} keeps the corner, which is sound."));
        }
        (self.reason.fact != Fact::NothingSimple)
            .then(|| self.analysis.sentence(&self.reason).text())
    }
}
