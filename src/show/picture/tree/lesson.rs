//! The lesson on one move: all its branches in a grid, each with its chance and its value.

use tilesaver_explain::Candidate;

use super::Canvas;
use super::fan::is_rare;
use crate::picture::shapes::Group;
use crate::picture::{Align, Font, Rect};
use crate::tree::{figure, tenths_of_percent};

impl Canvas<'_> {
    /// Adds a card for the move's own board, and then one for each branch. Where the values would not
    /// fit under the boards, the rare branches are left out.
    pub(super) fn add_lesson(&mut self, candidate: &Candidate) {
        let mut shown: Vec<usize> =
            (0..candidate.outcomes.len()).filter(|_| self.tree.analysis.plies > 1).collect();
        let (mut columns, mut pitch) = self.grid(shown.len() as i32 + 1);
        if pitch < 6 * self.smallest_text {
            shown.retain(|&index| !is_rare(candidate, candidate.outcomes[index].chance));
            (columns, pitch) = self.grid(shown.len() as i32 + 1);
        }
        let (inks, font) =
            (self.scene.palette.on_background, Font::regular((pitch / 9).max(self.smallest_text)));
        let whole = self
            .room
            .centred(columns * pitch, (shown.len() as i32 / columns + 1) * row_height(pitch));
        let mut group = Group::default();
        for place in 0..=shown.len() as i32 {
            let (x, y) =
                (whole.x + place % columns * pitch, whole.y + place / columns * row_height(pitch));
            let area = Rect { x, y, width: pitch, height: pitch }.grown(-pitch / 14);
            let (lines, ink) = match (place as usize).checked_sub(1).map(|branch| shown[branch]) {
                None => {
                    self.add_board(candidate.slide.after, area, 1.0, None);
                    (["After".into(), candidate.direction().title().into()], inks.accent)
                }
                Some(index) => {
                    self.add_branch(&mut group, candidate, index, area);
                    let outcome = candidate.outcomes[index];
                    let tile = self.tree.analysis.rules.tile_value(outcome.spawn.rank);
                    (
                        [
                            format!("{tile}: {}", tenths_of_percent(outcome.chance)),
                            figure(outcome.value.unwrap_or(0)),
                        ],
                        inks.text,
                    )
                }
            };
            for (number, text) in (0..).zip(&lines) {
                let line = Rect {
                    x,
                    y: area.bottom() + pitch / 24 + number * font.line_height(),
                    width: pitch,
                    height: font.line_height(),
                };
                if line.bottom() <= y + row_height(pitch) + pitch / 14 {
                    group.text(text, line, font, Align::Centre, ink);
                }
            }
        }
        self.groups[0] = group;
    }

    /// The number of columns that makes this many cards largest, and the distance between two of them.
    fn grid(&self, cards: i32) -> (i32, i32) {
        let pitch = |columns: i32| {
            (self.room.width / columns)
                .min(self.room.height / ((cards - 1) / columns + 1) * 10 / 14)
                .min(self.span as i32)
        };
        (1..=cards)
            .map(|columns| (columns, pitch(columns)))
            .max_by_key(|&(_, pitch)| pitch)
            .unwrap_or((1, 1))
    }
}

/// The height of a card, with the two lines under its board.
fn row_height(pitch: i32) -> i32 {
    pitch * 14 / 10
}
