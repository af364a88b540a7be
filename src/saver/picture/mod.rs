//! The show as a list of shapes in device pixels, and what changed between two such lists.

mod board;
mod layout;
mod panel;
mod preview;
mod shapes;
mod sprite;

pub use layout::{Layout, Viewport};
pub use shapes::{Align, Item, Paint, Point, Rect, Shape, Type};
pub use sprite::Sprite;

use std::rc::Rc;

use super::Show;

/// Text is most of the cost of painting, and no one reads figures 60 times a second.
const PANEL_INTERVAL_MS: f64 = 45.0;

/// Items from back to front, in groups that each get their own patch when they change.
pub struct Picture {
    board: Vec<Vec<Item>>,
    panel: Rc<Vec<Vec<Item>>>,
    panel_made_ms: f64,
    pub layout: Layout,
}

impl Picture {
    /// The panel of the `previous` frame is kept if it is recent enough.
    pub fn of(show: &Show, viewport: Viewport, previous: Option<&Picture>) -> Picture {
        let now_ms = show.age_ms();
        let layout = Layout::new(viewport, show.settings().panel, now_ms);
        let is_recent = |picture: &&Picture| {
            picture.layout == layout && now_ms - picture.panel_made_ms < PANEL_INTERVAL_MS
        };
        let (panel, panel_made_ms) = match (previous.filter(is_recent), layout.panel) {
            (Some(previous), _) => (previous.panel.clone(), previous.panel_made_ms),
            (None, Some(area)) => (panel::groups(show, area, layout.panel_unit).into(), now_ms),
            (None, None) => (Rc::default(), now_ms),
        };
        Picture { board: board::groups(show, &layout), panel, panel_made_ms, layout }
    }

    fn groups(&self) -> impl Iterator<Item = &Vec<Item>> {
        self.board.iter().chain(&*self.panel)
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups().flatten()
    }

    /// The areas to paint again to turn `earlier` into this. None when nothing changed.
    pub fn patches_since(&self, earlier: &Picture) -> Vec<Rect> {
        if self.layout != earlier.layout {
            let areas = self.items().chain(earlier.items()).map(|item| item.area);
            return areas.reduce(Rect::union).into_iter().collect();
        }
        let mut patches: Vec<Rect> = Vec::new();
        for (index, (now, before)) in self.groups().zip(earlier.groups()).enumerate() {
            if now == before {
                continue;
            }
            let added = now.iter().filter(|item| !before.contains(item));
            let removed = before.iter().filter(|item| !now.contains(item));
            let Some(mut patch) = added.chain(removed).map(|item| item.area).reduce(Rect::union)
            else {
                continue;
            };
            if index >= self.board.len() {
                // The panel's items are small, and painting them whole needs no clip.
                patch = now
                    .iter()
                    .map(|item| item.area)
                    .filter(|area| area.overlaps(patch))
                    .fold(patch, Rect::union);
            }
            while let Some(overlapping) = patches.iter().position(|other| other.overlaps(patch)) {
                patch = patch.union(patches.swap_remove(overlapping));
            }
            patches.push(patch);
        }
        patches
    }
}
