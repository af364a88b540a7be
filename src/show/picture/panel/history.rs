//! The panel's sections about the past: this game's timeline, and the session's tally.

use super::{NOTE, Pen};
use crate::DriverKind;
use crate::caption::counted;
use crate::picture::shapes::{Group, pixels};
use crate::picture::{Align, Font, Rect};
use crate::theme::mix;
use crate::{SceneKind, Session, Timeline};

/// The font size and the height of the chip that marks a milestone, in the panel's units.
const CHIP_TEXT: f32 = 16.0;
const CHIP_HEIGHT: f32 = 27.0;
/// The font size of the tally's figures, where they have room.
const FIGURE: f32 = 30.0;

/// The timeline: a title, a chart of the crowding with a dot over each gamble, and a chip under the move of each milestone.
pub fn timeline(pen: Pen, area: Rect) -> Group {
    let Session { game, timeline, .. } = pen.scene.session;
    let (theme, mut group) = (pen.scene.palette.theme, Group::default());
    let (top, rest) = pen.split(area, 26.0);
    let title = pen.title(&mut group, "How full the board was", top, pen.inks.muted);
    let note = match (timeline.prospect, timeline.gambles) {
        (Some(percent), _) => Some((format!("{percent}% for 32768"), pen.inks.accent)),
        (None, 0) => None,
        (None, gambles) => Some((counted(gambles, "gamble"), pen.inks.warning)),
    };
    if let Some((note, ink)) = note
        && title.width + pen.font(NOTE).width_of(&note) + pen.pixels(12.0) <= top.width
    {
        group.text(&note, top, pen.font(NOTE), Align::Right, ink);
    }

    let (chip_height, gap) = (pen.pixels(CHIP_HEIGHT), pen.pixels(5.0));
    let chart = Rect { y: rest.y + gap, height: rest.height - chip_height - 2 * gap, ..rest };
    let pitch = chart.width as f32 / Timeline::BINS as f32;
    let (width, floor) = (pixels(0.62 * pitch).max(1), pen.pixels(2.5).max(1));
    let faint = mix(pen.inks.surface, pen.inks.muted, 0.3);
    let dot = pixels(1.1 * pitch).max(3);
    for index in 0..Timeline::BINS {
        let bin = timeline.bins.get(index).copied();
        let room = (chart.height - dot - floor) as f32;
        let height = bin.map_or(0, |bin| pixels(timeline.height_of(bin) * room)).max(floor);
        let colour = if bin.is_some() { mix(pen.inks.surface, pen.inks.muted, 0.7) } else { faint };
        let column = Rect {
            x: chart.x + pixels(index as f32 * pitch),
            y: chart.bottom() - height,
            width,
            height,
        };
        group.block(column, 0, colour);
        if bin.is_some_and(|bin| bin.has_gamble()) {
            let area = Rect { y: column.y - floor - dot, ..column.centred(dot, dot) };
            group.block(area, dot / 2, pen.inks.warning);
        }
    }

    if pen.scene.driver == DriverKind::Recorded || pen.scene.kind == SceneKind::Flashback {
        let x = chart.x + pixels(timeline.place_of(pen.scene.game.moves) * chart.width as f32);
        group.block(Rect { x, width: pen.pixels(2.5).max(1), ..chart }, 0, pen.inks.accent);
    }

    // The chips are placed from the largest tile back, and one that has no room is left out.
    let (font, mut free_up_to) = (Font { is_bold: true, ..pen.font(CHIP_TEXT) }, area.right());
    for milestone in timeline.milestones.iter().rev() {
        let face = theme.face(milestone.tile, game.rules);
        let text = face.value.to_string();
        let width = font.width_of(&text) + pen.pixels(12.0);
        let middle = chart.x + pixels(timeline.place_of(milestone.moves) * chart.width as f32);
        let x = (middle - width / 2).min(free_up_to - width).max(area.x);
        if x + width <= free_up_to && middle <= x + width {
            let chip = Rect { x, y: area.bottom() - chip_height, width, height: chip_height };
            group.block(chip, pen.pixels(6.0), face.fill);
            group.text(&text, chip, font, Align::Centre, face.ink);
            free_up_to = x - pen.pixels(3.0);
        }
    }
    group
}

/// The tally: a title, a chart of the recent games, and four figures with their labels.
pub fn tally(pen: Pen, area: Rect) -> Group {
    let mut group = Group::default();
    let (top, rest) = pen.split(area, 28.0);
    let (figure_line, label_line) = pen.split(rest, 42.0);
    pen.title(&mut group, "Session", top, pen.inks.muted);
    add_recent_games(&mut group, pen, top);

    let figures = pen.scene.session.figures();
    let label_font = pen.font(NOTE - 1.0);
    let widths = |font: Font| {
        figures
            .each_ref()
            .map(|(figure, label)| font.width_of(figure).max(label_font.width_of(label)))
    };
    let spare = |font| area.width - widths(font).iter().sum::<i32>();
    let fonts =
        [1.0, 0.85, 0.7].map(|scale| Font { is_bold: true, ..pen.tabular_font(scale * FIGURE) });
    let font =
        fonts.into_iter().find(|&font| spare(font) >= pen.pixels(3.0 * 16.0)).unwrap_or(fonts[2]);
    let mut x = area.x;
    for ((figure, label), width) in figures.iter().zip(widths(font)) {
        group.text(figure, Rect { x, width, ..figure_line }, font, Align::Left, pen.inks.bright);
        group.text(label, Rect { x, width, ..label_line }, label_font, Align::Left, pen.inks.muted);
        x += width + spare(font) / 3;
    }
    group
}

/// Adds a bar chart of the recent games. Each bar is as tall as the game's score, and has the
/// colour of its largest tile. A single game gets no chart, since there is nothing to compare it
/// with.
fn add_recent_games(group: &mut Group, pen: Pen, line: Rect) {
    let Session { game, tally, .. } = pen.scene.session;
    if tally.recent.len() < 2 {
        return;
    }
    let tallest = tally.recent.iter().map(|game| game.score).fold(1, u32::max) as f32;
    let (pitch, width) = (pen.pixels(14.0), pen.pixels(10.0));
    let left = line.right() - tally.recent.len() as i32 * pitch + (pitch - width);
    let label = Rect { width: left - line.x - pen.pixels(10.0), ..line };
    group.text("recent scores", label, pen.font(NOTE - 1.0), Align::Right, pen.inks.muted);
    for (index, summary) in tally.recent.iter().enumerate() {
        let height = pen.pixels(5.0 + 21.0 * summary.score as f32 / tallest);
        let bar = Rect {
            x: left + index as i32 * pitch,
            y: line.bottom() - pen.pixels(5.0) - height,
            width,
            height,
        };
        let colour = pen.scene.palette.theme.face(summary.top_rank, game.rules).fill;
        group.block(bar, pen.pixels(2.5), colour);
    }
}
