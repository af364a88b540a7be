//! The panel's part of the picture: score, bars and tally.

use super::shapes::{Group, pixels};
use super::{Align, Item, Paint, Rect, Shape, Sprite, Type, preview};
use crate::game::Direction;
use crate::notation::grouped;
use crate::saver::theme::{NIGHT, Rgb};
use crate::saver::{Bar, Phase, Show, Summary, Tally};

/// Size in units, weight, and letter spacing in units.
type Style = (f32, u16, f32);
const CAPTION: Style = (15.0, 600, 2.0);
/// All that changes from frame to frame has this one style, which then stays set.
const NOTE: Style = (18.0, 500, 0.0);
const FIGURE: Style = (32.0, 700, 0.0);
const SCORE: Style = (78.0, 700, -2.0);

const FIRST_ROW_TOP: f32 = 194.0;
const ROW_HEIGHT: f32 = 58.0;
const ROW_PITCH: f32 = 68.0;

/// Draws in units from the panel's top left.
struct Pen {
    origin: Rect,
    unit: f32,
    /// The panel's width in units.
    width: f32,
    group: Group,
}

pub fn groups(show: &Show, area: Rect, unit: f32) -> Vec<Vec<Item>> {
    let drawn = |draw: &dyn Fn(&mut Pen)| {
        let mut pen =
            Pen { origin: area, unit, width: area.width as f32 / unit, group: Group::default() };
        draw(&mut pen);
        pen.group.0
    };
    let mut groups = vec![drawn(&|pen| score(pen, show)), drawn(&|pen| heading(pen, show))];
    groups
        .extend(Direction::ALL.map(|way| drawn(&|pen| row(pen, way, &show.bars()[way as usize]))));
    groups.extend([drawn(&|pen| figures(pen, show)), drawn(&|pen| recent_games(pen, show))]);
    groups
}

fn score(pen: &mut Pen, show: &Show) {
    let game = &show.session().game;
    let chips = preview::chips(show, pen.area((0.0, pen.width), 26.0, 46.0), Align::Right);
    pen.text("SCORE", CAPTION, (0.0, 200.0), 10.0, Align::Left, NIGHT.muted);
    pen.text(
        &grouped(game.score),
        SCORE,
        (0.0, pen.width - if chips.is_empty() { 130.0 } else { 160.0 }),
        70.0,
        Align::Left,
        NIGHT.bright,
    );
    let moves = format!("move {}", grouped(game.moves));
    pen.text(&moves, NOTE, (pen.width - 124.0, pen.width), 92.0, Align::Right, NIGHT.muted);
    if !chips.is_empty() {
        pen.text("NEXT", CAPTION, (pen.width - 124.0, pen.width), 10.0, Align::Right, NIGHT.muted);
        pen.group.0.extend(chips);
    }
}

fn heading(pen: &mut Pen, show: &Show) {
    let thoughts = show.thoughts();
    pen.text(
        &show.method().to_ascii_uppercase(),
        CAPTION,
        (0.0, pen.width - 156.0),
        166.0,
        Align::Left,
        NIGHT.muted,
    );
    if show.phase() != Phase::GameOver {
        let cases = format!("{} of {} cases", thoughts.jobs_done(), thoughts.jobs());
        pen.text(&cases, NOTE, (pen.width - 150.0, pen.width), 166.0, Align::Right, NIGHT.muted);
    }
}

fn row(pen: &mut Pen, direction: Direction, bar: &Bar) {
    let top = FIRST_ROW_TOP + ROW_PITCH * direction as usize as f32;
    let middle = top + ROW_HEIGHT / 2.0;
    let (card, radius) = (pen.area((0.0, pen.width), top, ROW_HEIGHT), pen.pixels(13.0));
    pen.group.add(card, 1.0, Shape::Block { radius, paint: Paint::Plain(NIGHT.plate) });
    pen.group.add(card, 0.13 * bar.highlight, Shape::Block { radius, paint: Paint::Accent });
    pen.group.add(
        card,
        bar.outline,
        Shape::Outline { radius, width: pen.pixels(2.0).max(1), paint: Paint::Accent },
    );

    let accent = (1.4 * (bar.highlight + bar.outline)).min(1.0);
    let track = (134.0, pen.width - 126.0);
    let filled = (track.0, track.0 + (track.1 - track.0) * bar.length);
    let round = |paint| Shape::Block { radius: pixels(5.0 * pen.unit), paint };
    let (track, filled) =
        (pen.area(track, middle - 5.0, 10.0), pen.area(filled, middle - 5.0, 10.0));
    pen.group.add(track, 1.0, round(Paint::Plain(NIGHT.track)));
    pen.group.add(filled, 0.35 + 0.65 * bar.freshness, round(Paint::Plain(NIGHT.bar)));
    pen.group.add(filled, accent, round(Paint::Accent));

    // Only the painter can read the accent, so the ink dims on its way there instead of blending.
    let paint = if accent > 0.5 { Paint::Accent } else { Paint::Plain(NIGHT.text) };
    let opacity = (0.3 + 0.7 * bar.presence) * (0.75 + (accent - 0.5).abs() / 2.0);
    let area = pen.area((19.0, 128.0), middle - 13.0, 26.0);
    let signpost = Sprite::Signpost {
        direction,
        font: pen.font(NOTE),
        paint,
        width: area.width,
        height: area.height,
    };
    pen.group.add(area, opacity, Shape::Sprite(signpost));
    let label_span = (pen.width - 118.0, pen.width - 20.0);
    pen.painted_text(&bar.label(), NOTE, label_span, middle, Align::Right, (paint, opacity));
}

