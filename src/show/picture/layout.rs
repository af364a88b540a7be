//! The layout: where the board, the caption and the panel go on a screen of any size.
//!
//! Lengths are in units, of which the board's side has 700. On a small screen the panel keeps a
//! larger unit of its own and drops some of its sections, so that its text stays readable. The
//! whole picture also drifts, by one pixel at a time, so that it does not burn into the screen.
//!
//! The picture is centred without its caption, which hangs below it. So nothing moves when a caption
//! comes or goes.

use super::panel::{self, PanelLayout};
use super::shapes::{Rect, pixels};

/// The smallest font size of any text. This and the lengths down to [`PHONE_BOARD`] are in CSS
/// pixels.
const SMALLEST_TEXT: f32 = 11.0;
const SMALLEST_CAPTION: f32 = 12.0;
/// The smallest height of the clock's line.
const SMALLEST_CLOCK: f32 = 19.0;
/// The smallest size of one of the panel's units.
const SMALLEST_PANEL_UNIT: f32 = 0.6;
const SMALLEST_MARGIN: f32 = 8.0;
const SMALLEST_BOARD_WITH_PANEL: f32 = 180.0;
const SMALLEST_BOARD_WITH_CAPTION: f32 = 150.0;
/// The largest side that a board has on a phone.
const PHONE_BOARD: f32 = 400.0;

/// The board's side. This and the lengths after it are in units, unless they say otherwise.
const BOARD: f32 = 700.0;
const CELL_GAP: f32 = 16.0;
const CAPTION_TEXT: f32 = 29.0;
/// The height for two lines of caption, as a multiple of the font size.
const CAPTION_HEIGHT: f32 = 3.3;
/// The width in which two lines hold any caption, as a multiple of the font size.
const CAPTION_WIDTH: f32 = 24.0;
const PREVIEW_HEIGHT: f32 = 56.0;
const CLOCK_HEIGHT: f32 = 48.0;
/// How far a glow, the banner or an arrow can reach beyond the board's edge.
const OVERHANG: f32 = 37.0;
/// The gap between the board and a panel beside it.
const GAP_BESIDE: f32 = 80.0;
/// The aspect ratio from which the panel is split to both sides of the board.
const WIDE_ASPECT: f32 = 2.25;
/// The unit of a split panel, as a multiple of the board's unit.
const WIDE_ZOOM: f32 = 1.2;
/// The same for a panel below the board.
const BELOW_ZOOM: f32 = 0.9;
/// The margin around everything, as a share of the screen's shorter side. It leaves room for the
/// drift.
const MARGIN: f32 = 0.05;

/// The time between two one-pixel moves of the drift.
const DRIFT_STEP_MS: f64 = 3000.0;
/// The distance that the drift covers on each axis, as a share of the screen's shorter side.
const DRIFT_RANGE: f32 = 0.03;

/// The size of the screen, which is the whole area that a front end gives the show to draw in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// The width in device pixels.
    pub width: u32,
    /// The height in device pixels.
    pub height: u32,
    /// The device pixels to one CSS pixel.
    pub pixel_ratio: f32,
}

/// The places and sizes of everything on the screen, in device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub screen: Rect,
    /// The device pixels to one unit.
    pub unit: f32,
    /// The smallest font size that any text may have.
    pub smallest_text: i32,
    pub board: Rect,
    pub tile_side: i32,
    pub(super) cell_gap: i32,
    pub caption: Rect,
    /// The caption's font size, before it is enlarged or reduced to suit its words.
    pub caption_size: i32,
    pub panel: Option<PanelLayout>,
    /// The area for the preview of the next tile, if there is no panel to hold it.
    pub preview: Option<Rect>,
    /// The line for the clock, above everything else.
    pub clock: Option<Rect>,
    /// The area that anything may be drawn in, apart from the light behind the board.
    pub(super) extent: Rect,
    /// Whether the screen is so small that the board fills it, and the caption lies over the board.
    pub is_thumbnail: bool,
}

/// What a layout should have besides the board and the caption. A part that does not fit is left out.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub panel: bool,
    pub preview: bool,
    pub clock: bool,
}

/// Where the panel is, relative to the board.
#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    /// The panel is split to both sides of the board.
    Wide,
    Beside,
    Below,
    /// There is no panel, but only the board and its caption, with perhaps a preview above them.
    Alone {
        has_preview: bool,
    },
    /// There is only the board, and the caption lies over it.
    Thumbnail,
}

