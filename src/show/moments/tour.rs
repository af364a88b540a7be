//! The tour, which is the moment for a decision. The board tries each legal move in turn with the
//! new tiles that could follow. Then it shows the runner-up with what would punish it, and last the
//! best move, while a sentence says why that won.

use tilesaver_explain::{Candidate, Outcome, percent};

use super::growth::Growth;
use super::retelling::Retelling;
use super::{Cue, Moment, Playhead};
use crate::bars::Weighing;
use crate::director::Director;
use crate::tiles::{self, ease_out};
use crate::{Aside, Caption, Focus, Leads, MomentKind, NewTile, Scene, Session, Tone};

/// The usual length of one trial, and the most time for all of them together.
const TRIAL_MS: f64 = 950.0;
const MOST_TRIALS_MS: f64 = 3000.0;
/// The usual time for showing the rival and the winner, and the share of it that goes to the one
/// that the sentence is about.
const CONCLUSION_MS: f64 = 4700.0;
const SUBJECTS_SHARE: f64 = 0.72;
/// How long the tiles take to slide in the conclusion.
const SLIDE_MS: f64 = 260.0;
/// Points within a trial, as shares of its length: the tiles have slid, the last new tile is
/// showing, and the tiles start to slide back.
const SLID: f64 = 0.2;
const ALL_SHOWN: f64 = 0.62;
const RETURNING: f64 = 0.86;

struct Tour {
    retelling: Retelling,
    sentence: Caption,
    trial_ms: f64,
    /// When the rival's turn in the conclusion ends, and the winner's begins.
    winner_ms: f64,
    length_ms: f64,
}

/// What a tour shows at one instant. `slid` is how far the tiles have slid, from 0 to 1.
#[derive(Clone, Copy)]
enum Beat {
    /// The trial with this index is under way, and `shown` of its new tiles are on the board.
    Trial {
        index: usize,
        slid: f32,
        shown: usize,
    },
    Rival {
        slid: f32,
    },
    /// The best move slides once more, and its tiles stay in place until it is played.
    Winner {
        slid: f32,
    },
}

/// A move is explained if it must be, or if the director finds it worth it. The director also says
/// whether by a tour or by the tree.
pub fn offer(cue: Cue, _: &Session, director: &mut Director) -> Option<Box<dyn Moment>> {
    let (analysis, thinker, longest_ms) = match cue {
        Cue::Explain { analysis, thinker, longest_ms } => (analysis, thinker, longest_ms),
        Cue::BeforeMove { analysis, thinker } if director.wants_decision(analysis) => {
            (analysis, thinker, f64::INFINITY)
        }
        _ => return None,
    };
    let retelling = Retelling::new(analysis, thinker);
    Some(match director.wants_tree(longest_ms == f64::INFINITY && analysis.plies > 1) {
        true => Box::new(Growth::new(retelling, longest_ms)),
        false => Box::new(Tour::new(retelling, longest_ms)),
    })
}

impl Tour {
    /// The tour is played faster if it would otherwise last longer than `longest_ms`.
    fn new(retelling: Retelling, longest_ms: f64) -> Tour {
        let (analysis, trials) = (&retelling.analysis, retelling.moves.len() as f64);
        let trials_ms = (TRIAL_MS * trials).min(MOST_TRIALS_MS);
        let scale = (longest_ms / (trials_ms + CONCLUSION_MS)).min(1.0);
        let reason = analysis.reason();
        let rivals_share = match reason.rival {
            None => 0.0,
            Some(_) if reason.fact.is_about_rival() => SUBJECTS_SHARE,
            Some(_) => 1.0 - SUBJECTS_SHARE,
        };
        Tour {
            sentence: Caption::for_reason(analysis, reason),
            trial_ms: scale * trials_ms / trials,
            winner_ms: scale * (trials_ms + rivals_share * CONCLUSION_MS),
            length_ms: scale * (trials_ms + CONCLUSION_MS),
            retelling,
        }
    }

    /// The beat at the playhead, and for how many milliseconds it stays the same.
    fn beat(&self, playhead: Playhead) -> (Beat, f64) {
        let Playhead { elapsed_ms, is_animated, .. } = playhead;
        let trials_done = elapsed_ms / self.trial_ms;
        let (index, share) = (trials_done as usize, trials_done.fract());
        if index >= self.retelling.moves.len() {
            return self.concluding_beat(playhead);
        }
        let count = self.retelling.tile_count(index);
        let per_tile = (ALL_SHOWN - SLID) / count.max(1) as f64;
        let (slid, shown, until) = match share {
            ..SLID if is_animated => (ease_out((share / SLID) as f32), 0, share),
            ..SLID => (1.0, 0, SLID),
            ..ALL_SHOWN if is_animated => {
                let step = ((share - SLID) / per_tile) as usize + 1;
                (1.0, step.min(count), SLID + step as f64 * per_tile)
            }
            ..RETURNING => (1.0, count, RETURNING),
            _ if is_animated => {
                (1.0 - ease_out(((share - RETURNING) / (1.0 - RETURNING)) as f32), count, share)
            }
            _ => (0.0, count, 1.0),
        };
        (Beat::Trial { index, slid, shown }, (until - share) * self.trial_ms)
    }

