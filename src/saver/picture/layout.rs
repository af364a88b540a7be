//! Where the board and the panel go. Lengths are in units, of which the board's side has 700.

use super::shapes::{Rect, pixels};

const BOARD: f32 = 700.0;
const CELL_GAP: f32 = 16.0;
const PANEL_WIDTH: f32 = 480.0;
const PANEL_HEIGHT: f32 = 700.0;
/// Under the board the panel is wider, and on a phone it needs the larger type.
const PANEL_ZOOM_BELOW: f32 = 1.16;
const GAP_BESIDE: f32 = 88.0;
const GAP_BELOW: f32 = 64.0;
/// The room that each arrangement needs, with margins that leave space for the drift.
const BESIDE: (f32, f32) = (1440.0, 890.0);
const BELOW: (f32, f32) = (820.0, 1730.0);
const ALONE: f32 = 860.0;
const THUMBNAIL: f32 = 744.0;
/// With fewer CSS pixels to a unit, the panel could not be read.
const SMALLEST_PANEL_UNIT: f32 = 0.36;
/// In CSS pixels, the shorter side below which a board on its own counts as a thumbnail.
const LARGEST_THUMBNAIL: f32 = 400.0;

const DRIFT_STEP_MS: f64 = 3000.0;
const DRIFT_RANGE: f32 = 0.03;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Viewport {
    /// In device pixels.
    pub width: u32,
    pub height: u32,
    pub pixel_ratio: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// Device pixels to a unit.
    pub unit: f32,
    pub panel_unit: f32,
    pub board: Rect,
    pub panel: Option<Rect>,
    pub tile_side: i32,
    pub is_thumbnail: bool,
    cell_gap: i32,
}

impl Layout {
    pub fn new(viewport: Viewport, wants_panel: bool, age_ms: f64) -> Layout {
        let (width, height) = (viewport.width as f32, viewport.height as f32);
        let shorter = width.min(height);
        let fit = |(needed_width, needed_height): (f32, f32)| {
            (width / needed_width).min(height / needed_height)
        };
        let is_beside = fit(BESIDE) >= fit(BELOW);
        let shared_unit = fit(BESIDE).max(fit(BELOW));
        let panel_unit = shared_unit * if is_beside { 1.0 } else { PANEL_ZOOM_BELOW };
        let has_panel = wants_panel && panel_unit >= SMALLEST_PANEL_UNIT * viewport.pixel_ratio;
        let is_thumbnail = !has_panel && shorter < LARGEST_THUMBNAIL * viewport.pixel_ratio;
        let unit = if has_panel {
            shared_unit
        } else {
            shorter / if is_thumbnail { THUMBNAIL } else { ALONE }
        };

        // The board's side follows from whole tiles and gaps, so that all of them are alike.
        let cell_gap = pixels(CELL_GAP * unit).max(1);
        let tile_side = ((pixels(BOARD * unit) - 5 * cell_gap) / 4).max(0);
        let side = 4 * tile_side + 5 * cell_gap;
        let board = Rect { x: 0, y: 0, width: side, height: side };
        let panel_height = pixels(PANEL_HEIGHT * panel_unit);
        let panel = has_panel.then(|| match is_beside {
            true => Rect {
                x: side + pixels(GAP_BESIDE * unit),
                y: 0,
                width: pixels(PANEL_WIDTH * unit),
                height: panel_height,
            },
            false => {
                Rect { x: 0, y: side + pixels(GAP_BELOW * unit), width: side, height: panel_height }
            }
        });

        let whole = panel.map_or(board, |panel| panel.union(board));
        let (drift_x, drift_y) =
            if is_thumbnail { (0, 0) } else { drift(age_ms, pixels(shorter * DRIFT_RANGE / 2.0)) };
        let left = (viewport.width as i32 - whole.width) / 2 + drift_x;
        let top = (viewport.height as i32 - whole.height) / 2 + drift_y;
        let placed = |area: Rect| Rect { x: area.x + left, y: area.y + top, ..area };
        Layout {
            unit,
            panel_unit,
            board: placed(board),
            panel: panel.map(placed),
            tile_side,
            is_thumbnail,
            cell_gap,
        }
    }

    pub fn cell(&self, column: f32, row: f32) -> Rect {
        let offset =
            |cells: f32| self.cell_gap + pixels(cells * (self.tile_side + self.cell_gap) as f32);
        Rect {
            x: self.board.x + offset(column),
            y: self.board.y + offset(row),
            width: self.tile_side,
            height: self.tile_side,
        }
    }
}

/// Against burn-in. The axes take turns to step one pixel, and bounce at different distances from
/// the middle, so the path covers the area instead of one diagonal.
fn drift(age_ms: f64, reach: i32) -> (i32, i32) {
    let bounce = |steps: i64, reach: i32| {
        let reach = i64::from(reach.max(1));
        (((steps + 3 * reach) % (4 * reach) - 2 * reach).abs() - reach) as i32
    };
    let steps = (age_ms / DRIFT_STEP_MS) as i64;
    (bounce((steps + 1) / 2, reach), bounce(steps / 2, reach - 1))
}
