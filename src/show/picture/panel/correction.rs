//! The section that follows a person's bad move: the board after that move, with the new tile that
//! punishes it, beside the board after the best move.

use tilesaver_explain::{Analysis, Candidate, Reason, with_article};

use super::{NOTE, Pen};
use crate::picture::shapes::Group;
use crate::picture::sprite::SmallBoard;
use crate::picture::{Align, Font, Rect};

pub fn boards(pen: Pen, area: Rect, analysis: &Analysis, reason: &Reason) -> Group {
    let (mut group, half) = (Group::default(), area.width / 2);
    let played = reason.rival.and_then(|played| analysis.candidate(played));
    for (x, candidate) in [(area.x, played), (area.x + half, Some(analysis.best()))] {
        let room = Rect { x, width: half - pen.pixels(12.0), ..area };
        candidate
            .inspect(|candidate| add_board(pen, &mut group, room, analysis, reason, candidate));
    }
    group
}

/// Adds one of the two boards under its title, and outlines the tiles that the reason is about.
fn add_board(
    pen: Pen,
    group: &mut Group,
    room: Rect,
    analysis: &Analysis,
    reason: &Reason,
    candidate: &Candidate,
) {
    let (name, is_played) =
        (candidate.direction().title(), reason.rival == Some(candidate.direction()));
    let (board, cells) = analysis.illustration(reason, candidate);
    let new_tile = reason.new_tile.filter(|_| is_played).map(|outcome| outcome.spawn);
    let (title, colour) = match new_tile {
        Some(spawn) => {
            let tile = with_article(analysis.rules.tile_value(spawn.rank));
            (format!("{name}, then {tile}"), pen.inks.danger)
        }
        None if is_played => (format!("Your {name}"), pen.inks.danger),
        None => (format!("Better: {name}"), pen.inks.accent),
    };
    let (line, rest) = pen.split(room, 30.0);
    group.text(&title, line, Font { is_bold: true, ..pen.font(NOTE) }, Align::Left, colour);
    let side = rest.width.min(rest.height);
    let (area, width) = (Rect { width: side, height: side, ..rest }, (side / 100).max(1));
    let (game, theme) = (pen.scene.settings.game, pen.scene.palette.theme);
    SmallBoard { board, game, theme, lit: u16::MAX, smallest_text: pen.smallest_text }
        .add(group, area, 1.0);
    for cell in cells {
        let tile = SmallBoard::cell(area, cell);
        let is_new = new_tile.is_some_and(|spawn| spawn.cell == cell);
        group.outline(tile.grown(width), tile.width / 7, width * (1 + i32::from(is_new)), colour);
    }
}
