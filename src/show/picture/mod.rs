//! The picture: a scene laid out as shapes in device pixels, and what changed between two frames.

mod board;
mod caption;
mod clock;
mod flood;
mod font;
mod layout;
mod marks;
mod panel;
mod placement;
mod preview;
mod shapes;
mod sprite;
mod tree;
mod wall;

pub use font::{Font, INTER, INTER_DIGITS};
pub use layout::{Layout, Viewport};
pub use panel::PanelLayout;
use placement::Placement;
pub use shapes::{Align, Item, Point, Rect, Shape};
use shapes::{Group, pixels};
pub use sprite::Sprite;
pub(crate) use tree::has_room as tree_has_room;

use super::settings::View;
use super::theme::Colour;
use super::tiles::smoothstep;
use super::tree::BranchId;
use super::{Scene, SceneKind};

/// One frame as a display list, which is all that a painter needs. A painter fills the screen with
/// the background, and then draws each pane's items in order, moved by the drift and cut off at the
/// pane's edges.
#[derive(Debug, PartialEq)]
pub struct Picture {
    pub layout: Layout,
    pub background: Colour,
    /// How many pixels right and down every pane is moved: against burn-in, and to bring the board
    /// to the middle during a cascade.
    pub drift: (i32, i32),
    /// The panes from back to front: the board, the caption, those of the panel, the clock. While the
    /// board has a light behind it, one that covers the screen comes before them.
    pub panes: Vec<Pane>,
    /// The branches of a paused tree, which can be pointed at.
    branches: Vec<(Rect, BranchId)>,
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
        if let Some(games) = scene.wall {
            return wall::picture(scene, games, viewport);
        }
        let settings = scene.settings;
        let Placement { layout, offset, opacity } = Placement::of(scene, viewport);
        // During a cascade the board glides to the middle, and the caption to under the board.
        let is_tree =
            scene.kind == SceneKind::Tree || settings.view == View::Tree && scene.spotlight == 1.0;
        let share = if scene.is_animated || is_tree { smoothstep(scene.spotlight) } else { 0.0 };
        let glided = |from: i32, distance: i32| from + pixels(share * distance as f32);
        let (drift, centring) = (layout.drift(scene.age_ms), layout.centring());
        let drift = (
            glided(drift.0 + offset.0, centring.0 - offset.0),
            glided(drift.1 + offset.1, centring.1 - offset.1),
        );
        let under_board = layout.board.centred(layout.caption.width, 0).x - layout.caption.x;
        let caption = Rect { x: glided(layout.caption.x, under_board), ..layout.caption };

        let screen = Rect { x: -drift.0, y: -drift.1, ..layout.screen };
        let (board, caption, branches) = match scene.tree {
            Some(tree) => {
                let (pane, under_tree, branches) = tree::pane(scene, tree, &layout, screen);
                (pane, if tree.spread() > 0.5 { under_tree } else { caption }, branches)
            }
            None => (board::pane(scene, &layout), caption, vec![]),
        };
        // As the tree opens or closes, the caption fades out of one place and into the other.
        let presence = scene.tree.map_or(1.0, |tree| (4.0 * tree.spread() - 2.0).abs() - 1.0);
        let mut panes = vec![
            board,
            caption::pane(scene, &Layout { caption, ..layout }).faded(presence.min(opacity)),
        ];
        let panel = layout.panel.iter().flat_map(|panel| panel::panes(scene, &layout, panel));
        let clock = layout.clock.map(|area| clock::pane(scene, area));
        panes.extend(
            panel.chain(clock).map(|pane| pane.faded(opacity.min(1.0 - 4.0 * scene.spotlight))),
        );
        panes.extend(is_tree.then(|| tree::corner_pane(scene, &layout, screen)));
        if let Some(backdrop) = flood::backdrop(scene, &layout, screen) {
            panes.insert(0, backdrop);
        }
        Picture { layout, background: scene.palette.background, drift, panes, branches }
    }

    /// The branch of a paused tree at this point of the screen.
    pub fn branch_at(&self, x: i32, y: i32) -> Option<BranchId> {
        let point = Rect { x: x - self.drift.0, y: y - self.drift.1, width: 1, height: 1 };
        self.branches.iter().find(|(area, _)| area.overlaps(point)).map(|&(_, branch)| branch)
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

    /// The pane with its items' opacity multiplied by `share`. At 0 or less it has no area.
    fn faded(mut self, share: f32) -> Pane {
        if share < 1.0 {
            self.groups =
                self.groups.into_iter().map(|items| Group(items).faded(share).0).collect();
        }
        Pane { area: if share > 0.0 { self.area } else { Rect::default() }, ..self }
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