fn figures(pen: &mut Pen, show: &Show) {
    pen.text("SESSION", CAPTION, (0.0, 200.0), 511.0, Align::Left, NIGHT.muted);
    let edges = [0.0, 0.17, 0.465, 0.72, 1.02].map(|share| share * pen.width);
    for (index, (figure, label)) in show.session().figures().into_iter().enumerate() {
        let span = (edges[index], edges[index + 1] - 0.02 * pen.width);
        pen.text(&figure, FIGURE, span, 554.0, Align::Left, NIGHT.bright);
        pen.text(&label, NOTE, span, 590.0, Align::Left, NIGHT.muted);
    }
}

/// A column for each game: as tall as its score, in the colour of its best tile.
fn recent_games(pen: &mut Pen, show: &Show) {
    let session = show.session();
    let in_play = (!session.game.is_over()).then(|| Summary::of(&session.game));
    let games = || session.tally.recent.iter().chain(&in_play);
    // The floor keeps the first game from filling the strip with its first merge.
    let tallest = games().map(|game| game.score).fold(20_000, u32::max) as f32;
    let pitch = (pen.width - 128.0) / (Tally::RECENT_GAMES + 1) as f32;
    let radius = pen.pixels(4.0);
    for (index, game) in games().enumerate() {
        let height = pen.pixels(10.0 + 58.0 * game.score as f32 / tallest);
        let x = pen.origin.x + index as i32 * pen.pixels(pitch);
        let area =
            Rect { x, y: pen.origin.bottom() - height, width: pen.pixels(0.68 * pitch), height };
        let shape = if index < session.tally.recent.len() {
            Shape::Block {
                radius,
                paint: Paint::Plain(NIGHT.face(game.top_rank, session.game.rules).fill),
            }
        } else {
            Shape::Outline {
                radius,
                width: pen.pixels(1.5).max(1),
                paint: Paint::Plain(NIGHT.muted),
            }
        };
        pen.group.add(area, 0.85, shape);
    }
    pen.text(
        "recent games",
        NOTE,
        (pen.width - 122.0, pen.width),
        692.0,
        Align::Right,
        NIGHT.muted,
    );
}

impl Pen {
    fn pixels(&self, units: f32) -> i32 {
        pixels(units * self.unit)
    }

    fn font(&self, (size, weight, spacing): Style) -> Type {
        Type { size: self.pixels(size), weight, spacing: self.pixels(spacing), is_tabular: true }
    }

    fn area(&self, (left, right): (f32, f32), top: f32, height: f32) -> Rect {
        let (x, y) = (self.origin.x + self.pixels(left), self.origin.y + self.pixels(top));
        Rect { x, y, width: self.pixels(right - left), height: self.pixels(height) }
    }

    fn text(
        &mut self,
        text: &str,
        style: Style,
        span: (f32, f32),
        middle: f32,
        align: Align,
        colour: Rgb,
    ) {
        self.painted_text(text, style, span, middle, align, (Paint::Plain(colour), 1.0));
    }

    fn painted_text(
        &mut self,
        text: &str,
        style: Style,
        span: (f32, f32),
        middle: f32,
        align: Align,
        (paint, opacity): (Paint, f32),
    ) {
        let (font, size) = (self.font(style), style.0);
        // Tall enough for commas and descenders.
        let area = self.area(span, middle - 0.66 * size, 1.32 * size);
        self.group.add(area, opacity, Shape::Text { text: text.into(), font, align, paint });
    }
}
