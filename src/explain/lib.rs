//! A finished search in plain words: a verdict for each move, and a sentence on why one won.
//!
//! It is a crate apart from the search so that the page can build it for size.
#![deny(unsafe_code)]

mod contrast;
mod damage;
mod fact;
mod formation;
mod lookahead;
mod reason;
mod review;
mod risk;
mod sentence;
mod summary;
mod terms;

use std::cell::OnceCell;

pub use damage::damages;
pub use fact::{Damage, Fact};
pub use formation::{BoardLine, cornered_tile, largest_made, ripe_chain};
pub use lookahead::reason_from_rules;
pub use reason::Reason;
pub use review::{Critique, Grade, Opinion, REVIEW_DEPTH, Review};
pub use risk::{GAMBLE_RISK, Hazard};
pub use sentence::{Sentence, damage_done};
pub use summary::{Mistake, grade_counts, share_agreed, worst_mistakes};
pub use terms::Term;
pub use tilesaver_game::notation::with_article;
use tilesaver_game::{Direction, Position, Rules, Slide, Spawn};

use tilesaver_ai::eval::{Margins, Value};
use tilesaver_ai::search::{Branch, JobResult, Thinker};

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
    pub outcomes: Vec<Outcome>,
}

/// A new tile that may follow a move, and how things stand once it has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub spawn: Spawn,
    /// The chance that this is the tile that comes.
    pub chance: f64,
    /// The chance that the game is then over, at once or after the safest reply.
    pub risk: f64,
    /// The search's value of the best reply. A search of one ply does not look at new tiles.
    pub value: Option<Value>,
    /// That reply. In Threes it is the one for the likeliest preview.
    pub reply: Option<Direction>,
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
    position: Position,
    /// Whether the values are those of the game's heuristic.
    has_terms: bool,
    reason: OnceCell<Box<Reason>>,
}

impl Analysis {
    /// Analyses the search that `thinker` has finished on `position`. It returns `None` if no move
    /// is left.
    pub fn new(
        rules: &'static dyn Rules,
        position: &Position,
        thinker: &dyn Thinker,
    ) -> Option<Analysis> {
        let (thoughts, mut results) = (thinker.thoughts(), thinker.job_results());
        let best_value = thoughts.value(thoughts.best()?)?;
        let mut candidates: Vec<Candidate> = Vec::new();
        for direction in Direction::ALL {
            let Some(branch) = thoughts.branches[direction as usize] else { continue };
            let own_results = results.split_off(..branch.jobs as usize).unwrap_or_default();
            let Some(slide) = rules.slide(&position.board, direction) else { continue };
            let (risk, mut outcomes) = risk::of_slide(rules, position, &slide);
            if thoughts.plies > 1 {
                add_values(&mut outcomes, own_results);
            }
            let gap = best_value.abs_diff(branch.value()?);
            // Of equal moves the first stays ahead, as it does in the search.
            let place = candidates.iter().take_while(|earlier| earlier.gap <= gap).count();
            candidates.insert(place, Candidate { slide, gap, risk, outcomes });
        }
        (!candidates.is_empty()).then_some(Analysis {
            rules,
            candidates,
            best_value,
            margins: thinker.margins(),
            plies: thoughts.plies,
            position: *position,
            has_terms: thinker.has_terms(),
            reason: OnceCell::new(),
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
        Hazard { risk: self.risk_of_losing(self.best()), prospect: None }
    }

    pub fn verdict(&self, direction: Direction) -> Verdict {
        let risk = self.candidate(direction).map_or(0.0, |own| self.risk_of_losing(own));
        match self.verdict_by_value(direction) {
            Verdict::Best => Verdict::Best,
            _ if risk > 0.0 => Verdict::Risk(percent(risk)),
            verdict => verdict,
        }
    }

    /// The verdict that a move's value alone gives it, which is never a risk.
    pub fn verdict_by_value(&self, direction: Direction) -> Verdict {
        match self.candidate(direction).map(|candidate| candidate.gap) {
            None => Verdict::Blocked,
            _ if direction == self.best().direction() => Verdict::Best,
            Some(gap) if gap <= self.margins.slight => Verdict::AsGood,
            Some(gap) if gap < self.margins.serious => Verdict::Worse,
            _ => Verdict::Bad,
        }
    }
}

/// Gives each outcome the mean of its jobs. In Threes a new tile has a job for each preview that can
/// follow it.
fn add_values(outcomes: &mut [Outcome], results: &[JobResult]) {
    let jobs_each = (results.len() / outcomes.len().max(1)).max(1);
    for (outcome, jobs) in outcomes.iter_mut().zip(results.chunks(jobs_each)) {
        let mut own = Branch::default();
        jobs.iter().for_each(|job| own.finish_job(job.value, job.weight));
        outcome.value = own.value();
        outcome.reply = jobs.iter().max_by_key(|job| job.weight).and_then(|job| job.reply);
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
