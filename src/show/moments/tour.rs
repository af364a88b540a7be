//! The tour, which is the moment for a decision or a close call. The board tries each legal move in
//! turn with the new tiles that could follow, and then a sentence says why the best move won.
//!
//! Whether a move is worth a moment is known only once its search is done, so the tour replays
//! the search's results in the order in which they came.

use tilesaver_ai::explain::{Analysis, CLOSE_CALL_RISK, Candidate, TileRisk, Verdict, percent};
use tilesaver_ai::search::{Branch, JobResult, Thinker, Thoughts};
use tilesaver_game::Direction;

use super::{Cue, Moment, Playhead};
use crate::bars::Weighing;
use crate::director::Director;
use crate::tiles::{self, ease_out};
use crate::{Caption, Heading, Mark, MomentKind, NewTile, Scene, Session, Tone};

/// The usual lengths of the opening, of one trial, and of the conclusion.
const OPENING_MS: f64 = 450.0;
const TRIAL_MS: f64 = 1350.0;
const CONCLUSION_MS: f64 = 3000.0;
/// The most time for all the trials together, which makes four trials a little quicker than three.
const MOST_TRIALS_MS: f64 = 4400.0;
/// The shortest trial that leaves time to read a remark about its move.
const READING_MS: f64 = 800.0;
/// Points within a trial, as shares of its length: the tiles have slid, the last new tile is
/// showing, and the tiles start to slide back.
const SLID: f64 = 0.18;
const ALL_SHOWN: f64 = 0.58;
const RETURNING: f64 = 0.89;
/// A new tile with at least this risk is marked as losing.
const LOSING_RISK: f64 = 0.5;

struct Tour {
    kind: MomentKind,
    analysis: Analysis,
    /// The search as it ended.
    finished: Thoughts,
    trials: Vec<Trial>,
    length_ms: f64,
    opening_ms: f64,
    trial_ms: f64,
}

/// One legal move, as the tour tries it.
struct Trial {
    candidate: Candidate,
    new_tiles: Vec<NewTile>,
    /// The move's running average: first with no new tile counted, and then after each one.
    averages: Vec<Branch>,
}

/// What a tour shows at one instant. `slid` is how far the tiles have slid, from 0 to 1.
#[derive(Clone, Copy)]
enum Beat {
    Opening,
    /// The trial with this index is under way, and `shown` of its new tiles are on the board.
    Trial {
        index: usize,
        slid: f32,
        shown: usize,
    },
    /// The best move slides once more, and its tiles stay in place until it is played.
    Conclusion {
        slid: f32,
    },
}

/// A move gets a tour if it must be explained, or if the director finds it worth one.
pub fn offer(cue: Cue, _: &Session, director: &mut Director) -> Option<Box<dyn Moment>> {
    let (Cue::BeforeMove { analysis, thinker } | Cue::Explain { analysis, thinker, .. }) = cue
    else {
        return None;
    };
    let is_close_call = analysis.worst_risk() >= CLOSE_CALL_RISK;
    let longest_ms = match cue {
        Cue::Explain { longest_ms, .. } => longest_ms,
        _ if is_close_call => director.wants_close_call().then_some(f64::INFINITY)?,
        _ => director.wants_decision(analysis).then_some(f64::INFINITY)?,
    };
    let kind = if is_close_call { MomentKind::CloseCall } else { MomentKind::Decision };
    Some(Box::new(Tour::new(kind, analysis, thinker, longest_ms)))
}

impl Tour {
    /// The tour is played faster if it would otherwise last longer than `longest_ms`.
    fn new(kind: MomentKind, analysis: &Analysis, thinker: &dyn Thinker, longest_ms: f64) -> Tour {
        let (finished, mut results) = (*thinker.thoughts(), thinker.job_results());
        let trial = |direction: Direction| {
            let jobs = finished.branches[direction as usize]?.jobs;
            let own_results = results.split_off(..jobs as usize)?;
            Some(Trial::new(analysis, analysis.candidate(direction)?, own_results))
        };
        let trials: Vec<Trial> = Direction::ALL.into_iter().filter_map(trial).collect();
        let count = trials.len() as f64;
        let trials_ms = (TRIAL_MS * count).min(MOST_TRIALS_MS);
        let whole_ms = OPENING_MS + trials_ms + CONCLUSION_MS;
        // When time is short the opening is left out, and its share goes to the conclusion.
        let (opening_ms, trials_ms) = match whole_ms <= longest_ms {
            true => (OPENING_MS, trials_ms),
            false => (0.0, trials_ms * longest_ms / whole_ms),
        };
        let (length_ms, trial_ms) = (whole_ms.min(longest_ms), trials_ms / count);
        Tour { kind, analysis: analysis.clone(), finished, trials, length_ms, opening_ms, trial_ms }
    }

    /// The beat at the playhead, and for how many milliseconds it stays the same.
    fn beat(&self, Playhead { elapsed_ms, is_animated }: Playhead) -> (Beat, f64) {
        if elapsed_ms < self.opening_ms {
            return (Beat::Opening, self.opening_ms - elapsed_ms);
        }
        let trials_done = (elapsed_ms - self.opening_ms) / self.trial_ms;
        let (index, share) = (trials_done as usize, trials_done.fract());
        let Some(trial) = self.trials.get(index) else {
            let share = (trials_done - self.trials.len() as f64) / SLID;
            return match share < 1.0 && is_animated {
                true => (Beat::Conclusion { slid: ease_out(share as f32) }, 0.0),
                false => (Beat::Conclusion { slid: 1.0 }, self.length_ms - elapsed_ms),
            };
        };
        let count = trial.new_tiles.len();
        let per_tile = (ALL_SHOWN - SLID) / count as f64;
        let (slid, shown, until) = match share {
            ..SLID if is_animated => (ease_out((share / SLID) as f32), 0, share),
            ..SLID => (1.0, 0, SLID),
            ..ALL_SHOWN => {
                let shown = (((share - SLID) / per_tile) as usize + 1).min(count);
                (1.0, shown, SLID + shown as f64 * per_tile)
            }
            ..RETURNING => (1.0, count, RETURNING),
            _ if is_animated => {
                (1.0 - ease_out(((share - RETURNING) / (1.0 - RETURNING)) as f32), count, share)
            }
            _ => (0.0, count, 1.0),
        };
        (Beat::Trial { index, slid, shown }, (until - share) * self.trial_ms)
    }

