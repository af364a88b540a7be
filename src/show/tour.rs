//! A moment's script: the board tries each direction in turn, and then the winner is named.
//!
//! Whether a move is worth a moment is known only once its search is done, so the tour replays
//! the search's results in the order in which they came.

use tilesaver_ai::explain::{Analysis, Candidate, TileRisk};
use tilesaver_ai::search::{Branch, Thinker, Thoughts};
use tilesaver_game::{Direction, Spawn};

use super::caption::{Caption, Tone};
use super::director::Moment;
use super::tiles::ease_out;

const OPENING_MS: f64 = 450.0;
const TRIAL_MS: f64 = 1350.0;
const VERDICT_MS: f64 = 3000.0;
/// Four trials are a little quicker, to stay within this.
const MOST_TRIALS_MS: f64 = 4400.0;
/// In a shorter trial there is no time to read a remark.
const READING_MS: f64 = 800.0;
/// As shares of a trial: the tiles have slid, the last new tile is in, and the tiles start back.
const SLID: f64 = 0.18;
const DEALT: f64 = 0.58;
const RETURNING: f64 = 0.89;
/// A new tile with at least this risk is marked as losing.
const LOSING_RISK: f64 = 0.5;

/// What the search found for one new tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// At depth 1 the search does not look at new tiles.
    Unknown,
    /// The best reply to it is at least about as good as the winner's average.
    Fine,
    Poor,
    Risky,
    Losing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewTile {
    pub spawn: Spawn,
    pub mark: Mark,
    /// The direction's running average with this tile counted.
    branch: Branch,
}

pub struct Trial {
    pub direction: Direction,
    pub new_tiles: Vec<NewTile>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beat {
    Opening,
    Trial {
        index: usize,
        /// How far the tiles have slid, from 0 to 1.
        way: f32,
        /// How many of the new tiles have been counted.
        dealt: usize,
    },
    /// The winner is tried once more, and stays in place until it is played.
    Verdict {
        way: f32,
    },
}

pub struct Tour {
    pub moment: Moment,
    pub trials: Vec<Trial>,
    pub length_ms: f64,
    opening_ms: f64,
    trial_ms: f64,
    finished: Thoughts,
}

impl Tour {
    /// It is played faster if it would otherwise last longer than `longest_ms`.
    pub fn new(analysis: &Analysis, thinker: &dyn Thinker, longest_ms: f64) -> Tour {
        let finished = *thinker.thoughts();
        let mut outcomes = thinker.outcomes().iter();
        let mut trial = |direction: Direction| {
            let jobs = finished.branches[direction as usize]?.jobs;
            let tiles = &analysis.candidate(direction)?.new_tiles;
            let mut branch = Branch::new(jobs);
            let mut mine = outcomes.by_ref().take(jobs as usize);
            // In Threes a tile has a job for each preview that can follow it. At depth 1 the
            // whole direction is one job.
            let jobs_per_tile = (jobs as usize / tiles.len()).max(1);
            let new_tile = |tile: &TileRisk| {
                let mut own = Branch::default();
                for outcome in mine.by_ref().take(jobs_per_tile) {
                    own.finish_job(outcome.value, outcome.weight);
                    branch.finish_job(outcome.value, outcome.weight);
                }
                NewTile { spawn: tile.spawn, mark: mark(analysis, tile, own), branch }
            };
            let new_tiles = tiles.iter().map(new_tile).collect();
            Some(Trial { direction, new_tiles })
        };
        let trials: Vec<Trial> = Direction::ALL.into_iter().filter_map(&mut trial).collect();
        let count = trials.len() as f64;
        let trials_ms = (TRIAL_MS * count).min(MOST_TRIALS_MS);
        let whole_ms = OPENING_MS + trials_ms + VERDICT_MS;
        // When time is short there is no opening, and the verdict keeps its share.
        let (opening_ms, trials_ms) = match whole_ms <= longest_ms {
            true => (OPENING_MS, trials_ms),
            false => (0.0, trials_ms * longest_ms / whole_ms),
        };
        Tour {
            moment: Moment::of(analysis),
            trials,
            length_ms: whole_ms.min(longest_ms),
            opening_ms,
            trial_ms: trials_ms / count,
            finished,
        }
    }

