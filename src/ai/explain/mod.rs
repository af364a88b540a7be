//! A finished search in plain words: a verdict for each move, and a sentence on why one won.

mod fact;
mod prospect;
mod review;
mod risk;
mod sentence;

pub use fact::{Fact, Reason, cornered_tile};
pub use prospect::{PROSPECT_TILE, prospect};
pub use review::{Mistake, REVIEW_DEPTH, Review, moves_lost};
pub use risk::{CLOSE_CALL_RISK, Hazard, TileRisk};
pub use sentence::with_article;
use tilesaver_game::{Direction, Position, Rules, Slide};

use crate::eval::{Margins, Value};
use crate::search::Thoughts;

/// One legal move.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub slide: Slide,
    /// How far its value is behind the best one.
    pub gap: u32,
    /// The chance that the game is over after this move or the next, if the next is chosen to
    /// survive. It is exact, whatever the search's depth.
    pub risk: f64,
    /// Every new tile that can follow, in the order of the search's jobs.
    pub new_tiles: Vec<TileRisk>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Blocked,
    Best,
    AsGood,
    Worse,
    Bad,
    /// In percent. It takes the place of the three words above when there is one.
    Risk(u32),
    /// Given to a move without risk while the others are still being tried.
    Safe,
}

#[derive(Clone)]
pub struct Analysis {
    pub rules: &'static dyn Rules,
    /// The best first.
    pub candidates: Vec<Candidate>,
    pub best_value: Value,
    pub margins: Margins,
    pub plies: u8,
}

impl Analysis {
    /// `None` when no move is left.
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
            // Of equals the first stays ahead, as it does in the search.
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

    pub fn candidate(&self, direction: Direction) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.direction() == direction)
    }

    pub fn risk_of_losing(&self, candidate: &Candidate) -> f64 {
        risk::of_losing(self.rules, &candidate.slide, candidate.risk)
    }

    pub fn hazard(&self) -> Hazard {
        Hazard { taken: self.risk_of_losing(self.best()), worst: self.worst_risk(), prospect: None }
    }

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

/// Only what is impossible comes out as 0, and only what is certain as 100.
pub fn percent(chance: f64) -> u32 {
    let rounded = (100.0 * chance + 0.5) as u32;
    if chance > 0.0 && chance < 1.0 { rounded.clamp(1, 99) } else { rounded }
}
