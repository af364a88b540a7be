//! The clock's pane in the board view.

use super::shapes::Group;
use super::{Align, Font, Pane, Rect};
use crate::Scene;

/// The pane with the local time at the right end of `area`.
pub fn pane(scene: &Scene, area: Rect) -> Pane {
    let mut group = Group::default();
    let font = Font { is_tabular: true, ..Font::regular(area.height * 3 / 4) };
    let time = scene.clock.as_deref().unwrap_or_default();
    let text = group.text(time, area, font, Align::Right, scene.palette.on_background.text);
    Pane::new(text.grown(2), vec![group])
}