/// A candidate layout: one arrangement at one size of board, measured from the board's top left.
struct Draft {
    arrangement: Arrangement,
    side: i32,
    /// The gap between cells, and a tile's side.
    cells: (i32, i32),
    caption: Rect,
    caption_size: i32,
    /// The panel's room, its unit, and the room for its second half if it is split.
    panel: Option<(Rect, f32, Option<Rect>)>,
    preview: Option<Rect>,
    /// The height of the clock's line, or 0 if there is no clock.
    clock_height: i32,
}

impl Layout {
    /// The best layout for a viewport. The panel and the preview are left out if they do not fit.
    pub fn new(viewport: Viewport, wants_panel: bool, has_preview: bool) -> Layout {
        Layout::with(
            viewport,
            Parts { panel: wants_panel, preview: has_preview, clock: false },
            false,
        )
    }

    /// The best layout with these parts. `is_swapped` puts the panel on the board's other side.
    pub(super) fn with(viewport: Viewport, parts: Parts, is_swapped: bool) -> Layout {
        let screen =
            Rect { x: 0, y: 0, width: viewport.width as i32, height: viewport.height as i32 };
        let mut draft = Draft::best(screen, viewport.pixel_ratio, parts);
        if is_swapped {
            draft.swap_sides();
        }
        let whole = draft.bounds();
        let mut corner = screen.centred(whole.width, whole.height);
        corner.y += (draft.imbalance() / 2).min(corner.y - drift_reach(screen)).max(0);
        let placed = |area: Rect| Rect {
            x: area.x + corner.x - whole.x,
            y: area.y + corner.y - whole.y,
            ..area
        };
        let (cell_gap, tile_side) = draft.cells;
        Layout {
            screen,
            unit: draft.side as f32 / BOARD,
            smallest_text: (SMALLEST_TEXT * viewport.pixel_ratio).ceil() as i32,
            board: placed(square(draft.side)),
            tile_side,
            cell_gap,
            caption: placed(draft.caption),
            caption_size: draft.caption_size,
            panel: draft.panel.map(|(room, unit, second)| {
                PanelLayout::new(placed(room), second.map(placed), unit)
            }),
            preview: draft.preview.map(placed),
            clock: (draft.clock_height > 0).then(|| placed(draft.clock())),
            extent: placed(
                whole.grown(draft.overhang() / 4).union(square(draft.side).grown(draft.overhang())),
            ),
            is_thumbnail: draft.arrangement == Arrangement::Thumbnail,
        }
    }

    /// The same layout with the largest board that fits in the middle of `room`.
    pub(super) fn with_board(&self, room: Rect) -> Layout {
        let most = room.width.min(room.height);
        let cell_gap = pixels(most as f32 * CELL_GAP / BOARD).max(1);
        let tile_side = ((most - 5 * cell_gap) / 4).max(0);
        let side = 4 * tile_side + 5 * cell_gap;
        let (board, unit) = (room.centred(side, side), side as f32 / BOARD);
        Layout { board, unit, cell_gap, tile_side, ..*self }
    }

    /// Converts a length in units to whole device pixels.
    pub fn pixels(&self, units: f32) -> i32 {
        pixels(units * self.unit)
    }

    /// The area of a tile at this column and row, which may lie between cells.
    pub fn cell(&self, column: f32, row: f32) -> Rect {
        let offset =
            |cells: f32| self.cell_gap + pixels(cells * (self.tile_side + self.cell_gap) as f32);
        Rect {
            x: self.board.x + offset(column),
            y: self.board.y + offset(row),
            ..square(self.tile_side)
        }
    }

    /// The area of the cell with this index.
    pub fn cell_at(&self, cell: usize) -> Rect {
        self.cell((cell % 4) as f32, (cell / 4) as f32)
    }

    /// How far the board must move to be in the middle of the screen, or as near to it as leaves room
    /// for its caption.
    pub fn centring(&self) -> (i32, i32) {
        let middle = self.screen.centred(self.board.width, self.board.height);
        let below = self.screen.height - drift_reach(self.screen) - self.caption.bottom();
        (middle.x - self.board.x, (middle.y - self.board.y).min(below))
    }

    /// How far the picture must move to be at this point of the room that it has, which is given in
    /// shares from 0 to 1. It leaves space for the drift.
    pub(super) fn wandered(&self, [across, down]: [f32; 2]) -> (i32, i32) {
        let (room, extent) = (self.screen.grown(-drift_reach(self.screen)), self.extent);
        let along = |share: f32, to_start: i32, spare: i32| match spare > 0 {
            true => to_start + pixels(share * spare as f32),
            false => 0,
        };
        match self.is_thumbnail {
            true => (0, 0),
            false => (
                along(across, room.x - extent.x, room.width - extent.width),
                along(down, room.y - extent.y, room.height - extent.height),
            ),
        }
    }

