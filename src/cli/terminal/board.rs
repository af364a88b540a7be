//! The board in character cells.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Clear, Widget};
use tilesaver_game::{CELLS, Direction};
use tilesaver_show::theme::mix;
use tilesaver_show::{Scene, Tone};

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
        let colour_of = |tone: Tone| tone.colour(scene.palette.on_plate, theme, rules);
        let cell_at = |cell: usize| place((cell % 4) as f32, (cell / 4) as f32);
        if let Some(focus) = &scene.focus {
            for area in focus.cells.iter().map(|&cell| cell_at(cell).outer(Margin::new(1, 1))) {
                Block::bordered()
                    .style(self.ink(colour_of(focus.tone)))
                    .render(area.intersection(buffer.area), buffer);
            }
        }
        for cell in 0..CELLS {
            fill_with_label(buffer, cell_at(cell), Line::default(), filled(theme.empty_cell));
            self.draw_new_tiles(scene, cell, cell_at(cell), buffer);
        }
        for tile in &scene.tiles {
            let face = theme.face(tile.rank, rules);
            // Character cells cannot be scaled, so a new tile fades in and a merged one brightens.
            let scale = if tile.opacity < 1.0 { tile.opacity } else { tile.scale.max(1.0) };
            let towards = if scale < 1.0 { theme.empty_cell } else { theme.bright };
            let (fill, ink, number) = match tile.is_ghost {
                true => {
                    (mix(theme.plate, face.fill, 0.25), theme.bright, format!("({})", face.value))
                }
                false if tile.is_dim => {
                    let dim = face.dimmed(theme);
                    (dim.fill, dim.ink, face.value.to_string())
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
        for link in scene.chain.windows(2) {
            let (to, from) = (cell_at(link[0]), cell_at(link[1]));
            let direction = match (to.y == from.y, link[0] < link[1]) {
                (true, is_back) => {
                    if is_back {
                        Direction::Left
                    } else {
                        Direction::Right
                    }
                }
                (false, is_back) => {
                    if is_back {
                        Direction::Up
                    } else {
                        Direction::Down
                    }
                }
            };
            let between = to.union(from).centered(Constraint::Length(1), Constraint::Length(1));
            Span::styled(pointer(direction), self.ink(theme.bright))
                .render(between.intersection(buffer.area), buffer);
        }
        if let Some((direction, tone)) = scene.pointer {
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
            let style = self.ink(colour_of(tone));
            Span::styled(pointer(direction), style)
                .render(Rect { x, y, ..middle }.intersection(buffer.area), buffer);
        }
    }

    /// Writes the banner on the board's top edge.
    pub(super) fn draw_banner(&self, scene: &Scene, board: Rect, buffer: &mut Buffer) {
        let Some((text, tone)) = &scene.banner else { return };
        let ink = tone.colour(scene.palette.on_plate, scene.palette.theme, scene.game.rules);
        let line = Line::from(Span::styled(format!(" {text} "), self.ink(ink).bold().reversed()));
        line.centered().render(Rect { height: 1, ..board }.intersection(buffer.area), buffer);
    }

    /// Writes the tiles that could come in a cell. Each has a line of its own with its note, if there
    /// is room. Otherwise they share one line, where a cross marks those that would do harm.
    fn draw_new_tiles(&self, scene: &Scene, cell: usize, area: Rect, buffer: &mut Buffer) {
        let (palette, rules) = (scene.palette, scene.game.rules);
        let tiles: Vec<_> = scene.new_tiles.iter().filter(|tile| tile.spawn.cell == cell).collect();
        let has_room =
            tiles.len() <= area.height.into() && tiles.iter().all(|tile| tile.tone.is_some());
        let spans = tiles.iter().map(|tile| {
            let value = rules.tile_value(tile.spawn.rank);
            let short_note = tile.note.split(' ').next().unwrap_or_default();
            let text = match tile.tone {
                _ if has_room && tile.note.len() + 3 <= area.width.into() => {
                    format!("{value} {}", tile.note)
                }
                _ if has_room => format!("{value} {short_note}"),
                Some(Tone::Danger) => format!("{value}✕ "),
                _ => format!("{value} "),
            };
            let ink = tile.tone.map_or(palette.on_plate.text, |tone| {
                tone.colour(palette.on_plate, palette.theme, rules)
            });
            Span::styled(text, self.ink(ink).bold())
        });
        let text: Text =
            if has_room { spans.map(Line::from).collect() } else { spans.collect::<Line>().into() };
        let lines = area.centered_vertically(Constraint::Length(text.height() as u16));
        text.centered().render(lines.intersection(buffer.area), buffer);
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
