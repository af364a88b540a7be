//! The moment in which the tree grows. The board draws back, each move fans out into its new tiles as
//! their jobs end, and the winner grows into the next board. If there is time, the winner first
//! stands beside its rival.

use std::ops::Range;

use super::retelling::Retelling;
use super::{Moment, Playhead};
use crate::bars::Weighing;
use crate::tiles::{self, smoothstep};
use crate::tree::Tree;
use crate::{Caption, MomentKind, Scene, SceneKind, Tone};

/// The length of a growth that has time to compare the two moves.
const FULL_MS: f64 = 7700.0;
/// When the tree opens, fills, compares and closes, as shares of the moment: with the comparison,
/// and without it.
const FULL_SPANS: [Range<f64>; 4] = [0.0..0.09, 0.09..0.42, 0.5..0.57, 0.93..1.0];
const BRIEF_SPANS: [Range<f64>; 4] = [0.0..0.14, 0.14..0.54, 2.0..3.0, 0.87..1.0];

pub struct Growth {
    retelling: Retelling,
    sentence: Caption,
    length_ms: f64,
    opening: Range<f64>,
    filling: Range<f64>,
    comparing: Range<f64>,
    closing: Range<f64>,
}

impl Growth {
    pub fn new(retelling: Retelling, longest_ms: f64) -> Growth {
        let (length_ms, reason) = (longest_ms.min(FULL_MS), retelling.analysis.reason());
        let spans =
            if length_ms == FULL_MS && reason.rival.is_some() { FULL_SPANS } else { BRIEF_SPANS };
        let [opening, filling, comparing, closing] =
            spans.map(|span| span.start * length_ms..span.end * length_ms);
        let sentence = Caption::for_reason(&retelling.analysis, reason);
        Growth { retelling, sentence, length_ms, opening, filling, comparing, closing }
    }

    /// The index of the move that is being weighed, how many of its new tiles are counted, and when
    /// that next changes. It is `None` once all are weighed.
    fn progress(
        &self,
        Playhead { elapsed_ms, is_animated, .. }: Playhead,
    ) -> Option<(usize, usize, f64)> {
        let move_ms = (self.filling.end - self.filling.start) / self.retelling.moves.len() as f64;
        let moves_done = ((elapsed_ms - self.filling.start) / move_ms).max(0.0);
        let index =
            Some(moves_done as usize).filter(|&index| index < self.retelling.moves.len())?;
        // A move has a step with none of its tiles counted, and then one for each. With reduced
        // motion they all come in one.
        let count = self.retelling.tile_count(index);
        let steps = if is_animated { count + 1 } else { 1 };
        let step = (moves_done.fract() * steps as f64) as usize;
        let until_ms =
            self.filling.start + move_ms * (index as f64 + (step + 1) as f64 / steps as f64);
        Some((index, if is_animated { step } else { count }, until_ms))
    }
}

impl Moment for Growth {
    fn kind(&self) -> Option<MomentKind> {
        Some(MomentKind::Decision)
    }

    fn length_ms(&self) -> f64 {
        self.length_ms
    }

    fn rest_ms(&self, playhead: Playhead) -> f64 {
        let until_ms = self.progress(playhead).map_or(self.length_ms, |(.., until_ms)| until_ms);
        playhead.rest_ms(
            &[self.opening.clone(), self.comparing.clone(), self.closing.clone()],
            until_ms,
        )
    }

    fn edit_weighing(&self, playhead: Playhead, weighing: &mut Weighing) {
        // A pause shows the whole tree.
        if let Some((current, shown, _)) = self.progress(playhead).filter(|_| !playhead.is_frozen) {
            self.retelling.wind_back(current, shown, weighing);
        }
    }

    fn edit_scene<'a>(&'a self, playhead: Playhead, scene: &mut Scene<'a>) {
        let share = |span: &Range<f64>| match playhead.elapsed_ms < span.start {
            true => 0.0,
            false => smoothstep(playhead.share_of(span.clone())),
        };
        let mut tree = Tree::of(&self.retelling.analysis, None);
        (tree.opened, tree.compared, tree.closed) =
            (share(&self.opening), share(&self.comparing), share(&self.closing));
        scene.caption = Some(self.sentence.clone());
        if let Some((current, shown, _)) = self.progress(playhead) {
            for (index, &(direction, _)) in self.retelling.moves.iter().enumerate().skip(current) {
                tree.counted[direction as usize] = if index == current { shown } else { 0 };
            }
            // A move takes too short a time here for a caption of its own to be read.
            let rest = if tree.analysis.plies > 1 { "with every new tile" } else { "" };
            scene.caption = Some(Caption::new("Trying each move", rest, Tone::Accent));
        }
        // The board is seen again when the tree has closed, with the winner's tiles in their places.
        scene.tiles = tiles::sliding(&tree.analysis.best().slide, 1.0);
        (scene.kind, scene.spotlight) = (SceneKind::Tree, tree.spread());
        scene.tree = Some(tree).filter(|tree| tree.closed < 1.0);
    }
}
