//! The tree's pane, which takes the board's place and fills the screen.
//!
//! The root stands in the middle, each move's board lies in that move's direction, and its branches
//! fan out to the edge beyond. Lengths are in spans, where a span is half of the room's shorter side.

mod corner;
mod fan;
mod lesson;

pub use corner::pane as corner_pane;
use tilesaver_explain::{Candidate, Verdict, percent, with_article};
use tilesaver_game::Board;

use super::shapes::{Group, pixels};
use super::sprite::{SmallBoard, add_number};
use super::{Align, Font, Layout, Pane, Rect, Viewport};
use crate::Scene;
use crate::theme::{Rgb, readable};
use crate::tree::{BranchId, Tree, figure, value_of};

/// The shorter side of the smallest screen, in CSS pixels, on which the default show draws the tree,
/// and on which `view=tree` does.
const ROOMY_SCREEN: f32 = 480.0;
const SMALLEST_SCREEN: f32 = 240.0;
/// The most spans from the middle to the edge along the longer side. A longer tree would fall apart.
const LONGEST_REACH: f32 = 2.5;
/// The sides of the root's board and of a move's.
const ROOT: f32 = 0.5;
const LIMB: f32 = 0.3;

/// Whether a screen has room for the tree: enough to be worth a decision, or any at all if it was
/// asked for.
pub fn has_room(viewport: Viewport, is_asked_for: bool) -> bool {
    let least = if is_asked_for { SMALLEST_SCREEN } else { ROOMY_SCREEN };
    viewport.width.min(viewport.height) as f32 >= least * viewport.pixel_ratio
}

/// What every part of the tree needs for drawing, and what has been drawn so far.
struct Canvas<'a> {
    scene: &'a Scene<'a>,
    tree: Tree<'a>,
    room: Rect,
    span: f32,
    smallest_text: i32,
    /// A group for each move's fan, and last one for the boards that lie over them.
    groups: [Group; 5],
    branches: Vec<(Rect, BranchId)>,
}

/// The tree's pane, the area for its caption, and the areas of the branches that can be pointed at.
/// `screen` is the screen as the panes' coordinates have it.
pub fn pane(
    scene: &Scene,
    tree: Tree,
    layout: &Layout,
    screen: Rect,
) -> (Pane, Rect, Vec<(Rect, BranchId)>) {
    let (inside, top) = corner::inside(screen, layout, scene);
    // A wide screen has room for any caption on one line.
    let is_wide = inside.width >= 46 * layout.caption_size;
    let height = if is_wide { 2 * layout.caption_size } else { layout.caption.height };
    let caption = Rect { y: inside.bottom() - height, height, ..inside };
    let bottom = caption.y - layout.caption_size / 2;
    let room = Rect { y: inside.y + top, height: bottom - inside.y - top, ..inside };
    let span = room.width.min(room.height) as f32 / 2.0;
    let mut canvas = Canvas {
        scene,
        tree,
        room,
        span,
        smallest_text: layout.smallest_text,
        groups: Default::default(),
        branches: vec![],
    };
    match tree.lesson.and_then(|lesson| tree.analysis.candidate(lesson.weighed?)) {
        Some(weighed) => canvas.add_lesson(weighed),
        None => canvas.add_tree(layout.board),
    }
    (Pane::new(screen, canvas.groups.into()), caption, canvas.branches)
}