    /// How far the whole picture has moved, against burn-in. The axes take turns to step one pixel,
    /// and bounce at different distances from the middle, so the path covers an area, not a line.
    pub fn drift(&self, age_ms: f64) -> (i32, i32) {
        if self.is_thumbnail {
            return (0, 0);
        }
        let reach = drift_reach(self.screen);
        let bounce = |steps: i64, reach: i32| {
            let reach = i64::from(reach.max(1));
            (((steps + 3 * reach) % (4 * reach) - 2 * reach).abs() - reach) as i32
        };
        let steps = (age_ms / DRIFT_STEP_MS) as i64;
        (bounce((steps + 1) / 2, reach), bounce(steps / 2, reach - 1))
    }
}

impl Draft {
    /// The draft with the most on it that fits the screen. A very wide screen gets the split panel,
    /// and otherwise the panel goes wherever it leaves the larger board.
    fn best(screen: Rect, ratio: f32, parts: Parts) -> Draft {
        let shorter = screen.width.min(screen.height);
        let room = screen.grown(-pixels((MARGIN * shorter as f32).max(SMALLEST_MARGIN * ratio)));
        let largest = |arrangement, smallest_board: f32, has_clock| {
            let draft = |side| Draft::new(arrangement, side, room, ratio, has_clock);
            let fits = |side| {
                let draft = draft(side);
                let bounds = draft.bounds();
                // A small board does not shrink for the sake of being centred.
                let can_be_centred = side <= pixels(PHONE_BOARD * ratio)
                    || bounds.height + draft.imbalance() + 2 * drift_reach(screen) <= screen.height;
                bounds.width <= room.width && bounds.height <= room.height && can_be_centred
            };
            // This is a binary search, since what fits at one size fits at all smaller ones.
            let (mut fitting, mut too_large) = (pixels(smallest_board * ratio), shorter + 1);
            fits(fitting).then_some(())?;
            while too_large - fitting > 1 {
                let middle = (fitting + too_large) / 2;
                *(if fits(middle) { &mut fitting } else { &mut too_large }) = middle;
            }
            Some(draft(fitting))
        };
        let is_wide = screen.width as f32 >= WIDE_ASPECT * screen.height as f32;
        let with_panel = || {
            let wide =
                largest(Arrangement::Wide, BOARD * SMALLEST_PANEL_UNIT / WIDE_ZOOM, parts.clock)
                    .filter(|_| is_wide);
            let others = [Arrangement::Below, Arrangement::Beside]
                .map(|arrangement| largest(arrangement, SMALLEST_BOARD_WITH_PANEL, parts.clock));
            wide.or(others.into_iter().flatten().max_by_key(|draft| draft.side))
        };
        let alone = |has_preview, has_clock| {
            largest(Arrangement::Alone { has_preview }, SMALLEST_BOARD_WITH_CAPTION, has_clock)
        };
        parts
            .panel
            .then(with_panel)
            .flatten()
            .or_else(|| alone(parts.preview, parts.clock))
            .or_else(|| alone(parts.preview, false))
            .or_else(|| alone(false, false))
            .unwrap_or_else(|| {
                Draft::new(Arrangement::Thumbnail, shorter * 94 / 100, room, ratio, false)
            })
    }

