//! The moment after a new largest tile: play holds, and a ring marks the tile.
//!
//! The tile's flourish and its caption are effects and not part of this moment, because they also
//! appear at a pace at which play never holds.

use super::{Cue, Moment, Playhead};
use crate::bars::Weighing;
use crate::director::Director;
use crate::{MomentKind, Scene, Session};

/// How long play holds for a tile below the winning one.
const USUAL_MS: f64 = 1800.0;
/// How long it holds for the winning tile, and for those beyond it.
const WINNING_MS: f64 = 3200.0;

struct NewLargestTile {
    length_ms: f64,
}

/// Every milestone gets this moment, however recent the last moment was.
pub fn offer(cue: Cue, session: &Session, _: &mut Director) -> Option<Box<dyn Moment>> {
    let Cue::AfterMove { milestone: Some(milestone) } = cue else { return None };
    let has_won = milestone.tile >= session.game.rules.winning_rank();
    Some(Box::new(NewLargestTile { length_ms: if has_won { WINNING_MS } else { USUAL_MS } }))
}

impl Moment for NewLargestTile {
    fn kind(&self) -> MomentKind {
        MomentKind::Milestone
    }

    fn length_ms(&self) -> f64 {
        self.length_ms
    }

    fn edit_weighing(&self, _: Playhead, weighing: &mut Weighing) {
        // The search for the next move does not run until the moment is over.
        weighing.highlighted = None;
    }

    fn edit_scene(&self, _: Playhead, scene: &mut Scene) {
        let board = scene.game.board();
        scene.mentioned_cells = board.0.map(|rank| rank == board.top_rank());
    }
}
