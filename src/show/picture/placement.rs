//! The placement: which layout a frame has, and how far the wander has moved it.

use super::layout::Parts;
use super::shapes::pixels;
use super::{Layout, Viewport, smoothstep};
use crate::Scene;
use crate::wander::{Place, Whereabouts};

/// The share of a crossing in which the panel fades out, and the share in which it fades in. The
/// board travels in between, alone, so nothing is carried off the screen.
const FADE: f32 = 0.2;

pub struct Placement {
    pub layout: Layout,
    /// How many pixels right and down the picture has wandered, apart from its drift.
    pub offset: (i32, i32),
    /// The opacity that a crossing leaves to everything but the board. At 0 or less it is hidden.
    pub opacity: f32,
}

impl Placement {
    pub fn of(scene: &Scene, viewport: Viewport) -> Placement {
        let (settings, Whereabouts { point, places, crossing }) = (scene.settings, scene.wander);
        let parts = Parts {
            panel: settings.panel,
            preview: settings.rules().has_outlook(),
            clock: settings.clock,
        };
        let at = |place: Place| {
            let layout = Layout::with(viewport, parts, place.is_swapped);
            (layout, if place.is_on_path { layout.wandered(point) } else { (0, 0) })
        };
        // A crossing changes layouts halfway, when only the board can be seen.
        let is_late = crossing >= 0.5;
        let (layout, mut offset) = at(places[usize::from(is_late)]);
        let from_end = crossing.min(1.0 - crossing);
        if from_end > FADE {
            let (other, far) = at(places[usize::from(!is_late)]);
            let share = smoothstep((from_end - FADE) / (1.0 - 2.0 * FADE));
            offset.0 += pixels(share * (other.board.x + far.0 - layout.board.x - offset.0) as f32);
            offset.1 += pixels(share * (other.board.y + far.1 - layout.board.y - offset.1) as f32);
        }
        Placement { layout, offset, opacity: 1.0 - from_end / FADE }
    }
}