    /// A draft whose board has a side of at most `side`. The caption and the panel stretch into
    /// what `room` has to spare, up to their full size.
    fn new(arrangement: Arrangement, side: i32, room: Rect, ratio: f32, has_clock: bool) -> Draft {
        // The board's side follows from whole tiles and gaps, so that all of them are alike.
        let cell_gap = pixels(side as f32 * CELL_GAP / BOARD).max(1);
        let tile_side = ((side - 5 * cell_gap) / 4).max(0);
        let side = 4 * tile_side + 5 * cell_gap;
        let (board, unit) = (square(side), side as f32 / BOARD);
        let size = (CAPTION_TEXT * unit).max(SMALLEST_CAPTION * ratio).ceil();
        let wanted_width = pixels(CAPTION_WIDTH * size);
        let width = side.max(wanted_width.min(room.width));
        // A caption that is well short of its width gets a third line.
        let lines = if 20 * width < 19 * wanted_width { 1.4 } else { 1.0 };
        let mut caption = Rect {
            y: side + pixels(8.0 * unit),
            ..board.centred(width, pixels(lines * CAPTION_HEIGHT * size))
        };
        let clock_height =
            if has_clock { pixels((CLOCK_HEIGHT * unit).max(SMALLEST_CLOCK * ratio)) } else { 0 };
        let (mut panel, mut preview) = (None, None);
        match arrangement {
            Arrangement::Wide => {
                let (gap, width) =
                    (pixels(GAP_BESIDE * unit), pixels(panel::WIDTHS.1 * WIDE_ZOOM * unit));
                let [right, left] = [side + gap, -gap - width].map(|x| Rect { x, width, ..board });
                panel = Some((right, WIDE_ZOOM * unit, Some(left)));
            }
            Arrangement::Beside => {
                let panel_unit = unit.max(SMALLEST_PANEL_UNIT * ratio);
                let [least, most] =
                    [panel::WIDTHS.0, panel::WIDTHS.1].map(|units| pixels(units * panel_unit));
                // On a small screen the panel gives up width to the board.
                let (gap, least) = if panel_unit > unit { (0.6, least) } else { (1.0, most) };
                let x = side + pixels(gap * GAP_BESIDE * unit);
                let width = (room.width - x).max(least).min(most);
                panel = Some((Rect { x, width, ..board }, panel_unit, None));
                if caption.width > side {
                    caption = Rect { x: 0, width: x + width, ..caption };
                }
            }
            Arrangement::Below => {
                let panel_unit = (BELOW_ZOOM * unit).max(SMALLEST_PANEL_UNIT * ratio);
                let [least, most] =
                    [panel::HEIGHTS.0, panel::HEIGHTS.1].map(|units| pixels(units * panel_unit));
                // Past a phone's size, the board grows only if the panel can too.
                let least = least.max(2 * (side - pixels(PHONE_BOARD * ratio)));
                let y = caption.bottom() + pixels(16.0 * unit);
                let height = (room.height - y - clock_height * 5 / 4).max(least).min(most);
                let width = side.max(pixels(panel::WIDTHS.0 * panel_unit));
                panel = Some((Rect { y, ..board.centred(width, height) }, panel_unit, None));
            }
            Arrangement::Alone { has_preview } => {
                let height = pixels((PREVIEW_HEIGHT * unit).max(2.0 * SMALLEST_TEXT * ratio));
                preview = has_preview.then_some(Rect { y: -height * 5 / 4, height, ..board });
            }
            Arrangement::Thumbnail => {
                // The caption lies between the two middle rows, where it hides no tile's number.
                caption = board.centred(side, pixels(1.4 * size).min(side));
            }
        }
        Draft {
            arrangement,
            side,
            cells: (cell_gap, tile_side),
            caption,
            caption_size: size as i32,
            panel,
            preview,
            clock_height,
        }
    }

    /// Moves the panel from the board's right to its left, or from below it to above it. The halves of
    /// a split panel change places.
    fn swap_sides(&mut self) {
        let (side, overhang) = (self.side, self.overhang());
        let mirror = |area: &mut Rect| area.x = side - area.right();
        match &mut self.panel {
            Some((room, ..)) if self.arrangement == Arrangement::Below => {
                room.y = -overhang - room.height
            }
            Some((room, _, second)) => {
                mirror(room);
                mirror(&mut self.caption);
                second.iter_mut().for_each(mirror);
            }
            None => {}
        }
    }

    fn overhang(&self) -> i32 {
        pixels(OVERHANG * self.side as f32 / BOARD)
    }

    /// The smallest rectangle around the board, the panel and the preview.
    fn body(&self) -> Rect {
        let panel = self.panel.map_or([None; 2], |(room, _, second)| [Some(room), second]);
        [panel[0], panel[1], self.preview]
            .into_iter()
            .flatten()
            .fold(square(self.side), Rect::union)
    }

    /// The clock's line, which has no height if there is no clock.
    fn clock(&self) -> Rect {
        let (body, height) = (self.body(), self.clock_height);
        Rect { y: body.y - height * 5 / 4, height, ..body }
    }

    /// The smallest rectangle around everything in the draft.
    fn bounds(&self) -> Rect {
        self.body().union(self.caption).union(self.clock())
    }

    /// By how much more the caption hangs below the body than the clock stands above it.
    fn imbalance(&self) -> i32 {
        self.caption.bottom() - self.body().bottom() - self.clock_height * 5 / 4
    }
}

/// The most pixels that the drift moves the picture, in any direction.
fn drift_reach(screen: Rect) -> i32 {
    pixels(screen.width.min(screen.height) as f32 * DRIFT_RANGE / 2.0)
}

fn square(side: i32) -> Rect {
    Rect { x: 0, y: 0, width: side, height: side }
}
