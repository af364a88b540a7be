//! The board in character cells.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use tilesaver_game::{CELLS, Direction};
use tilesaver_show::theme::mix;
use tilesaver_show::{Mark, NewTile, Scene};

use super::TerminalView;

impl TerminalView {
    /// Draws the board in the area `board`, with tiles of this width and height.
    pub(super) fn draw_board(
        &self,
        scene: &Scene,
        board: Rect,
        (width, height): (u16, u16),
        buffer: &mut Buffer,
    ) {
        let (theme, rules) = (scene.palette.theme, scene.session.game.rules);
        let filled = |colour| Style::new().bg(self.colour(colour));
        let place = |column: f32, row: f32| {
            let x = board.x + 1 + (column.min(3.0) * f32::from(width + 1)).round() as u16;
            let y = board.y + 1 + (row.min(3.0) * f32::from(height + 1)).round() as u16;
            Rect { x, y, width, height }
        };
        fill_with_label(buffer, board, Line::default(), filled(theme.plate));
        let (all, dealt) = (scene.new_tiles, scene.new_tiles_shown);
        for cell in 0..CELLS {
            let chips = all[..dealt].iter().filter(|tile| tile.spawn.cell == cell);
            let line = chips.map(|tile| self.new_tile(scene, tile)).collect();
            fill_with_label(
                buffer,
                place((cell % 4) as f32, (cell / 4) as f32),
                line,
                filled(theme.empty_cell),
            );
        }
        for tile in &scene.tiles {
            let face = theme.face(tile.rank, rules);
            // Character cells cannot be scaled, so a new tile fades in and a merged one brightens.
            let scale = tile.scale.max(1.0) * tile.opacity;
            let towards = if scale < 1.0 { theme.empty_cell } else { theme.bright };
            let (fill, ink, number) = match tile.is_ghost {
                true => {
                    (mix(theme.plate, face.fill, 0.25), theme.bright, format!("({})", face.value))
                }
                false => {
                    (mix(face.fill, towards, (scale - 1.0).abs()), face.ink, face.value.to_string())
                }
            };
            fill_with_label(
                buffer,
                place(tile.column, tile.row),
                number.into(),
                filled(fill).fg(self.colour(ink)),
            );
        }
        if let Some(direction) = scene.pointed_direction {
            let (right, down) = direction.step();
            let middle = board.centered(Constraint::Length(1), Constraint::Length(1));
            let x = match right as i8 {
                -1 => board.x,
                0 => middle.x,
                _ => board.right() - 1,
            };
            let y = match down as i8 {
                -1 => board.y,
                0 => middle.y,
                _ => board.bottom() - 1,
            };
            let style = self.ink(scene.palette.on_plate.accent);
            Span::styled(pointer(direction), style)
                .render(Rect { x, y, ..middle }.intersection(buffer.area), buffer);
        }
    }

    /// The label for a tile that could appear next: its value, and a sign for how it would turn
    /// out.
    fn new_tile(&self, scene: &Scene, tile: &NewTile) -> Span<'static> {
        let inks = scene.palette.on_plate;
        let (sign, ink) = match tile.mark {
            Mark::Unknown => ("?", inks.text),
            Mark::Fine => ("✓", inks.accent),
            Mark::Poor => ("-", inks.muted),
            Mark::Risky => ("!", inks.warning),
            Mark::Losing => ("✕", inks.danger),
        };
        let value = scene.session.game.rules.tile_value(tile.spawn.rank);
        Span::styled(format!(" {value}{sign}"), self.ink(ink))
    }
}

fn pointer(direction: Direction) -> &'static str {
    ["▲", "►", "▼", "◄"][direction as usize]
}

/// Fills an area, clipped to the buffer, and writes `text` in its middle.
fn fill_with_label(buffer: &mut Buffer, area: Rect, text: Line, style: Style) {
    let middle = Rect { y: area.y + area.height / 2, height: 1, ..area };
    Clear.render(area.intersection(buffer.area), buffer);
    buffer.set_style(area, style);
    text.bold().centered().render(middle, buffer);
}
