//! The moment after a new largest tile. A small one gets a ring. From 1024 up, the tile rises from
//! the board and its colour floods the screen, for longer the larger it is.
//!
//! The tile's flourish and its caption are effects and not part of this moment, because they also
//! appear at a pace at which play never holds.

use super::chain::FADE_MS;
use super::{Cue, Moment, Playhead};
use crate::bars::Weighing;
use crate::cascade::grandeur;
use crate::director::Director;
use crate::timeline::Milestone;
use crate::{Caption, Flood, Focus, MomentKind, Scene, SceneKind, Session, Tone};

/// How long play holds for a tile that is too small for a flood.
const RING_MS: f64 = 1800.0;
/// How long the flood lasts for each grandeur. Larger tiles take the last length.
const FLOOD_MS: [f64; 6] = [2800.0, 3800.0, 4400.0, 5200.0, 6200.0, 10_000.0];
/// The point of a flood at which it is at its height, which reduced motion shows as a still.
const FLOOD_PEAK: f32 = 0.5;

struct Ring;

struct Flooding {
    milestone: Milestone,
    grandeur: u32,
    /// Whether a cascade led here, and has faded the panel out already.
    had_cascade: bool,
}

/// Every milestone gets a moment, however recent the last one was.
pub fn offer(cue: Cue, session: &Session, director: &mut Director) -> Option<Box<dyn Moment>> {
    let Cue::AfterMove { milestone: Some(milestone) } = cue else { return None };
    let had_cascade = director.cascade.is_some();
    Some(match grandeur(session.game.rules, milestone.tile) {
        Some(grandeur) => Box::new(Flooding { milestone, grandeur, had_cascade }),
        None => Box::new(Ring),
    })
}

impl Moment for Ring {
    fn kind(&self) -> Option<MomentKind> {
        Some(MomentKind::Milestone)
    }

    fn length_ms(&self) -> f64 {
        RING_MS
    }

    fn edit_weighing(&self, _: Playhead, weighing: &mut Weighing) {
        // The search for the next move does not run until the moment is over.
        weighing.highlighted = None;
    }

    fn edit_scene(&self, _: Playhead, scene: &mut Scene) {
        let board = scene.game.board();
        let cells = (0..board.0.len()).filter(|&cell| board.0[cell] == board.top_rank()).collect();
        scene.focus = Some(Focus { cells, tone: Tone::Tile(board.top_rank()) });
    }
}

impl Moment for Flooding {
    fn kind(&self) -> Option<MomentKind> {
        Some(MomentKind::Milestone)
    }

    fn length_ms(&self) -> f64 {
        FLOOD_MS[(self.grandeur as usize).min(FLOOD_MS.len() - 1)]
    }

    fn rest_ms(&self, playhead: Playhead) -> f64 {
        playhead.rest_ms(&[0.0..self.length_ms()], self.length_ms())
    }

    fn edit_weighing(&self, playhead: Playhead, weighing: &mut Weighing) {
        Ring.edit_weighing(playhead, weighing);
    }

    fn edit_scene(&self, playhead: Playhead, scene: &mut Scene) {
        let (length_ms, rank) = (self.length_ms(), self.milestone.tile);
        let cell = scene.game.board().0.iter().position(|&tile| tile == rank).unwrap_or(0);
        let time =
            if playhead.is_animated { playhead.share_of(0.0..length_ms) } else { FLOOD_PEAK };
        scene.flood = Some(Flood { rank, cell, grandeur: self.grandeur, time });
        let fading_in = if self.had_cascade { 1.0 } else { playhead.share_of(0.0..FADE_MS) };
        scene.spotlight = fading_in.min(playhead.fading_out(length_ms - FADE_MS..length_ms));
        scene.tiles.iter_mut().for_each(|tile| tile.is_dim = tile.rank < rank);
        (scene.kind, scene.flourish) = (SceneKind::Cascade, None);
        scene.light = Some((Tone::Tile(rank), 1.0));
        scene.caption = Some(Caption::for_milestone(scene.session, self.milestone));
    }
}
