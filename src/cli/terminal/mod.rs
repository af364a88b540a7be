//! The terminal's painter, which draws a scene in character cells. It lays the scene out itself,
//! and does not use the picture that the other painters share.

mod board;
mod panel;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget, Wrap};
use tilesaver_show::Scene;
use tilesaver_show::controls::{KEY_HELP, KeyHelp, LEGEND};
use tilesaver_show::settings::View;
use tilesaver_show::theme::{Rgb, mix};

/// What the terminal says when it is given another view, and for how long it says so on screen.
pub const ONLY_THE_BOARD: &str = "the terminal keeps the board";
const ONLY_THE_BOARD_MS: f64 = 8000.0;
/// The character columns between the board and a panel beside it.
const PANEL_GAP: u16 = 4;
const CAPTION_LINES: u16 = 4;
/// The widths and heights that a tile can have, largest first. Each height is odd, so that the
/// number has a middle line.
const TILE_SIZES: [(u16, u16); 5] = [(16, 7), (12, 5), (8, 3), (7, 3), (6, 1)];

/// Draws scenes in a terminal.
pub struct TerminalView {
    /// Whether the terminal takes 24-bit colours. Otherwise the nearest of xterm's 256 are used.
    has_true_colour: bool,
    /// Whether the list of keys is drawn over the show.
    pub lists_keys: bool,
}

impl TerminalView {
    pub fn new() -> TerminalView {
        let has_true_colour = cfg!(windows)
            || std::env::var("COLORTERM")
                .is_ok_and(|depth| depth == "truecolor" || depth == "24bit");
        TerminalView { has_true_colour, lists_keys: false }
    }

    /// Draws a scene, with the largest tiles that leave room for the panel beside or below the
    /// board. The panel is left out if it is switched off or cannot fit.
    pub fn draw(&self, scene: &Scene, buffer: &mut Buffer) {
        let (screen, palette) = (buffer.area, scene.palette);
        if palette.background.alpha > 0 {
            let background = Style::new().bg(self.colour(palette.on_background.surface));
            Block::new().style(background).render(screen, buffer);
        }
        // A flood has the screen to itself, apart from the board and the caption.
        if let Some(flood) = scene.flood {
            let colour = palette.theme.face(flood.rank, scene.game.rules).fill;
            let tint = mix(
                palette.on_background.surface,
                colour,
                scene.spotlight * (0.5 + 0.1 * flood.grandeur as f32).min(1.0),
            );
            Block::new().style(Style::new().bg(self.colour(tint))).render(screen, buffer);
        }
        // A block is the board with the caption under it.
        let block_size =
            |(width, height): (u16, u16)| (4 * width + 5, 4 * height + 5 + CAPTION_LINES);
        let fits = |tile, (extra_width, extra_height): (u16, u16)| {
            let (width, height) = block_size(tile);
            width + extra_width <= screen.width && height + extra_height <= screen.height
        };
        // A room is the width and the height that the panel adds to the block. (0, 0) means no
        // panel.
        let (beside, below) = ((panel::SIZE.0 + PANEL_GAP, 0), (0, panel::SIZE.1));
        let largest =
            |room| TILE_SIZES.into_iter().find(|&tile| fits(tile, room)).map(|tile| (tile, room));
        let with_panel =
            [largest(below), largest(beside)].into_iter().flatten().max_by_key(|&(tile, _)| tile);
        let (tile, room) = with_panel
            .filter(|_| scene.settings.panel)
            .or(largest((0, 0)))
            .unwrap_or(((6, 1), (0, 0)));

        let (width, height) = block_size(tile);
        let centred = |area: Rect, (width, height)| {
            area.centered(Constraint::Length(width), Constraint::Length(height))
        };
        let whole = centred(screen, (width + room.0, height + room.1));
        let board = Rect { width, height: height - CAPTION_LINES, ..whole };
        self.draw_board(scene, board, tile, buffer);
        self.draw_banner(scene, board, buffer);
        let caption = match room {
            (0, _) => Rect { y: board.bottom(), height: CAPTION_LINES, ..screen },
            _ => Rect { y: board.bottom(), height: CAPTION_LINES, ..board },
        };
        let panel_space = match room {
            (0, 0) => None,
            (0, height) => Some(Rect { y: caption.bottom(), height, ..screen }),
            _ => Some(Rect { x: board.right() + PANEL_GAP, width: panel::SIZE.0, ..screen }),
        };
        if let Some(space) = panel_space.filter(|_| scene.spotlight < 0.5 && scene.flood.is_none())
        {
            Paragraph::new(self.panel(scene)).render(centred(space, panel::SIZE), buffer);
        }
        Paragraph::new(self.caption(scene))
            .centered()
            .wrap(Wrap { trim: true })
            .render(caption.intersection(screen), buffer);
        self.draw_corners(scene, buffer);
        if self.lists_keys {
            let (area, inks) = (centred(screen, (72, 22)), palette.on_plate);
            let block =
                Block::bordered().padding(Padding::proportional(1)).title(" Keys and marks ");
            Clear.render(area, buffer);
            let line = |help: &KeyHelp| Some(format!("{:<8}{}\n", help.in_terminal?, help.effect));
            let keys: String = KEY_HELP.iter().filter_map(line).collect();
            let legend = LEGEND.map(|(mark, meaning)| format!("{mark}: {meaning}")).join("\n");
            Paragraph::new(format!("{keys}\n{legend}"))
                .wrap(Wrap { trim: false })
                .block(block)
                .style(self.ink(inks.bright).bg(self.colour(inks.surface)))
                .render(area, buffer);
        }
    }

