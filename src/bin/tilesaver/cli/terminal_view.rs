//! The second painter: the show in character cells.

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph, Widget};
use tilesaver::game::{CELLS, Direction};
use tilesaver::notation::grouped;
use tilesaver::saver::theme::{Face, NIGHT, Rgb, mix};
use tilesaver::saver::{Phase, Show, Status};

const PANEL: (u16, u16) = (40, 17);
const PANEL_GAP: u16 = 4;
const BAR_CELLS: usize = 18;
/// Width and height of a tile, largest first. Odd heights have a middle line for the number.
const TILE_SIZES: [(u16, u16); 5] = [(16, 7), (12, 5), (8, 3), (7, 3), (6, 1)];

pub struct TerminalView {
    accent: Rgb,
    has_true_colour: bool,
}

impl TerminalView {
    pub fn new(accent: &str) -> Result<TerminalView> {
        let [red, green, blue, _] = csscolorparser::parse(accent)?.to_rgba8();
        let has_true_colour = cfg!(windows)
            || std::env::var("COLORTERM")
                .is_ok_and(|depth| depth == "truecolor" || depth == "24bit");
        Ok(TerminalView { accent: Rgb::from_be_bytes([0, red, green, blue]), has_true_colour })
    }

    pub fn draw(&self, show: &Show, buffer: &mut Buffer) {
        let screen = buffer.area;
        Block::new().bg(self.colour(NIGHT.ground)).render(screen, buffer);
        let board_size = |(width, height): (u16, u16)| (4 * width + 5, 4 * height + 5);
        let fits = |tile, (extra_width, extra_height): (u16, u16)| {
            let (width, height) = board_size(tile);
            width + extra_width <= screen.width && height + extra_height <= screen.height
        };
        let (beside, below) = ((PANEL.0 + PANEL_GAP, 0), (0, PANEL.1 + 1));
        let largest =
            |room| TILE_SIZES.into_iter().find(|&tile| fits(tile, room)).map(|tile| (tile, room));
        let with_panel =
            [largest(below), largest(beside)].into_iter().flatten().max_by_key(|&(tile, _)| tile);
        let (tile, room) = with_panel
            .filter(|_| show.settings().panel)
            .or(largest((0, 0)))
            .unwrap_or(((6, 1), (0, 0)));

        let (width, height) = board_size(tile);
        let centred = |area: Rect, (width, height)| {
            area.centered(Constraint::Length(width), Constraint::Length(height))
        };
        let whole = centred(screen, (width + room.0, height + room.1));
        let board = Rect { width, height, ..whole };
        self.draw_board(show, board, tile, buffer);
        let panel_space = match room {
            (0, 0) => return,
            (0, height) => Rect { y: board.bottom(), height, ..screen },
            _ => Rect { x: board.right() + PANEL_GAP, width: PANEL.0, ..screen },
        };
        Paragraph::new(self.panel(show)).render(centred(panel_space, PANEL), buffer);
    }

    fn draw_board(
        &self,
        show: &Show,
        board: Rect,
        (width, height): (u16, u16),
        buffer: &mut Buffer,
    ) {
        let dimmed = |colour| self.colour(mix(colour, NIGHT.ground, 0.7 * show.curtain()));
        let rules = show.session().game.rules;
        plate(buffer, board, "", Style::new().bg(dimmed(NIGHT.plate)));
        let cells = (0..CELLS).map(|cell| (0, (cell % 4) as f32, (cell / 4) as f32, 1.0));
        let tiles = show.tiles().into_iter().map(|tile| {
            (tile.rank, tile.column.min(3.0), tile.row.min(3.0), tile.scale.max(1.0) * tile.opacity)
        });
        for (rank, column, row, scale) in cells.chain(tiles) {
            let face = NIGHT.face(rank, rules);
            let x = board.x + 1 + (column * f32::from(width + 1)).round() as u16;
            let y = board.y + 1 + (row * f32::from(height + 1)).round() as u16;
            // Cells cannot grow, so a new tile fades in and a merged one brightens.
            let fill = mix(
                face.fill,
                if scale < 1.0 { NIGHT.empty_cell } else { NIGHT.bright },
                (scale - 1.0).abs(),
            );
            let number = if rank == 0 { String::new() } else { face.value.to_string() };
            plate(
                buffer,
                Rect { x, y, width, height },
                &number,
                Style::new().bg(dimmed(fill)).fg(dimmed(face.ink)),
            );
        }
        if show.phase() == Phase::GameOver {
            let banner = board.centered(Constraint::Length(17), Constraint::Length(3));
            plate(
                buffer,
                banner,
                "Game Over",
                self.ink(NIGHT.bright).bg(self.colour(NIGHT.ground)),
            );
        }
    }