    /// What is shown this far in, and for how long it stays just so.
    pub fn beat(&self, time_ms: f64, is_animated: bool) -> (Beat, f64) {
        if time_ms < self.opening_ms {
            return (Beat::Opening, self.opening_ms - time_ms);
        }
        let trials_done = (time_ms - self.opening_ms) / self.trial_ms;
        let (index, share) = (trials_done as usize, trials_done.fract());
        let Some(trial) = self.trials.get(index) else {
            let share = (trials_done - self.trials.len() as f64) / SLID;
            return match share < 1.0 && is_animated {
                true => (Beat::Verdict { way: ease_out(share as f32) }, 0.0),
                false => (Beat::Verdict { way: 1.0 }, self.length_ms - time_ms),
            };
        };
        let count = trial.new_tiles.len();
        let per_tile = (DEALT - SLID) / count as f64;
        let (way, dealt, until) = match share {
            ..SLID if is_animated => (ease_out((share / SLID) as f32), 0, share),
            ..SLID => (1.0, 0, SLID),
            ..DEALT => {
                let dealt = (((share - SLID) / per_tile) as usize + 1).min(count);
                (1.0, dealt, SLID + dealt as f64 * per_tile)
            }
            ..RETURNING => (1.0, count, RETURNING),
            _ if is_animated => {
                (1.0 - ease_out(((share - RETURNING) / (1.0 - RETURNING)) as f32), count, share)
            }
            _ => (0.0, count, 1.0),
        };
        (Beat::Trial { index, way, dealt }, (until - share) * self.trial_ms)
    }

    /// The search as it stood at this beat.
    pub fn thoughts(&self, beat: Beat) -> Thoughts {
        let (current, dealt) = match beat {
            Beat::Opening => (0, 0),
            Beat::Trial { index, dealt, .. } => (index, dealt),
            Beat::Verdict { .. } => return self.finished,
        };
        let mut thoughts = self.finished;
        for (index, trial) in self.trials.iter().enumerate().skip(current) {
            let counted = &trial.new_tiles[..if index == current { dealt } else { 0 }];
            if counted.len() == trial.new_tiles.len() {
                continue;
            }
            let counted = counted.last();
            if let Some(branch) = &mut thoughts.branches[trial.direction as usize] {
                *branch = counted.map_or(Branch::new(branch.jobs), |tile| tile.branch);
            }
        }
        thoughts
    }

    pub fn caption(&self, beat: Beat, analysis: &Analysis) -> Caption {
        let tried = |index: usize| analysis.candidate(self.trials[index].direction);
        match beat {
            Beat::Opening if self.moment == Moment::CloseCall => {
                Caption::new("A close call…", "", Tone::Warning)
            }
            Beat::Trial { index, .. } if let Some(candidate) = tried(index) => {
                self.trial_caption(analysis, candidate)
            }
            Beat::Opening | Beat::Trial { .. } => Caption::new("Which way?", "", Tone::Accent),
            Beat::Verdict { .. } => Caption::new("", &analysis.sentence(), Tone::Accent),
        }
    }

    fn trial_caption(&self, analysis: &Analysis, candidate: &Candidate) -> Caption {
        let direction = candidate.direction().title();
        let tone =
            if analysis.risk_of_losing(candidate) > 0.0 { Tone::Danger } else { Tone::Accent };
        match self.trial_ms < READING_MS {
            true => Caption::new(&format!("If {direction}…"), "", tone),
            false => Caption::new(&format!("If {direction}:"), &analysis.remark(candidate), tone),
        }
    }
}

fn mark(analysis: &Analysis, tile: &TileRisk, found: Branch) -> Mark {
    let is_poor = |value| {
        i64::from(analysis.best_value) - i64::from(value) > i64::from(analysis.margins.slight)
    };
    match found.value() {
        _ if tile.risk >= LOSING_RISK => Mark::Losing,
        _ if tile.risk > 0.0 => Mark::Risky,
        _ if analysis.plies == 1 => Mark::Unknown,
        Some(value) if is_poor(value) => Mark::Poor,
        _ => Mark::Fine,
    }
}