impl Canvas<'_> {
    /// Adds the whole tree. `board` is where the game's board stands when the tree is shut.
    fn add_tree(&mut self, board: Rect) {
        let Tree { analysis, opened, compared, closed, .. } = self.tree;
        let root = board.towards(self.square(0.0, 0.0, ROOT), opened);
        // All but the boards that come forward fade in late, and fade out early.
        let presence = (3.0 * opened - 2.0).min(1.0 - 2.0 * compared.max(closed)).max(0.0);
        for (rank, candidate) in analysis.candidates.iter().enumerate().rev() {
            let (right, down) = candidate.direction().step();
            let distance = 0.45 + 0.42 * (self.reach(right, down) - 1.0);
            let limb = root.towards(self.square(right * distance, down * distance, LIMB), opened);
            self.add_fan(candidate, root, limb, presence);
            self.add_label(candidate, limb, presence);
            let is_rival = rank == 1 && compared > 0.0;
            let area =
                limb.towards(self.compared_place(rank == 0), if rank < 2 { compared } else { 0.0 });
            match rank {
                0 => {
                    // The root is drawn here so that it lies over the other moves, which slide out from
                    // under it, and under the winner, which grows over it.
                    let opacity = (1.0 - 2.0 * compared.max(closed)).max(0.0);
                    if closed + compared == 0.0 {
                        self.add_board(candidate.slide.after, area, opened, None);
                    }
                    self.add_board(candidate.slide.before, root, opacity, None);
                    if closed + compared > 0.0 {
                        self.add_compared(candidate, area.towards(board, closed), 1.0);
                    }
                }
                _ if is_rival => self.add_compared(candidate, area, 1.0 - 2.0 * closed),
                _ => self.add_board(
                    candidate.slide.after,
                    area,
                    opened.min(1.0 - 2.0 * compared.max(closed)),
                    None,
                ),
            }
        }
    }

    /// The spans from the middle to the room's edge in a direction, or to where the tree ends.
    fn reach(&self, right: f32, down: f32) -> f32 {
        let length = right.abs() * self.room.width as f32 + down.abs() * self.room.height as f32;
        (length / 2.0 / self.span).min(LONGEST_REACH)
    }

    /// A square whose centre is this many spans right of the room's, and down.
    fn square(&self, right: f32, down: f32, side: f32) -> Rect {
        let area = self.room.centred(pixels(side * self.span), pixels(side * self.span));
        Rect { x: area.x + pixels(right * self.span), y: area.y + pixels(down * self.span), ..area }
    }

    fn font(&self, spans: f32) -> Font {
        Font::regular(pixels(spans * self.span).max(self.smallest_text))
    }

    fn small_board(&self, board: Board) -> SmallBoard {
        SmallBoard {
            board,
            game: self.scene.settings.game,
            theme: self.scene.palette.theme,
            lit: u16::MAX,
            smallest_text: self.smallest_text,
        }
    }

    /// Adds a board over the fans. With `lit` cells, the others are dim.
    fn add_board(&mut self, board: Board, area: Rect, opacity: f32, lit: Option<&[usize]>) {
        let mut small = self.small_board(board);
        if let Some(cells @ [_, ..]) = lit {
            small.lit = cells.iter().fold(0, |lit, cell| lit | 1 << cell);
        }
        small.add(&mut self.groups[4], area, opacity);
    }

    /// Where the winner or its rival stands when the two are side by side.
    fn compared_place(&self, is_winner: bool) -> Rect {
        let (right, down) =
            if self.room.width >= self.room.height { (1.0, 0.0) } else { (0.0, 1.0) };
        let side = (0.84 * self.reach(right, down)).min(1.55);
        let distance = if is_winner { 0.58 * side } else { -0.58 * side };
        self.square(right * distance, down * distance + 0.05, side)
    }

    /// Adds the winner or its rival. Once they stand side by side, each has a title, and the tiles that
    /// the sentence is about are outlined.
    fn add_compared(&mut self, candidate: &Candidate, area: Rect, opacity: f32) {
        let (analysis, inks) = (self.tree.analysis, self.scene.palette.on_background);
        if self.tree.compared < 1.0 || self.tree.closed > 0.0 {
            return self.add_board(candidate.slide.after, area, opacity, None);
        }
        let (reason, is_rival) =
            (analysis.reason(), candidate.direction() != analysis.best().direction());
        let (board, cells) = analysis.illustration(reason, candidate);
        let (words, colour) =
            if is_rival { ("If it played", inks.danger) } else { ("It plays", inks.accent) };
        let mut title = format!("{words} {}", candidate.direction().title());
        let new_tile = reason.new_tile.filter(|_| is_rival);
        if let Some(outcome) = new_tile {
            let tile = with_article(analysis.rules.tile_value(outcome.spawn.rank));
            title += &format!(", and {tile} came here ({}%)", percent(outcome.chance));
        }
        self.add_board(board, area, 1.0, Some(&cells));
        let (font, width) = (Font { is_bold: true, ..self.font(0.065) }, (area.width / 140).max(2));
        let group = &mut self.groups[4];
        for &cell in &cells {
            let tile = SmallBoard::cell(area, cell);
            if new_tile.is_some_and(|outcome| outcome.spawn.cell == cell) {
                let (value, font) =
                    (analysis.rules.tile_value(board.0[cell]), Font::bold(tile.height * 43 / 100));
                group.block(tile, tile.width / 9, colour);
                add_number(group, value, tile, font, readable(inks.surface, colour));
            }
            group.outline(tile.grown(width), tile.width / 7, width, colour);
        }
        let line =
            Rect { y: area.y - font.line_height() - 2 * width, height: font.line_height(), ..area };
        group.text(
            &title,
            line.centred(line.width * 9 / 8, line.height),
            font,
            Align::Centre,
            colour,
        );
    }

    /// Adds a move's name, its bar and its verdict: beside its board, or under it if the board lies
    /// to one side. In a lesson its value follows.
    fn add_label(&mut self, candidate: &Candidate, limb: Rect, opacity: f32) {
        let (direction, inks) = (candidate.direction(), self.scene.palette.on_background);
        let (row, font, gap) =
            (self.scene.rows[direction as usize], self.font(0.052), pixels(0.03 * self.span));
        let height = font.line_height();
        let line = match direction.step().0 == 0.0 {
            true => Rect {
                x: limb.right() + gap,
                y: limb.y + limb.height / 3,
                width: (limb.width * 5 / 4).max(6 * font.size),
                height,
            },
            false => Rect {
                y: limb.bottom() + gap / 2,
                ..limb.centred(
                    (limb.width * 5 / 4)
                        .min(pixels(0.2 * self.reach(1.0, 0.0) * self.span).max(limb.width)),
                    height,
                )
            },
        };
        let mut label = Group::default();
        let ink = if row.is_outlined { inks.accent } else { inks.bright };
        let name =
            label.text(direction.title(), line, Font { is_bold: true, ..font }, Align::Left, ink);
        let track = Rect { y: line.bottom() + gap / 4, height: (gap / 2).max(3), ..line };
        let theme = self.scene.palette.theme;
        label.block(track, track.height / 2, theme.track);
        let fill = Rect { width: pixels(row.length * track.width as f32), ..track };
        label.block(fill, track.height / 2, if row.is_outlined { ink } else { theme.bar });
        let mut under = Rect { y: track.bottom() + gap / 4, ..line };
        if let Some(verdict) = row.verdict {
            let (word, ink) = (
                verdict.word(),
                if let Verdict::Risk(_) = verdict { inks.danger } else { inks.muted },
            );
            let fits = name.width + gap + font.width_of(&word) <= line.width;
            label.text(
                &word,
                if fits { line } else { under },
                font,
                if fits { Align::Right } else { Align::Left },
                ink,
            );
            under.y += if fits { 0 } else { height };
        }
        if self.tree.lesson.is_some() {
            label.text(
                &figure(value_of(self.tree.analysis, candidate)),
                under.grown(font.size),
                font,
                Align::Centre,
                inks.text,
            );
        }
        self.groups[direction as usize].0.extend(label.faded(opacity).0);
    }

    /// The colour of a branch whose job has found this value. It is measured against the best move.
    fn colour_of(&self, value: Option<i32>) -> Rgb {
        let (analysis, inks) = (self.tree.analysis, self.scene.palette.on_background);
        match value.map(|value| i64::from(analysis.best_value) - i64::from(value)) {
            None => self.scene.palette.theme.track,
            Some(gap) if gap <= analysis.margins.slight.into() => inks.accent,
            Some(gap) if gap < analysis.margins.serious.into() => self.scene.palette.theme.bar,
            Some(_) => inks.danger,
        }
    }
}