    fn panel(&self, show: &Show) -> Vec<Line<'static>> {
        let (session, thoughts) = (show.session(), show.thoughts());
        let muted = |text: String| Span::styled(text, self.ink(NIGHT.muted));
        let bright = |text: String| Span::styled(text, self.ink(NIGHT.bright).bold());
        let moves = format!("move {}", grouped(session.game.moves));
        let cases = format!("{} of {}", thoughts.jobs_done(), thoughts.jobs());
        let mut lines = vec![
            muted("SCORE".into()).into(),
            vec![
                bright(format!("{:<20}", grouped(session.game.score))),
                muted(format!("{moves:>20}")),
            ]
            .into(),
            self.preview(show),
            muted(format!("{:<29}{cases:>11}", show.method().to_uppercase())).into(),
        ];
        lines.extend(Direction::ALL.map(|direction| self.bar(show, direction)));
        lines.extend([Line::default(), muted("SESSION".into()).into()]);
        for (figure, label) in session.figures() {
            lines.push(vec![muted(format!("{label:<20}")), bright(format!("{figure:>20}"))].into());
        }
        let tallest = session.tally.recent.iter().map(|game| game.score).fold(1, u32::max);
        let columns = session.tally.recent.iter().map(|game| {
            let block = ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
                [(7 * u64::from(game.score) / u64::from(tallest)) as usize];
            Span::styled(block, self.ink(NIGHT.face(game.top_rank, session.game.rules).fill))
        });
        lines.push(
            std::iter::once(muted(format!("{:<25}", "recent games"))).chain(columns).collect(),
        );
        lines.extend([Line::default(), muted("ESC to exit".into()).into()]);
        lines
    }

    fn preview(&self, show: &Show) -> Line<'static> {
        let chip = |face: Face| {
            let style = self.ink(face.ink).bg(self.colour(face.fill)).bold();
            [Span::raw(" "), Span::styled(format!(" {} ", face.value), style)]
        };
        let mut spans: Vec<_> = show.preview().into_iter().flat_map(chip).collect();
        if !spans.is_empty() {
            spans.insert(0, Span::styled("next", self.ink(NIGHT.muted)));
        }
        Line::from(spans).right_aligned()
    }

    fn bar(&self, show: &Show, direction: Direction) -> Line<'static> {
        let bar = &show.bars()[direction as usize];
        let accented =
            |colour| self.ink(mix(colour, self.accent, (bar.highlight + bar.outline).min(1.0)));
        let text = accented(mix(NIGHT.track, NIGHT.text, 0.3 + 0.7 * bar.presence));
        let name = format!("{} {}", ["↑", "→", "↓", "←"][direction as usize], direction.title());
        let (open, close) = if bar.status == Status::Chosen { ("[", "]") } else { (" ", " ") };
        let filled = (bar.length * BAR_CELLS as f32).round() as usize;
        Line::from(vec![
            Span::styled(format!("{open}{name:<8}"), text),
            Span::styled("━".repeat(filled), accented(NIGHT.bar)),
            Span::styled("─".repeat(BAR_CELLS.saturating_sub(filled)), self.ink(NIGHT.track)),
            Span::styled(format!("{:>12}{close}", bar.label()), text),
        ])
    }

    fn ink(&self, colour: Rgb) -> Style {
        Style::new().fg(self.colour(colour))
    }

    fn colour(&self, colour: Rgb) -> Color {
        let [_, red, green, blue] = colour.to_be_bytes();
        match self.has_true_colour {
            true => Color::Rgb(red, green, blue),
            false => Color::Indexed(anstyle_lossy::rgb_to_xterm((red, green, blue).into()).0),
        }
    }
}

/// A filled area with text in its middle, cut to the screen.
fn plate(buffer: &mut Buffer, area: Rect, text: &str, style: Style) {
    let middle = Rect { y: area.y + area.height / 2, height: 1, ..area };
    Clear.render(area.intersection(buffer.area), buffer);
    buffer.set_style(area, style);
    Line::from(text).bold().centered().render(middle, buffer);
}

#[cfg(test)]
mod tests {
    use tilesaver::game::Seed;
    use tilesaver::saver::Settings;

    use super::*;

    fn screen(width: u16, height: u16) -> String {
        let (settings, _) = Settings::parse([("board", "h000 0000 0b00 0000")], &|_| true);
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        TerminalView::new("teal").unwrap().draw(&Show::new(settings, Seed(1)), &mut buffer);
        buffer.content.iter().map(|cell| cell.symbol()).collect()
    }

    #[test]
    fn a_standard_terminal_holds_board_bars_and_tally() {
        for text in ["131072", "2048", "SCORE", "Up", "Left", "reached 2048", "ESC to exit"] {
            assert!(screen(80, 24).contains(text), "{text}");
            assert!(screen(44, 50).contains(text), "{text} in portrait");
        }
    }

    #[test]
    fn every_size_is_drawn_within_its_screen() {
        for (width, height) in (0..130)
            .step_by(7)
            .flat_map(|width| (0..60).step_by(3).map(move |height| (width, height)))
        {
            let has_board = screen(width, height).contains("131072");
            assert!(has_board || width < 29 || height < 9, "{width}x{height}");
        }
    }
}
