//! The panel's heading, and its row for each direction.

use tilesaver_explain::Verdict;

use super::{NOTE, Pen};
use crate::picture::shapes::{Group, pixels};
use crate::picture::{Align, Rect, Shape, Sprite};
use crate::theme::mix;
use crate::{Heading, PanelRow};

/// The font size in a row, in the panel's units.
const ROW_TEXT: f32 = 21.0;

/// The line over the rows: a title, and a note at its right if there is room.
pub fn heading(pen: Pen, area: Rect) -> Group {
    let (mut group, Heading { title, tone, note }) = (Group::default(), &pen.scene.heading);
    let (line, _) = pen.split(area, 26.0);
    let (theme, rules) = (pen.scene.palette.theme, pen.scene.game.rules);
    let colour = tone.map_or(pen.inks.muted, |tone| tone.colour(pen.inks, theme, rules));
    let title = pen.title(&mut group, title, line, colour);
    if title.width + pen.tabular_font(NOTE).width_of(note) + pen.pixels(12.0) <= line.width {
        group.text(note, line, pen.tabular_font(NOTE), Align::Right, pen.inks.muted);
    }
    group
}

/// One direction's card, with its name, its bar and its verdict.
pub fn row(pen: Pen, row: PanelRow, card: Rect) -> Group {
    let (palette, mut group) = (pen.scene.palette, Group::default());
    let inks = if row.is_highlighted { palette.on_highlight } else { palette.on_plate };
    let radius = card.height * 23 / 100;
    group.block(card, radius, inks.surface);
    if row.is_outlined {
        group.outline(card, radius, pen.pixels(2.0), inks.accent);
    }

    let (font, padding) = (pen.font(ROW_TEXT), card.height * 3 / 10);
    let inside = Rect { x: card.x + padding, width: card.width - 2 * padding, ..card };
    let ink = match row.verdict {
        _ if row.is_outlined => inks.accent,
        _ if row.is_highlighted => inks.bright,
        Some(Verdict::Blocked) => inks.muted,
        _ => inks.text,
    };
    let signpost = Sprite::Signpost { direction: row.direction, font, colour: ink };
    let Rect { width, height, .. } = signpost.area();
    group.add(Rect { x: inside.x, ..inside.centred(width, height) }, 1.0, Shape::Sprite(signpost));

    let left = inside.x + width + pen.pixels(14.0);
    // The bar leaves room for a verdict as wide as this sample.
    let right = inside.right() - font.width_of("88% risk") - pen.pixels(10.0);
    let track = Rect { x: left, ..inside.centred(right - left, pen.pixels(11.0)) };
    let theme = palette.theme;
    if row.verdict != Some(Verdict::Blocked) {
        group.block(track, track.height / 2, theme.track);
    }
    let fill = match () {
        _ if row.is_stale => mix(theme.track, theme.bar, 0.6),
        _ if row.is_outlined => inks.accent,
        _ if row.is_highlighted => inks.text,
        _ => theme.bar,
    };
    group.block(
        Rect { width: pixels(row.length * track.width as f32), ..track },
        track.height / 2,
        fill,
    );

    if let Some(verdict) = row.verdict {
        let colour = match verdict {
            Verdict::Risk(_) => inks.danger,
            Verdict::Best => ink,
            _ => inks.muted,
        };
        group.text(&verdict.word(), inside, font, Align::Right, colour);
    }
    group
}
