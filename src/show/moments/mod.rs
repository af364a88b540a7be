//! Moments: the times at which play holds, so that the show can explain or celebrate something.
//!
//! Each kind of moment is one file here. It has a type that implements [`Moment`], and an `offer`
//! function, listed in [`OFFERS`], that says when the moment happens.

mod chain;
mod flashback;
mod gamble;
mod growth;
mod milestone;
mod retelling;
mod tour;

use std::ops::Range;

use tilesaver_ai::search::Thinker;
use tilesaver_explain::Analysis;

use crate::bars::Weighing;
use crate::director::Director;
use crate::hindsight::Inquest;
use crate::tempo::Tempo;
use crate::timeline::Milestone;
use crate::{MomentKind, Scene, Session};

/// Every kind of moment. At each cue, the first one that offers itself is played.
pub const OFFERS: &[Offer] =
    &[gamble::offer, chain::offer, tour::offer, milestone::offer, flashback::offer];

/// A function that returns a moment for a cue, or `None` to let the cue pass. It can ask the
/// director whether the viewer is ready for another moment.
pub type Offer = fn(Cue, &Session, &mut Director) -> Option<Box<dyn Moment>>;

/// A point in a game at which play could hold.
#[derive(Clone, Copy)]
pub enum Cue<'a> {
    /// The AI has chosen its move, and has not played it yet.
    BeforeMove { analysis: &'a Analysis, thinker: &'a dyn Thinker },
    /// As `BeforeMove`, but the move must be explained, in about `longest_ms`. Either the viewer
    /// asked for that, or play is so slow that every move is a moment.
    Explain { analysis: &'a Analysis, thinker: &'a dyn Thinker, longest_ms: f64 },
    /// The AI has played a move, which may have made a new largest tile. The moment begins once
    /// the tiles have slid.
    AfterMove { milestone: Option<Milestone> },
    /// Game Over has been shown, and the next game has not begun.
    AfterGame { inquest: &'a Inquest },
}

/// A point within a moment.
#[derive(Clone, Copy)]
pub struct Playhead {
    /// The time since the moment began.
    pub elapsed_ms: f64,
    /// Whether things may glide. With reduced motion, and in a pause, they must jump.
    pub is_animated: bool,
    /// Whether a pause has stopped the moment here.
    pub is_frozen: bool,
}

impl Playhead {
    /// How far an animation over this span has come, from 0 to 1. If things must jump, it is always
    /// done, so a script must ask only once the span has begun.
    pub fn share_of(self, span: Range<f64>) -> f32 {
        match self.is_animated {
            true => {
                ((self.elapsed_ms - span.start) / (span.end - span.start)).clamp(0.0, 1.0) as f32
            }
            false => 1.0,
        }
    }

    /// A share that falls from 1 to 0 over this span. If things must jump, it stays at 1.
    pub fn fading_out(self, span: Range<f64>) -> f32 {
        if self.is_animated { 1.0 - self.share_of(span) } else { 1.0 }
    }

    /// For how long nothing changes, in a script that is animated over these spans and ends at
    /// `end_ms`.
    pub fn rest_ms(self, spans: &[Range<f64>], end_ms: f64) -> f64 {
        if self.is_animated && spans.iter().any(|span| span.contains(&self.elapsed_ms)) {
            return 0.0;
        }
        let starts = spans.iter().map(|span| span.start).filter(|&start| start > self.elapsed_ms);
        starts.fold(end_ms, f64::min) - self.elapsed_ms
    }
}

/// A script that plays while the game stands still. It is a function of the playhead alone, so it
/// looks the same at any frame rate, and it cannot change the game.
pub trait Moment {
    /// What `state.moment` reports. A moment after Game Over reports nothing.
    fn kind(&self) -> Option<MomentKind>;

    fn length_ms(&self) -> f64;

    /// For how long the moment will look just as it does now, so that the front end can sleep.
    fn rest_ms(&self, playhead: Playhead) -> f64 {
        self.length_ms() - playhead.elapsed_ms
    }

    /// The tempo of the move that follows, for a moment that comes before one. It depends on how
    /// much of the move the moment has shown already.
    fn tempo_after(&self) -> Tempo {
        Tempo::after_moment()
    }

    /// Changes what the panel's rows say about the search. The bars ease towards the result.
    fn edit_weighing(&self, _: Playhead, _: &mut Weighing) {}

    /// Changes the rest of the scene, which comes as it would look without a moment.
    fn edit_scene<'a>(&'a self, playhead: Playhead, scene: &mut Scene<'a>);
}
