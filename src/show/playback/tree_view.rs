//! When the show is the tree, and the lesson that a pause makes of it.

use super::Show;
use super::steps::Step;
use crate::director::TreeUse;
use crate::picture::tree_has_room;
use crate::settings::View;
use crate::tree::Tree;
use crate::{DriverKind, Scene, SceneKind, tiles};

impl Show {
    /// A person and a recorded game keep the board, and so does a screen with no room.
    pub(super) fn tree_use(&self) -> TreeUse {
        let has_room = |is_asked_for| {
            self.viewport.is_some_and(|viewport| tree_has_room(viewport, is_asked_for))
        };
        match self.settings.view {
            _ if self.mode.driver().kind() != DriverKind::Ai
                || self.mode.time_lapse().is_some() =>
            {
                TreeUse::Never
            }
            View::Tree if has_room(true) => TreeUse::Always,
            View::Board if has_room(false) => TreeUse::ByTurns,
            _ => TreeUse::Never,
        }
    }

    /// Keeps the panel away from the tree's view, and turns a tree that is paused into the lesson.
    pub(super) fn edit_for_tree<'a>(&'a self, scene: &mut Scene<'a>) {
        // A tree can lose its room, or its view, while it stands.
        if self.tree_use() == TreeUse::Never && scene.kind == SceneKind::Tree {
            (scene.kind, scene.tree, scene.spotlight) = (SceneKind::Board, None, 0.0);
            scene.tiles = tiles::resting(scene.game.board());
        }
        let is_view = self.tree_use() == TreeUse::Always;
        let is_lesson = self.looks_paused()
            && (scene.kind == SceneKind::Tree || is_view && matches!(self.step, Step::Waiting(_)));
        if let Some(analysis) = self.step.analysis().filter(|_| is_lesson) {
            (scene.tree, scene.caption) =
                (Some(Tree::of(analysis, Some(self.lesson))), Some(self.lesson.caption(analysis)));
        }
        if is_view || is_lesson {
            scene.spotlight = 1.0;
            scene.kind = if scene.kind == SceneKind::Board { SceneKind::Tree } else { scene.kind };
        }
    }

    /// Takes a step of the lesson in the tree's view. Returns false if there is no lesson, or if every
    /// move has been weighed.
    pub(super) fn weigh_next_move(&mut self) -> bool {
        let tree = self.scene().tree.filter(|_| self.tree_use() == TreeUse::Always);
        let next = tree.and_then(|tree| tree.lesson?.next(tree.analysis));
        self.lesson = next.unwrap_or(self.lesson);
        next.is_some()
    }
}