    fn concluding_beat(&self, playhead: Playhead) -> (Beat, f64) {
        let (rival_ms, winner_ms) =
            (self.trial_ms * self.retelling.moves.len() as f64, self.winner_ms);
        let [out, back, last] =
            [rival_ms, winner_ms - SLIDE_MS, winner_ms].map(|start| start..start + SLIDE_MS);
        if playhead.elapsed_ms >= winner_ms || self.retelling.analysis.reason().rival.is_none() {
            let slid = ease_out(playhead.share_of(last.clone()));
            return (Beat::Winner { slid }, playhead.rest_ms(&[last], self.length_ms));
        }
        let slid = ease_out(playhead.share_of(out.clone())).min(playhead.fading_out(back.clone()));
        (Beat::Rival { slid }, playhead.rest_ms(&[out, back], winner_ms))
    }

    /// Shows one of the two moves that the sentence compares. The board points at the reason, or in
    /// the other move at the same tiles, so that the two can be compared.
    fn show_compared(&self, candidate: &Candidate, slid: f32, tone: Tone, scene: &mut Scene) {
        let (reason, is_rival) = (self.retelling.analysis.reason(), tone == Tone::Danger);
        scene.tiles = if is_rival {
            tiles::tried(&candidate.slide, slid)
        } else {
            tiles::sliding(&candidate.slide, slid)
        };
        scene.pointer = Some((candidate.direction(), tone));
        scene.caption = Some(self.sentence.clone());
        let winner = self.retelling.analysis.best().direction();
        scene.aside = reason
            .leads
            .zip(reason.rival)
            .map(|(terms, rival)| Aside::Leads(Leads { terms, winner, rival }));
        if slid == 1.0 && is_rival == reason.fact.is_about_rival() {
            let chip = |outcome: Outcome| NewTile {
                spawn: outcome.spawn,
                tone: Some(tone),
                note: format!("{}% chance", percent(outcome.chance)),
            };
            scene.new_tiles.extend(reason.new_tile.map(chip));
            let cells = reason
                .cells
                .iter()
                .copied()
                .chain(reason.new_tile.map(|outcome| outcome.spawn.cell));
            scene.point_at(Focus { cells: cells.collect(), tone });
        } else if slid == 1.0 {
            scene.point_at(Focus {
                cells: self.retelling.analysis.cells_after(reason, candidate),
                tone,
            });
        }
    }
}

impl Moment for Tour {
    fn kind(&self) -> Option<MomentKind> {
        Some(MomentKind::Decision)
    }

    fn length_ms(&self) -> f64 {
        self.length_ms
    }

    fn rest_ms(&self, playhead: Playhead) -> f64 {
        self.beat(playhead).1
    }

    fn edit_weighing(&self, playhead: Playhead, weighing: &mut Weighing) {
        match self.beat(playhead).0 {
            Beat::Trial { index, shown, .. } => self.retelling.wind_back(index, shown, weighing),
            Beat::Rival { .. } => weighing.highlighted = self.retelling.analysis.reason().rival,
            Beat::Winner { .. } => {}
        }
    }

    fn edit_scene(&self, playhead: Playhead, scene: &mut Scene) {
        match self.beat(playhead).0 {
            Beat::Trial { index, slid, shown } => {
                let direction = self.retelling.moves[index].0;
                let Some(candidate) = self.retelling.analysis.candidate(direction) else { return };
                scene.entitle("Trying each move", Tone::Accent);
                scene.caption = Some(self.retelling.caption(index));
                scene.tiles = tiles::tried(&candidate.slide, slid);
                scene.pointer = Some((direction, Tone::Accent));
                let chip = |outcome: &Outcome| NewTile {
                    spawn: outcome.spawn,
                    tone: None,
                    note: String::new(),
                };
                scene
                    .new_tiles
                    .extend(candidate.outcomes[..shown].iter().map(chip).filter(|_| slid == 1.0));
            }
            Beat::Rival { slid } => {
                let rival = &self.retelling.analysis.candidates[1];
                let title = format!("If it played {}", rival.direction().title());
                scene.entitle(&title, Tone::Danger);
                scene.banner = Some((title, Tone::Danger));
                self.show_compared(rival, slid, Tone::Danger, scene);
            }
            Beat::Winner { slid } => {
                let best = self.retelling.analysis.best();
                let title = format!("So it plays {}", best.direction().title());
                scene.entitle(&title, Tone::Accent);
                scene.banner = Some((title, Tone::Accent));
                self.show_compared(best, slid, Tone::Accent, scene);
            }
        }
    }
}
