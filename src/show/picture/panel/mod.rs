//! The panel: the score and a row for each direction, and where there is room, the timeline and the
//! tally. A row here is a card with a bar and a verdict, and not a row of the board.

mod asides;
mod correction;
mod history;
mod rows;

use tilesaver_game::notation::grouped;

use super::shapes::{Group, pixels};
use super::{Align, Font, Layout, Pane, Rect, preview};
use crate::theme::Inks;
use crate::{Aside, DriverKind, LastMove, Scene};

/// The least and the most width of a panel. All lengths here are in the panel's units.
pub const WIDTHS: (f32, f32) = (320.0, 480.0);
/// The least and the most height of a panel.
pub const HEIGHTS: (f32, f32) = (COMPACT.score + 4.0 * COMPACT.row, 700.0);

/// The heights of those sections of the panel whose height depends on the room.
struct Heights {
    score: f32,
    row: f32,
    timeline: f32,
}

/// The heights in a panel that has its greatest height.
const FULL: Heights = Heights { score: 112.0, row: 64.0, timeline: 128.0 };
/// The heights in a shorter panel.
const COMPACT: Heights = Heights { score: 76.0, row: 44.0, timeline: 104.0 };
/// The heights in a panel that is split to both sides of the board.
const SPLIT: Heights = Heights { timeline: 260.0, ..FULL };
const HEADING_HEIGHT: f32 = 36.0;
const TALLY_HEIGHT: f32 = 96.0;
/// The least and the most gap between two sections.
const GAPS: (f32, f32) = (8.0, 44.0);
/// The least width in which the tally's four figures fit.
const TALLY_WIDTH: f32 = 440.0;

/// The font size of a section's title.
const TITLE: f32 = 16.0;
/// The font size of the note beside a title.
const NOTE: f32 = 19.0;

/// The areas of the panel's sections, in device pixels. A section that has no room is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanelLayout {
    /// The device pixels to one of the panel's units.
    pub unit: f32,
    pub score: Rect,
    pub heading: Option<Rect>,
    /// The cards of the four rows, in the order of the directions.
    pub rows: [Rect; 4],
    pub timeline: Option<Rect>,
    pub tally: Option<Rect>,
}

impl PanelLayout {
    /// Stacks as many sections as fit in `room`. If there is a `second` room, the timeline and the
    /// tally go there.
    pub fn new(room: Rect, second: Option<Rect>, unit: f32) -> PanelLayout {
        let (width, height) = (room.width as f32 / unit, room.height as f32 / unit);
        let heights = match second {
            Some(_) => SPLIT,
            None if height >= HEIGHTS.1 - 5.0 => FULL,
            None => COMPACT,
        };
        let mut spare = height - heights.score - 4.0 * heights.row;
        let mut take = |wanted: f32| {
            let fits = second.is_some() || wanted + GAPS.0 <= spare;
            spare -= if fits { wanted + GAPS.0 } else { 0.0 };
            fits.then_some(wanted)
        };
        let heading = take(HEADING_HEIGHT);
        let timeline = take(heights.timeline);
        let tally =
            (timeline.is_some() && width >= TALLY_WIDTH).then(|| take(TALLY_HEIGHT)).flatten();
        let row = (heights.row + spare.max(0.0) / 8.0).min(FULL.row);
        let (score, rows) = (Some(heights.score), Some(heading.unwrap_or(0.0) + 4.0 * row));
        let [score, rows, timeline, tally] = match second {
            None => stacked(room, [score, rows, timeline, tally], unit),
            Some(second) => {
                let ([score, rows], [timeline, tally]) =
                    (stacked(room, [score, rows], unit), stacked(second, [timeline, tally], unit));
                [score, rows, timeline, tally]
            }
        };
        let rows = rows.unwrap_or(room);
        let heading = heading.map(|height| Rect { height: pixels(height * unit), ..rows });
        let top = heading.map_or(rows.y, Rect::bottom);
        let pitch = (rows.bottom() - top) / 4;
        let card =
            |index: usize| Rect { y: top + index as i32 * pitch, height: pitch * 7 / 8, ..rows };
        PanelLayout {
            unit,
            score: score.unwrap_or(room),
            heading,
            rows: std::array::from_fn(card),
            timeline,
            tally,
        }
    }
}

/// The areas of sections with these heights, from top to bottom. They are evenly spaced, and
/// centred in the room.
fn stacked<const N: usize>(room: Rect, heights: [Option<f32>; N], unit: f32) -> [Option<Rect>; N] {
    let spare = room.height as f32 / unit - heights.iter().flatten().sum::<f32>();
    let gaps = heights.iter().flatten().count() as f32 - 1.0;
    let gap = (spare / gaps).min(GAPS.1);
    let mut top = (spare - gaps * gap) / 2.0;
    heights.map(|height| {
        let (y, bottom) = (pixels(top * unit), pixels((top + height?) * unit));
        top += height? + gap;
        Some(Rect { y: room.y + y, height: bottom - y, ..room })
    })
}

