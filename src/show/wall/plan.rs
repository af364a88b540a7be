//! The wall's plan: a grid of slots that fills the screen, and which of them the session's game takes.
//!
//! A slot is the room for one small board. The rectangles of a plan count slots, not pixels.

use tilesaver_game::{Seed, draw_one};

use crate::Settings;
use crate::picture::{Rect, Viewport};

/// The fewest slots along the screen's shorter side and in all, on a screen that has the room.
const FEWEST_ACROSS: f32 = 4.0;
const FEWEST_SLOTS: f32 = 28.0;
/// The most slots along a side, which bounds the work for a box of any shape.
const MOST_ALONG: i32 = 24;
/// The margin that the drift needs, as a share of the screen's shorter side.
const MARGIN: f32 = 0.016;
/// The space between two boards, as a share of a slot's side.
const GAP: f32 = 0.115;

/// The least side of a slot. This and the lengths after it are in CSS pixels.
const SMALLEST_SLOT: f32 = 44.0;
/// The shorter side under which a screen counts as a phone's.
const PHONE: f32 = 600.0;
/// The least width and height of the panel.
const SMALLEST_PANEL: (f32, f32) = (170.0, 156.0);
/// The least side of a large board that has its caption outside it.
const SMALLEST_BOARD_WITH_CAPTION: f32 = 150.0;

/// Where everything is on the wall. A part that has no room, or is not wanted, is empty.
#[derive(Clone, Copy, Default)]
pub struct Plan {
    pub columns: i32,
    pub rows: i32,
    /// The pixels that the grid divides, and those between two boards.
    room: Rect,
    gap: i32,
    /// The session's board.
    pub large: Rect,
    pub panel: Rect,
    /// The slot for the next tile, in a game that shows it and has no panel.
    pub preview: Rect,
    /// The slots that give way to a caption, for as long as there is one.
    pub caption: Rect,
    pub clock: Rect,
}

impl Plan {
    /// The plan for a screen. `seed` chooses the places, and without one the large board is in the
    /// middle.
    pub fn new(viewport: Viewport, settings: &Settings, seed: Option<Seed>) -> Plan {
        let Viewport { width, height, pixel_ratio: ratio } = viewport;
        let screen = Rect { x: 0, y: 0, width: width as i32, height: height as i32 };
        let room = screen.grown(-((MARGIN * width.min(height) as f32).ceil() as i32));
        let (width, height) = (room.width as f32, room.height as f32);
        // A phone gets a finer grid, or the session's game would leave room for few others. The
        // large board then spans three slots instead of two.
        let is_phone = width.min(height) < PHONE * ratio;
        let wanted = (width.min(height) / (FEWEST_ACROSS + f32::from(is_phone)))
            .min((width * height / FEWEST_SLOTS).sqrt())
            .max(SMALLEST_SLOT * ratio);
        let count = |length: f32| ((length / wanted + 0.5) as i32).clamp(1, MOST_ALONG);
        let (columns, rows) = (count(width), count(height));
        let slot = (width / columns as f32).min(height / rows as f32);
        let mut plan = Plan { columns, rows, room, gap: (GAP * slot) as i32, ..Plan::default() };

        let slots_for = |length: f32| ((length * ratio / slot + GAP).min(99.0)).ceil() as i32;
        let across = columns.min(rows);
        let span = if across > 3 && is_phone { 3 } else { across.min(2) };
        let (wide, tall) = (slots_for(SMALLEST_PANEL.0), slots_for(SMALLEST_PANEL.1));
        let mut large = Rect { x: 0, y: 0, width: span, height: span };
        let has_panel = settings.panel && wide.max(tall) <= span;
        // A panel that would leave no column to the other games goes below the board.
        let is_beside = span + wide < columns;
        let is_below = has_panel && !is_beside && span + tall < rows;
        let mut aside = match () {
            _ if has_panel && is_beside => Rect { x: span, width: wide, ..large },
            _ if is_below => Rect { y: span, height: tall, ..large },
            _ if settings.rules().has_outlook() && span < columns => Rect { x: span, ..ONE },
            _ => Rect::default(),
        };

        let mut random = seed.unwrap_or(Seed(0)).random();
        let mut choose = |most: i32| match seed {
            Some(_) => i32::from(draw_one(0..most as u8 + 1, &mut random)),
            None => most / 2,
        };
        let mut both = large.union(aside);
        (both.x, both.y) = (choose(columns - both.width), choose(rows - both.height));
        if aside.x > 0 && choose(1) == 1 {
            (large.x, aside.x) = (aside.width, 0);
        }
        for part in [&mut large, &mut aside] {
            (part.x, part.y) = (part.x + both.x, part.y + both.y);
        }
        plan.large = large;
        *(if aside.height > 1 || is_below { &mut plan.panel } else { &mut plan.preview }) = aside;

        if both.height < rows && slots_for(SMALLEST_BOARD_WITH_CAPTION) <= span {
            let is_above = both.y > 0 && (is_below || both.bottom() == rows);
            let y = if is_above { both.y - 1 } else { both.bottom() };
            plan.caption = Rect { y, height: 1, ..large };
        }
        if settings.clock {
            let (x, y) = (choose(columns - 1), choose(rows - 1));
            plan.clock = plan.room_for_clock(if seed.is_some() { y * columns + x } else { 0 });
        }
        plan
    }

    /// The first two free slots side by side from slot `first` on, or else the first single one.
    fn room_for_clock(&self, first: i32) -> Rect {
        let count = self.columns * self.rows;
        for index in 0..2 * count {
            let slot = self.slot(((first + index) % count) as usize);
            let room = Rect { width: 2 - index / count, ..slot };
            if room.right() <= self.columns && !self.covers(room, true) {
                return room;
            }
        }
        Rect::default()
    }

    /// The slot with this index, counted row by row.
    pub fn slot(&self, index: usize) -> Rect {
        Rect { x: index as i32 % self.columns, y: index as i32 / self.columns, ..ONE }
    }

    /// Whether any of these slots is taken, and so shows no small board.
    pub fn covers(&self, slots: Rect, has_caption: bool) -> bool {
        let caption = if has_caption { self.caption } else { Rect::default() };
        [self.large, self.panel, self.preview, self.clock, caption]
            .iter()
            .any(|part| part.width > 0 && part.overlaps(slots))
    }

    /// The pixels from the first to the last of the boards that would lie in these slots.
    pub fn area(&self, slots: Rect) -> Rect {
        let Plan { columns, rows, room, .. } = *self;
        let side = (room.width / columns).min(room.height / rows) - self.gap;
        let board = |column: i32, row: i32| Rect {
            x: room.x + room.width * (2 * column + 1) / (2 * columns) - side / 2,
            y: room.y + room.height * (2 * row + 1) / (2 * rows) - side / 2,
            width: side,
            height: side,
        };
        board(slots.x, slots.y).union(board(slots.right() - 1, slots.bottom() - 1))
    }
}

/// The first slot.
const ONE: Rect = Rect { x: 0, y: 0, width: 1, height: 1 };