    /// Draws the clock at the top right, and the word about another view at the bottom left.
    fn draw_corners(&self, scene: &Scene, buffer: &mut Buffer) {
        let (screen, inks) = (buffer.area, scene.palette.on_background);
        let text = |text, ink| Line::from(Span::styled(text, self.ink(ink)));
        if let Some(time) = &scene.clock {
            text(time.as_str(), inks.text).right_aligned().render(screen, buffer);
        }
        if scene.settings.view != View::Board && scene.age_ms < ONLY_THE_BOARD_MS {
            let last_line = screen.rows().next_back().unwrap_or_default();
            text(ONLY_THE_BOARD, inks.warning).render(last_line, buffer);
        }
    }

    fn caption(&self, scene: &Scene) -> Line<'static> {
        let Some(caption) = scene.caption.as_ref() else { return Line::default() };
        let (palette, rules) = (scene.palette, scene.session.game.rules);
        let tone = caption.tone.colour(palette.on_background, palette.theme, rules);
        let rest =
            Span::styled(format!(" {}", caption.rest), self.ink(palette.on_background.bright));
        let spans = [Span::styled(caption.lead.clone(), self.ink(tone).bold()), rest];
        let surface = self.colour(palette.on_background.surface);
        spans
            .into_iter()
            .map(|span| if scene.flood.is_some() { span.bg(surface) } else { span })
            .collect()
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

#[cfg(test)]
mod tests {
    use tilesaver_game::Seed;
    use tilesaver_show::{Settings, Show};

    use super::*;

    fn screen(width: u16, height: u16) -> String {
        let (settings, _) = Settings::parse([("board", "h000 0000 0b00 0000")], &|_| None);
        drawn(&Show::new(settings, Seed(1)), width, height)
    }

    fn drawn(show: &Show, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        TerminalView::new().draw(&show.scene(), &mut buffer);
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
    fn decisions_and_peaks_are_told_in_text() {
        for (board, texts) in [
            (
                "1024 512 256 128 / 32 64 16 32 / 8 2 4 16 / 0 2 8 2",
                &["Trying Down", "45% risk", "IF IT PLAYED DOWN", "Up wins on order:", "HOW FULL"]
                    [..],
            ),
            (
                "0789234567892345",
                &["GAMBLE", "2 fatal", "It loses.", "Back to move 0", "Bad luck:"],
            ),
            ("a987000700000000", &["2048 is 4 merges away", "◄", "▲", "2048 in "]),
        ] {
            let mut show = Show::new(Settings::parse([("board", board)], &|_| None).0, Seed(1));
            let mut seen = String::new();
            for _ in 0..150 {
                show.advance(100.0, &|| 0.0);
                seen += &drawn(&show, 80, 24);
            }
            texts.iter().for_each(|text| assert!(seen.contains(text), "{text}"));
        }
    }

    #[test]
    fn the_clock_is_shown_and_another_view_is_answered() {
        for (pairs, is_there) in [(&[("clock", "on"), ("view", "wall")][..], true), (&[], false)] {
            let mut show = Show::new(Settings::parse(pairs.iter().copied(), &|_| None).0, Seed(1));
            show.apply(tilesaver_show::Command::SetTime("9:05 PM".into()), &|| 0.0);
            let screen = drawn(&show, 80, 24);
            assert!(screen.contains("SCORE"));
            assert_eq!(
                ["9:05 PM", ONLY_THE_BOARD].map(|text| screen.contains(text)),
                [is_there; 2]
            );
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