    /// The verdict on a move that has been tried while others have not. Only a risk is given this
    /// early, because the other verdicts compare moves.
    fn early_verdict(&self, candidate: &Candidate) -> Option<Verdict> {
        match percent(self.analysis.risk_of_losing(candidate)) {
            0 => (self.kind == MomentKind::CloseCall).then_some(Verdict::Safe),
            risk => Some(Verdict::Risk(risk)),
        }
    }

    fn trial_caption(&self, candidate: &Candidate) -> Caption {
        let (analysis, direction) = (&self.analysis, candidate.direction().title());
        let tone =
            if analysis.risk_of_losing(candidate) > 0.0 { Tone::Danger } else { Tone::Accent };
        match self.trial_ms < READING_MS {
            true => Caption::new(&format!("If {direction}…"), "", tone),
            false => Caption::new(&format!("If {direction}:"), &analysis.remark(candidate), tone),
        }
    }
}

impl Moment for Tour {
    fn kind(&self) -> MomentKind {
        self.kind
    }

    fn length_ms(&self) -> f64 {
        self.length_ms
    }

    fn rest_ms(&self, playhead: Playhead) -> f64 {
        self.beat(playhead).1
    }

    /// Winds the search back to where it stood when it had counted the new tiles shown so far.
    fn edit_weighing(&self, playhead: Playhead, weighing: &mut Weighing) {
        let (current, shown, highlighted) = match self.beat(playhead).0 {
            Beat::Opening => (0, 0, None),
            Beat::Trial { index, shown, .. } => {
                (index, shown, Some(self.trials[index].candidate.direction()))
            }
            Beat::Conclusion { .. } => return,
        };
        (weighing.highlighted, weighing.outlined) = (highlighted, None);
        for (index, trial) in self.trials.iter().enumerate() {
            let direction = trial.candidate.direction() as usize;
            let counted = if index == current { shown } else { 0 };
            let branch = match index < current || counted == trial.new_tiles.len() {
                true => self.finished.branches[direction],
                false => Some(trial.averages[counted]),
            };
            weighing.thoughts.branches[direction] = branch;
            let is_done = branch.is_some_and(|branch| branch.is_done());
            weighing.verdicts[direction] = self.early_verdict(&trial.candidate).filter(|_| is_done);
        }
    }

    fn edit_scene<'a>(&'a self, playhead: Playhead, scene: &mut Scene<'a>) {
        let is_close_call = self.kind == MomentKind::CloseCall;
        let (title, opening, tone) = match is_close_call {
            true => ("Close call", "A close call…", Tone::Warning),
            false => ("Trying each move", "Which way?", Tone::Accent),
        };
        scene.heading = Heading { title: title.into(), tone: Some(tone), note: String::new() };
        scene.rim = is_close_call.then_some(tone);
        match self.beat(playhead).0 {
            Beat::Opening => scene.caption = Some(Caption::new(opening, "", tone)),
            Beat::Trial { index, slid, shown } => {
                let Trial { candidate, new_tiles, .. } = &self.trials[index];
                scene.caption = Some(self.trial_caption(candidate));
                scene.tiles = tiles::tried(&candidate.slide, slid);
                scene.pointed_direction = Some(candidate.direction());
                if slid == 1.0 {
                    (scene.new_tiles, scene.new_tiles_shown) = (new_tiles, shown);
                }
                if shown > 0 {
                    scene.heading.note = format!("new tile {shown} of {}", new_tiles.len());
                }
            }
            Beat::Conclusion { slid } => {
                let best = self.analysis.best();
                scene.caption = Some(Caption::new("", &self.analysis.sentence(), Tone::Accent));
                scene.tiles = tiles::tried(&best.slide, slid);
                scene.pointed_direction = Some(best.direction());
                if slid == 1.0 {
                    scene.mentioned_cells = self.analysis.reason().cells;
                }
            }
        }
    }
}

impl Trial {
    /// `results` are those of the search's jobs for this move, in their order.
    fn new(analysis: &Analysis, candidate: &Candidate, results: &[JobResult]) -> Trial {
        // In Threes a new tile has a job for each preview that can follow it. At depth 1 the whole
        // move is one job, which counts with the first tile.
        let mut jobs_by_tile = results.chunks((results.len() / candidate.new_tiles.len()).max(1));
        let mut running = Branch::new(results.len() as u32);
        let (mut new_tiles, mut averages) = (Vec::new(), vec![running]);
        for tile in &candidate.new_tiles {
            let mut own = Branch::default();
            for result in jobs_by_tile.next().unwrap_or_default() {
                own.finish_job(result.value, result.weight);
                running.finish_job(result.value, result.weight);
            }
            new_tiles.push(NewTile { spawn: tile.spawn, mark: mark(analysis, tile, own) });
            averages.push(running);
        }
        Trial { candidate: candidate.clone(), new_tiles, averages }
    }
}

/// The mark for a new tile. `found` holds the results of that tile's own jobs.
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
