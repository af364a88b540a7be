//! The picture: a scene laid out as shapes in device pixels, and what changed between two frames.

mod board;
mod caption;
mod font;
mod layout;
mod panel;
mod preview;
mod shapes;
mod sprite;

pub use font::{Font, INTER, INTER_DIGITS};
pub use layout::{Layout, Viewport};
pub use panel::PanelLayout;
use shapes::Group;
pub use shapes::{Align, Item, Point, Rect, Shape};
pub use sprite::Sprite;

use super::Scene;
use super::theme::Colour;

/// One frame as a display list, which is all that a painter needs. A painter fills the screen with
/// the background, and then draws each pane's items in order, moved by the drift and cut off at the
/// pane's edges.
#[derive(Debug, PartialEq)]
pub struct Picture {
    pub layout: Layout,
    pub background: Colour,
    /// How many pixels right and down every pane is moved, against burn-in.
    pub drift: (i32, i32),
    /// The panes from back to front: the board, the caption, and then those of the panel.
    pub panes: Vec<Pane>,
}

/// A rectangle of the screen whose items tend to change together. It is transparent where it has no
/// item.
#[derive(Debug, PartialEq)]
pub struct Pane {
    pub area: Rect,
    /// The items, in groups whose number and order depend only on the layout. The search for
    /// patches skips a whole group if it has not changed.
    groups: Vec<Vec<Item>>,
}

impl Picture {
    /// Lays out a scene to fill a viewport.
    pub fn of(scene: &Scene, viewport: Viewport) -> Picture {
        let settings = scene.settings;
        let layout = Layout::new(viewport, settings.panel, settings.rules().has_outlook());
        let mut panes = vec![board::pane(scene, &layout), caption::pane(scene, &layout)];
        panes.extend(layout.panel.iter().flat_map(|panel| panel::panes(scene, &layout, panel)));
        let drift = layout.drift(scene.age_ms);
        Picture { layout, background: scene.palette.background, drift, panes }
    }

    /// The items of all panes, from back to front.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.panes.iter().flat_map(Pane::items)
    }
}

impl Pane {
    fn new(area: Rect, groups: Vec<Group>) -> Pane {
        Pane { area, groups: groups.into_iter().map(|group| group.0).collect() }
    }

    /// The pane's items, from back to front.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups.iter().flatten()
    }

    /// The patches, or dirty rectangles, that must be painted again to turn `earlier` into this
    /// pane. Both panes must have the same area. No two patches overlap.
    pub fn patches_since(&self, earlier: &Pane) -> Vec<Rect> {
        let mut patches: Vec<Rect> = Vec::new();
        for (now, before) in
            self.groups.iter().zip(&earlier.groups).filter(|(now, before)| now != before)
        {
            let added = now.iter().filter(|item| !before.contains(item));
            let removed = before.iter().filter(|item| !now.contains(item));
            // Antialiasing and a glyph's overhang can reach a pixel or two past an item.
            for mut patch in added.chain(removed).map(|item| item.area.grown(2)) {
                while let Some(overlapping) = patches.iter().position(|other| other.overlaps(patch))
                {
                    patch = patch.union(patches.swap_remove(overlapping));
                }
                patches.push(patch);
            }
        }
        patches
    }
}
