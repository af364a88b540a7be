//! The panel in character cells.

use ratatui::text::{Line, Span};
use tilesaver_explain::Verdict;
use tilesaver_game::notation::grouped;
use tilesaver_show::theme::Face;
use tilesaver_show::timeline::Bin;
use tilesaver_show::{Heading, PanelRow, Scene, Session, Timeline};

use super::TerminalView;

/// The panel's width and height.
pub const SIZE: (u16, u16) = (40, 21);
/// The length of a direction's bar when it is full.
const BAR_CELLS: usize = 18;

impl TerminalView {
    /// The panel's lines, from the top.
    pub(super) fn panel(&self, scene: &Scene) -> Vec<Line<'static>> {
        let (session, game) = (scene.session, scene.game);
        let (theme, inks) = (scene.palette.theme, scene.palette.on_background);
        let muted = |text: String| Span::styled(text, self.ink(inks.muted));
        let bright = |text: String| Span::styled(text, self.ink(inks.bright).bold());
        let moves = format!("move {}", grouped(game.moves));
        let gambles = if session.timeline.gambles > 0 { "! gamble" } else { "" };
        let Heading { title, note, .. } = &scene.heading;
        let mut lines = vec![
            muted(scene.score_title().to_uppercase()).into(),
            vec![bright(format!("{:<20}", grouped(game.score))), muted(format!("{moves:>20}"))]
                .into(),
            self.preview(scene),
            muted(format!("{:<22}{note:>18}", title.to_uppercase())).into(),
        ];
        lines.extend(scene.rows.map(|row| self.row(scene, row)));
        lines.extend([
            Line::default(),
            vec![
                muted(format!("{:<28}", "HOW FULL THE BOARD WAS")),
                Span::styled(format!("{gambles:>12}"), self.ink(inks.warning)),
            ]
            .into(),
        ]);
        lines.extend(self.timeline(scene));
        lines.push(muted("SESSION".into()).into());
        for (figure, label) in session.figures() {
            lines.push(vec![muted(format!("{label:<20}")), bright(format!("{figure:>20}"))].into());
        }
        let recent = &session.tally.recent;
        let tallest = recent.iter().map(|game| game.score).fold(1, u32::max) as f32;
        let columns = recent.iter().map(|summary| {
            let ink = self.ink(theme.face(summary.top_rank, game.rules).fill);
            Span::styled(block(summary.score as f32 / tallest), ink)
        });
        let label = (!recent.is_empty()).then(|| muted(format!("{:<25}", "recent scores")));
        lines.push(label.into_iter().chain(columns).collect());
        lines.extend([
            Line::default(),
            muted(
                if scene.settings.controls { "? for keys, ESC to exit" } else { "ESC to exit" }
                    .into(),
            )
            .into(),
        ]);
        lines
    }

    /// The line that shows the next tile in Threes. It is empty in 2048.
    fn preview(&self, scene: &Scene) -> Line<'static> {
        let chip = |face: Face| [Span::raw(" "), self.chip(face, format!(" {} ", face.value))];
        let mut spans: Vec<_> = scene.preview.iter().copied().flat_map(chip).collect();
        if !spans.is_empty() {
            spans.insert(0, Span::styled("next", self.ink(scene.palette.on_background.muted)));
        }
        Line::from(spans).right_aligned()
    }

    /// The line for one direction: its name, its bar and its verdict.
    fn row(&self, scene: &Scene, row: PanelRow) -> Line<'static> {
        let (theme, inks) = (scene.palette.theme, scene.palette.on_background);
        let lit = (row.is_highlighted || row.is_outlined).then_some(inks.accent);
        let text = self.ink(lit.unwrap_or(inks.text));
        let verdict_ink = match row.verdict {
            Some(Verdict::Risk(_)) => inks.danger,
            _ => lit.unwrap_or(inks.muted),
        };
        let name =
            format!("{} {}", ["↑", "→", "↓", "←"][row.direction as usize], row.direction.title());
        let (open, close) = match row {
            PanelRow { is_outlined: true, .. } => ("[", "]"),
            PanelRow { is_highlighted: true, .. } => ("·", " "),
            _ => (" ", " "),
        };
        let filled = (row.length * BAR_CELLS as f32).round() as usize;
        let verdict = row.verdict.map(Verdict::word).unwrap_or_default();
        Line::from(vec![
            Span::styled(format!("{open}{name:<8}"), text),
            Span::styled("━".repeat(filled), self.ink(lit.unwrap_or(theme.bar))),
            Span::styled("─".repeat(BAR_CELLS.saturating_sub(filled)), self.ink(theme.track)),
            Span::styled(format!("{verdict:>12}"), self.ink(verdict_ink)),
            Span::styled(close, text),
        ])
    }

    /// The timeline's two lines: the crowding and the gambles, with two of its bins to each character cell, and under
    /// that the milestones that fit.
    fn timeline(&self, scene: &Scene) -> [Line<'static>; 2] {
        let Session { game, timeline, .. } = scene.session;
        let inks = scene.palette.on_background;
        let cell = |pair: &[Bin]| {
            let bin = pair.iter().copied().max_by_key(|bin| bin.peak).unwrap_or_default();
            match bin.has_gamble() {
                true => Span::styled("!", self.ink(inks.warning).bold()),
                false => Span::styled(block(timeline.height_of(bin)), self.ink(inks.muted)),
            }
        };
        let (mut chips, mut free_up_to) = (Vec::new(), usize::from(SIZE.0));
        for milestone in timeline.milestones.iter().rev() {
            let face = scene.palette.theme.face(milestone.tile, game.rules);
            let start = (timeline.place_of(milestone.moves) * Timeline::BINS as f32 / 2.0) as usize;
            if let Some(gap) = free_up_to.checked_sub(start + face.value.to_string().len()) {
                chips.extend([Span::raw(" ".repeat(gap)), self.chip(face, face.value.to_string())]);
                free_up_to = start;
            }
        }
        chips.push(Span::raw(" ".repeat(free_up_to)));
        [timeline.bins.chunks(2).map(cell).collect(), chips.into_iter().rev().collect()]
    }

    /// A small label in the colours of a tile.
    fn chip(&self, face: Face, text: String) -> Span<'static> {
        Span::styled(text, self.ink(face.ink).bg(self.colour(face.fill)).bold())
    }
}

/// The block character for a height from 0 to 1.
fn block(height: f32) -> &'static str {
    ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"][(7.0 * height.min(1.0)) as usize]
}
