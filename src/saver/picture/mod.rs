//! The show as a list of shapes in device pixels, and what changed between two such lists.

mod board;
mod layout;
mod panel;
mod shapes;

pub use layout::{Layout, Viewport};
pub use shapes::{Align, Item, Paint, Rect, Shape, Type};

use super::Show;

/// Items from back to front, in groups that each get their own patch when they change.
#[derive(Default)]
pub struct Picture {
    groups: Vec<Vec<Item>>,
    /// The side of a tile at rest, which is the size to make sprites at.
    pub tile_side: i32,
}

impl Picture {
    pub fn of(show: &Show, viewport: Viewport) -> Picture {
        let layout = Layout::new(viewport, show.settings().panel(), show.age_ms());
        let mut groups = board::groups(show, &layout);
        if let Some(area) = layout.panel {
            groups.extend(panel::groups(show, area, layout.panel_unit));
        }
        Picture { groups, tile_side: layout.tile_side }
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups.iter().flatten()
    }

    /// The areas to paint again to turn `earlier` into this. None when nothing changed.
    pub fn patches_since(&self, earlier: &Picture) -> Vec<Rect> {
        let mut patches: Vec<Rect> = Vec::new();
        for index in 0..self.groups.len().max(earlier.groups.len()) {
            let [now, before] = [self, earlier]
                .map(|picture| picture.groups.get(index).map_or(&[][..], |group| group));
            if now == before {
                continue;
            }
            let added = now.iter().filter(|item| !before.contains(item));
            let removed = before.iter().filter(|item| !now.contains(item));
            let Some(mut patch) = added.chain(removed).map(|item| item.area).reduce(Rect::union)
            else {
                continue;
            };
            while let Some(overlapping) = patches.iter().position(|other| other.overlaps(patch)) {
                patch = patch.union(patches.swap_remove(overlapping));
            }
            patches.push(patch);
        }
        patches
    }
}
