//! A finished search in plain words: a verdict for each move, and a sentence on why one won.

mod fact;
mod prospect;
mod review;
mod risk;
mod sentence;

pub use fact::{Fact, Reason, cornered_tile};
pub use prospect::{Evidence, PROSPECT_SUMS, PROSPECT_TILE};
pub use review::{Mistake, REVIEW_DEPTH, Review, moves_lost};
pub use risk::{CLOSE_CALL_RISK, Hazard, TileRisk};
pub use sentence::with_article;
use tilesaver_game::{Direction, Position, Rules, Slide};

use crate::eval::{Margins, Value};
use crate::search::Thoughts;

/// One legal move, with its value and its risk.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub slide: Slide,
    /// How far this move's value is behind the best move's.
    pub gap: u32,
    /// The chance that the game is over after this move or the next, if the next is chosen to
    /// survive. It is exact, whatever the search's depth.
    pub risk: f64,
    /// Every new tile that can follow, in the order of the search's jobs.
    pub new_tiles: Vec<TileRisk>,
}

/// The explainer's word for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The move is illegal.
    Blocked,
    Best,
    /// The move is behind the best by no more than the evaluator's slight margin.
    AsGood,
    /// The move is behind by more than the slight margin, and less than the serious one.
    Worse,
    /// The move is behind by the serious margin or more.
    Bad,
    /// The move has this risk of losing, in percent. A move that is not the best and has any risk
    /// gets this verdict instead of `AsGood`, `Worse` or `Bad`.
    Risk(u32),
    /// The move has no risk. The show says this while it is still trying the other moves.
    Safe,
}

/// The legal moves of one position, ranked by a finished search.
#[derive(Clone)]
pub struct Analysis {
    pub rules: &'static dyn Rules,
    /// The legal moves, best first. There is at least one.
    pub candidates: Vec<Candidate>,
    pub best_value: Value,
    /// The gaps in value that the evaluator counts as slight and as serious.
    pub margins: Margins,
    /// How many moves ahead the search looked.
    pub plies: u8,
}

impl Analysis {
    /// Analyses the search's `thoughts` on `position`. It returns `None` if no move is left.
    pub fn new(
        rules: &'static dyn Rules,
        position: &Position,
        thoughts: &Thoughts,
        margins: Margins,
    ) -> Option<Analysis> {
        let best_value = thoughts.value(thoughts.best()?)?;
        let mut candidates: Vec<Candidate> = Vec::new();
        for direction in Direction::ALL {
            let Some(value) = thoughts.value(direction) else { continue };
            let Some(slide) = rules.slide(&position.board, direction) else { continue };
            let (risk, new_tiles) = risk::of_slide(rules, position, &slide);
            let gap = best_value.abs_diff(value);
            // Of equal moves the first stays ahead, as it does in the search.
            let place = candidates.iter().take_while(|earlier| earlier.gap <= gap).count();
            candidates.insert(place, Candidate { slide, gap, risk, new_tiles });
        }
        let plies = thoughts.plies;
        (!candidates.is_empty()).then_some(Analysis {
            rules,
            candidates,
            best_value,
            margins,
            plies,
        })
    }

    pub fn best(&self) -> &Candidate {
        &self.candidates[0]
    }

    /// The candidate for a direction, or `None` if that direction is blocked.
    pub fn candidate(&self, direction: Direction) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.direction() == direction)
    }

    /// A candidate's risk, or 0 if its move ends the game by winning.
    pub fn risk_of_losing(&self, candidate: &Candidate) -> f64 {
        risk::of_losing(self.rules, &candidate.slide, candidate.risk)
    }

    /// The hazard of playing the best move, with no prospect filled in.
    pub fn hazard(&self) -> Hazard {
        Hazard { taken: self.risk_of_losing(self.best()), worst: self.worst_risk(), prospect: None }
    }

    /// The highest risk of losing among the legal moves.
    pub fn worst_risk(&self) -> f64 {
        self.candidates.iter().map(|candidate| self.risk_of_losing(candidate)).fold(0.0, f64::max)
    }

    pub fn verdict(&self, direction: Direction) -> Verdict {
        let Some(candidate) = self.candidate(direction) else { return Verdict::Blocked };
        match (self.risk_of_losing(candidate), candidate.gap) {
            _ if direction == self.best().direction() => Verdict::Best,
            (risk, _) if risk > 0.0 => Verdict::Risk(percent(risk)),
            (_, gap) if gap <= self.margins.slight => Verdict::AsGood,
            (_, gap) if gap < self.margins.serious => Verdict::Worse,
            _ => Verdict::Bad,
        }
    }
}

impl Candidate {
    pub fn direction(&self) -> Direction {
        self.slide.direction
    }
}

impl Verdict {
    /// The verdict as the panel and `hint` show it.
    pub fn word(self) -> String {
        match self {
            Verdict::Blocked => "blocked",
            Verdict::Best => "best",
            Verdict::AsGood => "as good",
            Verdict::Worse => "worse",
            Verdict::Bad => "bad",
            Verdict::Safe => "safe",
            Verdict::Risk(100) => "loses",
            Verdict::Risk(percent) => return format!("{percent}% risk"),
        }
        .into()
    }
}

/// A chance in whole percent. Only what is impossible comes out as 0, and only what is certain as
/// 100.
pub fn percent(chance: f64) -> u32 {
    let rounded = (100.0 * chance + 0.5) as u32;
    if chance > 0.0 && chance < 1.0 { rounded.clamp(1, 99) } else { rounded }
}