/// What every section of the panel needs for drawing: the scene, its colours, and the scale.
#[derive(Clone, Copy)]
struct Pen<'a> {
    scene: &'a Scene<'a>,
    inks: Inks,
    unit: f32,
    smallest_text: i32,
}

/// The panel's panes. The score and the rows change with every move, and share one pane. The
/// timeline and the tally seldom change, and share another.
pub fn panes(scene: &Scene, layout: &Layout, panel: &PanelLayout) -> Vec<Pane> {
    let pen = Pen {
        scene,
        inks: scene.palette.on_background,
        unit: panel.unit,
        smallest_text: layout.smallest_text,
    };
    // A correction takes the place of the timeline and the tally, or else that of the rows.
    let correction = scene.last_move.and_then(LastMove::judgement).and_then(|judgement| {
        let (analysis, reason) = (&judgement.analysis, judgement.reason.as_ref()?);
        Some(move |area| correction::boards(pen, area, analysis, reason))
    });
    let history = panel.timeline.map(|area| panel.tally.map_or(area, |tally| tally.union(area)));
    let mut groups: Vec<Group> = score(pen, panel.score).into();
    groups.extend(panel.heading.map(|area| rows::heading(pen, area)));
    groups.extend(
        scene.rows.into_iter().zip(panel.rows).map(|(row, area)| rows::row(pen, row, area)),
    );
    if let Some(correction) = correction.filter(|_| panel.tally.is_none()) {
        groups[2..].fill_with(Group::default);
        groups[2] = correction(panel.heading.unwrap_or(panel.rows[0]).union(panel.rows[3]));
    }
    // A pane has a margin, because text is a little taller than its line.
    let pane = |area: Rect, groups| Pane::new(area.grown(pen.pixels(6.0)), groups);
    let mut panes = vec![pane(panel.score.union(panel.rows[3]), groups)];
    if let Some((timeline, history)) = panel.timeline.zip(history) {
        // A recorded game does not belong to the session, so the session's tally is hidden.
        let mut tally = panel.tally.filter(|_| scene.driver != DriverKind::Recorded);
        let first = match (correction, scene.aside) {
            (Some(correction), _) if tally.take().is_some() => correction(history),
            (_, Some(Aside::Leads(leads))) => asides::leads(pen, timeline, leads),
            (_, Some(Aside::Survival(percent))) => asides::survival(pen, timeline, percent),
            _ => history::timeline(pen, timeline),
        };
        let tally = tally.map(|area| history::tally(pen, area)).unwrap_or_default();
        panes.push(pane(history, vec![first, tally]));
    }
    panes
}

/// The score's section, as one group for the labels and one for the score and the preview.
fn score(pen: Pen, area: Rect) -> [Group; 2] {
    let (game, mut labels, mut figures) = (pen.scene.game, Group::default(), Group::default());
    let (top, rest) = pen.split(area, 24.0);
    pen.title(&mut labels, pen.scene.score_title(), top, pen.inks.muted);
    labels.text(
        &format!("move {}", grouped(pen.scene.move_number)),
        top,
        pen.tabular_font(NOTE),
        Align::Right,
        pen.inks.muted,
    );
    let chips = rest.centred(rest.width, pen.pixels(44.0));
    let preview = preview::add(&mut figures, pen.scene, chips, Align::Right, pen.font(NOTE));
    let room = Rect {
        width: preview.map_or(rest.width, |preview| preview.x - rest.x - pen.pixels(8.0)),
        ..rest
    };
    let text = grouped(game.score);
    let font = |size| Font { is_bold: true, ..Font { size, ..pen.tabular_font(NOTE) } };
    let size = room.height * 78 / 100;
    let size =
        size.min(size * room.width / font(size).width_of(&text).max(1)).max(pen.smallest_text);
    // The score is always there, so in the brightest ink it would wear the screen more than anything.
    figures.text(&text, room, font(size), Align::Left, pen.inks.text);
    [labels, figures]
}

impl Pen<'_> {
    fn pixels(self, units: f32) -> i32 {
        pixels(units * self.unit)
    }

    /// The regular font at a size in units, or at the smallest readable size if that is larger.
    fn font(self, size: f32) -> Font {
        Font::regular(self.pixels(size).max(self.smallest_text))
    }

    /// The same font with digits of one width, for numbers that change in place.
    fn tabular_font(self, size: f32) -> Font {
        Font { is_tabular: true, ..self.font(size) }
    }

    /// Splits an area into its top `height` units and the rest.
    fn split(self, area: Rect, height: f32) -> (Rect, Rect) {
        let height = self.pixels(height);
        (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
    }

    /// Adds a section's title in capitals. Returns the area that the title takes.
    fn title(self, group: &mut Group, text: &str, room: Rect, colour: u32) -> Rect {
        let font = Font { is_bold: true, spacing: self.pixels(1.4), ..self.font(TITLE) };
        group.text(&text.to_ascii_uppercase(), room, font, Align::Left, colour)
    }
}
