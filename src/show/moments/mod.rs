//! Moments: the times at which play holds, so that the show can explain or celebrate something.
//!
//! Each kind of moment is one file here. It has a type that implements [`Moment`], and an `offer`
//! function, listed in [`OFFERS`], that says when the moment happens.

mod milestone;
mod tour;

use tilesaver_ai::explain::Analysis;
use tilesaver_ai::search::Thinker;

use crate::bars::Weighing;
use crate::director::Director;
use crate::timeline::Milestone;
use crate::{MomentKind, Scene, Session};

/// Every kind of moment. At each cue, the first one that offers itself is played.
pub const OFFERS: &[Offer] = &[tour::offer, milestone::offer];

/// A function that returns a moment for a cue, or `None` to let the cue pass. It can ask the
/// director whether the viewer is ready for another moment.
pub type Offer = fn(Cue, &Session, &mut Director) -> Option<Box<dyn Moment>>;

/// A point in a game at which play could hold.
#[derive(Clone, Copy)]
pub enum Cue<'a> {
    /// The AI has chosen its move, and has not played it yet.
    BeforeMove { analysis: &'a Analysis, thinker: &'a dyn Thinker },
    /// As `BeforeMove`, but the move must be explained, in at most `longest_ms`. Either the viewer
    /// asked for that, or play is so slow that every move is a moment.
    Explain { analysis: &'a Analysis, thinker: &'a dyn Thinker, longest_ms: f64 },
    /// The AI has played a move, which may have made a new largest tile. The moment begins once
    /// the tiles have slid, unless the game is over by then.
    AfterMove { milestone: Option<Milestone> },
    /// Game Over has been shown, and the next game has not begun.
    AfterGame,
}

/// A point within a moment.
#[derive(Clone, Copy)]
pub struct Playhead {
    /// The time since the moment began.
    pub elapsed_ms: f64,
    /// Whether things may glide. With reduced motion, and in a pause, they must jump.
    pub is_animated: bool,
}

/// A script that plays while the game stands still. It is a function of the playhead alone, so it
/// looks the same at any frame rate, and it cannot change the game.
pub trait Moment {
    fn kind(&self) -> MomentKind;

    fn length_ms(&self) -> f64;

    /// For how long the moment will look just as it does now, so that the front end can sleep.
    fn rest_ms(&self, playhead: Playhead) -> f64 {
        self.length_ms() - playhead.elapsed_ms
    }

    /// Changes what the panel's rows say about the search. The bars ease towards the result.
    fn edit_weighing(&self, playhead: Playhead, weighing: &mut Weighing);

    /// Changes the rest of the scene, which comes as it would look without a moment.
    fn edit_scene<'a>(&'a self, playhead: Playhead, scene: &mut Scene<'a>);
}
