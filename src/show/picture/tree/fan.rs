//! The fan of one move: its branches, which run to small boards along the edge of the screen.

use tilesaver_explain::Candidate;

use super::Canvas;
use crate::picture::shapes::{Group, pixels};
use crate::picture::sprite::SmallBoard;
use crate::picture::{Rect, Shape, Sprite};
use crate::theme::Rgb;
use crate::tiles::smoothstep;

/// The side of a branch's board: for a likely new tile, and for a rare one, which is a 4 in 2048.
const LIKELY: f32 = 0.19;
const RARE: f32 = 0.115;
const GAP: f32 = 0.025;
/// The straight pieces of a curved branch.
const PIECES: u8 = 16;

impl Canvas<'_> {
    /// Adds the limb from the root to a move's board, and the branches from there.
    pub(super) fn add_fan(&mut self, candidate: &Candidate, root: Rect, limb: Rect, opacity: f32) {
        let (direction, mut group) = (candidate.direction(), Group::default());
        let ((right, down), row) = (direction.step(), self.scene.rows[direction as usize]);
        let palette = self.scene.palette;
        let colour = if row.is_outlined { palette.on_background.accent } else { palette.theme.bar };
        self.add_curve(
            &mut group,
            (root, limb),
            (right, down),
            if row.is_outlined { 0.018 } else { 0.006 },
            colour,
        );

        // A fan at the end of the longer side has its rare tiles further out, and one along that side has
        // them between the likely ones.
        let (reach, sideways) = (self.reach(right, down), self.reach(down, right));
        let (is_at_end, has_rare_tiles) = (
            reach > sideways,
            candidate.outcomes.iter().any(|outcome| is_rare(candidate, outcome.chance)),
        );
        let width = if is_at_end { 1.36 } else { 1.14 * sideways + 0.1 - LIKELY };
        let likely: Vec<usize> = (0..candidate.outcomes.len())
            .filter(|&index| !is_rare(candidate, candidate.outcomes[index].chance))
            .collect();
        let capacity = |pitch: f32| (width / pitch) as usize + 1;
        let pair_pitch = LIKELY + RARE + 3.0 * GAP;
        let shows_rare = has_rare_tiles
            && if is_at_end { reach > 1.4 } else { likely.len() <= capacity(pair_pitch) };
        let count =
            likely.len().min(capacity(LIKELY + GAP)) * usize::from(self.tree.analysis.plies > 1);
        let pitch = (width / (count.max(2) - 1) as f32).min(if is_at_end { 0.3 } else { 0.46 });
        let outset = if shows_rare && is_at_end { RARE + GAP } else { 0.0 };
        for place in 0..count {
            let (index, across) = (
                likely[place * likely.len() / count],
                (place as f32 - (count - 1) as f32 / 2.0) * pitch,
            );
            let bend = if is_at_end { 0.36 } else { 0.22 / (sideways * sideways) };
            let along = reach - LIKELY / 2.0 - outset - bend * across * across;
            let at = |along: f32, across: f32, side| {
                self.square(
                    right * along + down.abs() * across,
                    down * along + right.abs() * across,
                    side,
                )
            };
            let shift = if shows_rare && !is_at_end { (RARE + GAP) / 2.0 } else { 0.0 };
            let area = at(along, across - shift, LIKELY);
            let beyond = (LIKELY + RARE) / 2.0 + GAP;
            let rare = if is_at_end {
                at(along + beyond, across, RARE)
            } else {
                at(along, across - shift + beyond, RARE)
            };
            let colour = self.add_branch(&mut group, candidate, index, area);
            let is_good = colour == palette.on_background.accent;
            self.add_curve(
                &mut group,
                (limb, area),
                (right, down),
                if is_good { 0.008 } else { 0.004 },
                colour,
            );
            if shows_rare {
                self.add_branch(&mut group, candidate, index + 1, rare);
            }
        }
        // Once the verdicts are in, the losers stand back, except in a lesson.
        let is_loser = row.verdict.is_some() && !row.is_outlined && self.tree.lesson.is_none();
        self.groups[direction as usize] =
            group.faded(if is_loser { 0.45 * opacity } else { opacity });
    }

    /// Adds the board at the end of a branch, or only its outline if its job has not ended. Returns the
    /// branch's colour.
    pub(super) fn add_branch(
        &mut self,
        group: &mut Group,
        candidate: &Candidate,
        index: usize,
        area: Rect,
    ) -> Rgb {
        let (direction, outcome) = (candidate.direction(), candidate.outcomes[index]);
        let value = outcome.value.filter(|_| index < self.tree.counted[direction as usize]);
        let (colour, mut width) = (self.colour_of(value), pixels(0.005 * self.span));
        if value.is_some() {
            let dealt = outcome.spawn.onto(&candidate.slide.after);
            let reply =
                outcome.reply.and_then(|reply| self.tree.analysis.rules.slide(&dealt, reply));
            let (board, cell) = reply.map_or((dealt, outcome.spawn.cell), |reply| {
                (reply.after, reply.destinations[outcome.spawn.cell].into())
            });
            let mut small = self.small_board(board);
            // Only a lesson has numbers on its branches, which elsewhere are too small and can be faint.
            if self.tree.lesson.is_none() {
                small.smallest_text = i32::MAX;
            }
            group.add(area, 1.0, Shape::Sprite(Sprite::Board(small, area.width)));
            let (tile, ink) = (SmallBoard::cell(area, cell), self.scene.palette.on_plate.bright);
            group.outline(tile, tile.width / 6, tile.width / 10, ink);
        }
        if let Some(lesson) = self.tree.lesson {
            self.branches.push((area, (direction, index)));
            width *= if lesson.pointed == Some((direction, index)) { 3 } else { 1 };
        }
        group.outline(area.grown(width.max(1)), area.width / 12, width, colour);
        colour
    }

    /// Adds a curve from one board's edge to another's. It leaves and arrives in the direction `way`.
    fn add_curve(
        &self,
        group: &mut Group,
        (from, to): (Rect, Rect),
        way: (f32, f32),
        width: f32,
        colour: Rgb,
    ) {
        let edge = |area: Rect, sign: f32| {
            let half = area.width as f32 / 2.0;
            (area.x as f32 + half + sign * way.0 * half, area.y as f32 + half + sign * way.1 * half)
        };
        let (start, end, width) = (edge(from, 1.0), edge(to, -1.0), (width * self.span).max(1.0));
        let dot = |(x, y): (f32, f32)| Rect { x: x as i32, y: y as i32, width: 1, height: 1 };
        let area = dot(start).union(dot(end)).grown(width as i32 + 1);
        let point = |piece: u8| {
            let time = f32::from(piece) / f32::from(PIECES);
            let share = |along: f32| if along == 0.0 { smoothstep(time) } else { time };
            (
                start.0 + (end.0 - start.0) * share(way.0) - area.x as f32,
                start.1 + (end.1 - start.1) * share(way.1) - area.y as f32,
            )
        };
        // The curves lie under the boards that have been added so far.
        let mut curve = Group::default();
        curve.add(
            area,
            1.0,
            Shape::Line { points: (0..=PIECES).map(point).collect(), width, colour },
        );
        group.0.splice(..0, curve.0);
    }
}

/// Whether a new tile with this chance is rarer than the move's first.
pub fn is_rare(candidate: &Candidate, chance: f64) -> bool {
    chance < candidate.outcomes[0].chance
}
