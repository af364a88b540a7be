//! The moments at the two ends of a cascade: the chain lights up, and if the AI then leaves it, the
//! show says so. A cascade that succeeds ends in a milestone.

use tilesaver_explain::ripe_chain;
use tilesaver_game::Rank;

use super::{Cue, Moment, Playhead};
use crate::cascade::{Cascade, grandeur, merges_left};
use crate::director::Director;
use crate::tempo::{REQUESTED_MOVE_SPEED, Tempo};
use crate::{Caption, MomentKind, Scene, Session, Tone};

/// How long the panel takes to fade out or in.
pub const FADE_MS: f64 = 500.0;
/// How long each link of the chain takes to light up, and how long the whole chain is then shown.
const LINK_MS: f64 = 160.0;
const LIT_MS: f64 = 900.0;
const FAILURE_MS: f64 = 2600.0;
/// The most moves in a row that may bring the goal no nearer: while the chain is whole, and while it
/// is not. A chain often needs a move or two to line its next pair up, and a network is in no hurry
/// over a merge that cannot go wrong.
const MOST_DETOURS: u32 = 14;
const MOST_DETOURS_IN_PIECES: u32 = 4;

/// The chain lights up, from its largest tile down.
struct Opening {
    cascade: Cascade,
    links: usize,
    tempo: Tempo,
}

/// The cascade has stopped short of its goal.
struct Failure {
    cascade: Cascade,
    caption: Caption,
}

/// Opens a cascade when the AI starts to merge along a chain, and follows one that is under way.
pub fn offer(cue: Cue, _: &Session, director: &mut Director) -> Option<Box<dyn Moment>> {
    let Cue::BeforeMove { analysis, .. } = cue else { return None };
    let (rules, slide) = (analysis.rules, &analysis.best().slide);
    let goal = slide.before.top_rank() + 1;
    grandeur(rules, goal)?;
    let [before, after] =
        [&slide.before, &slide.after].map(|board| merges_left(board, goal).unwrap_or(Rank::MAX));
    if let Some(cascade) = &mut director.cascade {
        cascade.detours = if after < before { 0 } else { cascade.detours + 1 };
        let cascade = *cascade;
        let is_whole = ripe_chain(rules, &slide.before).is_some();
        if cascade.detours <= if is_whole { MOST_DETOURS } else { MOST_DETOURS_IN_PIECES } {
            director.note_slow_move(cascade.tempo(rules).period());
            return None;
        }
        (director.cascade, director.failed_cascade) = (None, Some((goal, before)));
        return Some(Box::new(Failure {
            cascade,
            caption: failure_caption(rules.tile_value(goal), is_whole),
        }));
    }
    // After a failure, the same goal is announced again only from nearer, so that it does not nag.
    let is_fresh = director
        .failed_cascade
        .is_none_or(|(failed, left)| failed != goal || before < left.clamp(2, 4));
    if after >= before || !is_fresh || after > 0 && ripe_chain(rules, &slide.after).is_none() {
        return None;
    }
    let links = ripe_chain(rules, &slide.before)?.len();
    let cascade = *director.cascade.insert(Cascade { goal, detours: 0 });
    director.note_slow_move(cascade.tempo(rules).period());
    Some(Box::new(Opening { cascade, links, tempo: cascade.tempo(rules) }))
}

fn failure_caption(goal: u32, is_whole: bool) -> Caption {
    match is_whole {
        true => {
            Caption::new("Not yet:", &format!("it leaves the {goal} for later."), Tone::Warning)
        }
        false => {
            Caption::new("The chain has come apart:", &format!("{goal} must wait."), Tone::Warning)
        }
    }
}

impl Opening {
    /// When the whole chain is lit.
    fn lit_ms(&self) -> f64 {
        FADE_MS + LINK_MS * self.links as f64
    }
}

impl Moment for Opening {
    fn kind(&self) -> Option<MomentKind> {
        Some(MomentKind::Milestone)
    }

    fn length_ms(&self) -> f64 {
        self.lit_ms() + LIT_MS
    }

    fn rest_ms(&self, playhead: Playhead) -> f64 {
        playhead.rest_ms(&[0.0..self.lit_ms()], self.length_ms())
    }

    fn tempo_after(&self) -> Tempo {
        self.tempo
    }

    fn edit_scene(&self, playhead: Playhead, scene: &mut Scene) {
        self.cascade.edit_scene(scene, true);
        scene.spotlight = playhead.share_of(0.0..FADE_MS);
        let lit = playhead.share_of(FADE_MS..self.lit_ms()) * self.links as f32;
        scene.chain.truncate(lit as usize);
    }
}

impl Moment for Failure {
    fn kind(&self) -> Option<MomentKind> {
        Some(MomentKind::Milestone)
    }

    fn length_ms(&self) -> f64 {
        FAILURE_MS
    }

    fn rest_ms(&self, playhead: Playhead) -> f64 {
        playhead.rest_ms(&[FAILURE_MS - FADE_MS..FAILURE_MS], FAILURE_MS)
    }

    fn tempo_after(&self) -> Tempo {
        Tempo::new(REQUESTED_MOVE_SPEED)
    }

    fn edit_scene(&self, playhead: Playhead, scene: &mut Scene) {
        self.cascade.edit_scene(scene, true);
        scene.spotlight = playhead.fading_out(FAILURE_MS - FADE_MS..FAILURE_MS);
        (scene.caption, scene.rim) = (Some(self.caption.clone()), Some(Tone::Warning));
    }
}
