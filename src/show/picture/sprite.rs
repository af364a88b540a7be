//! Sprites: the small pictures that recur in every frame.

use tilesaver_game::{Board, CELLS, Direction, GameKind};

use super::shapes::{Group, facing, pixels};
use super::{Align, Font, Item, Rect, Shape};
use crate::theme::{Face, Rgb, TILE_ROUNDING, Theme};

/// The description of a small picture. Equal sprites look the same, so a painter can draw one once
/// and keep its pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sprite {
    /// A tile or an empty cell. A ghost has a `rim` in its tile's colour.
    Tile { face: Face, rim: Option<Rgb>, side: i32, smallest_text: i32 },
    /// Soft light around a tile that takes the middle three fifths of the side.
    Glow { colour: Rgb, side: i32 },
    /// A whole board, with its side.
    Board(SmallBoard, i32),
    /// An arrow, and the direction's name after it.
    Signpost { direction: Direction, font: Font, colour: Rgb },
}

impl Sprite {
    /// The sprite's own size, as a rectangle at the origin.
    pub fn area(self) -> Rect {
        let (width, height) = match self {
            Sprite::Tile { side, .. } | Sprite::Glow { side, .. } | Sprite::Board(_, side) => {
                (side, side)
            }
            Sprite::Signpost { font, .. } => {
                (pixels(1.65 * font.size as f32) + font.width_of("Down"), font.line_height())
            }
        };
        Rect { x: 0, y: 0, width, height }
    }

    /// The items that the sprite is made of, which lie within [`Sprite::area`].
    pub fn items(self) -> Vec<Item> {
        let (area, mut group) = (self.area(), Group::default());
        let share = |share: f32| pixels(share * area.height as f32);
        match self {
            Sprite::Tile { face, rim, smallest_text, .. } => {
                group.block(area, share(face.rounding()), face.fill);
                if let Some(rim) = rim {
                    group.outline(area, share(face.rounding()), share(0.025), rim);
                }
                let font = Font::bold(share(face.font_size()).max(smallest_text));
                add_number(&mut group, face.value, area.grown(-share(0.04)), font, face.ink);
            }
            Sprite::Glow { colour, .. } => {
                let (inset, radius, blur) = (share(0.2), share(0.6 * TILE_ROUNDING), share(0.15));
                group.add(area, 1.0, Shape::Glow { inset, radius, blur, colour });
            }
            Sprite::Board(board, _) => board.add(&mut group, area, 1.0),
            Sprite::Signpost { direction, font, colour } => {
                let point = |point| facing(direction, point);
                let arrow = [(-0.34, 0.0), (0.34, 0.0), (0.08, -0.26), (0.34, 0.0), (0.08, 0.26)];
                group.line(Rect { width: area.height, ..area }, &arrow.map(point), 0.085, colour);
                let indent = area.width - font.width_of("Down");
                let rest = Rect { x: indent, width: area.width - indent, ..area };
                group.text(direction.title(), rest, font, Align::Left, colour);
            }
        }
        group.0
    }
}

/// A board that can be drawn at any size, apart from the layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SmallBoard {
    pub board: Board,
    pub game: GameKind,
    pub theme: &'static Theme,
    /// A bit for each cell that has its full colour. The others are dim.
    pub lit: u16,
    /// The smallest size of a number. A board whose tiles cannot hold three digits of that size has no
    /// numbers at all, since one with only some of them looks broken.
    pub smallest_text: i32,
}

impl SmallBoard {
    /// The area of a cell, in a board that has this area. The gaps are in the layout's proportion.
    pub fn cell(area: Rect, cell: usize) -> Rect {
        let gap = (area.width / 44).max(1);
        let edge = |step: usize| gap + step as i32 * (area.width - gap) / 4;
        let side = (area.width - gap) / 4 - gap;
        Rect { x: area.x + edge(cell % 4), y: area.y + edge(cell / 4), width: side, height: side }
    }

    pub fn add(self, group: &mut Group, area: Rect, opacity: f32) {
        let (theme, mut own) = (self.theme, Group::default());
        own.block(area, area.width * 30 / 700, theme.plate);
        let side = SmallBoard::cell(area, 0).width;
        let is_numbered =
            self.smallest_text <= side && fits("256", Font::bold(self.smallest_text), side);
        for cell in 0..CELLS {
            let (tile, mut face) =
                (SmallBoard::cell(area, cell), theme.face(self.board.0[cell], self.game.rules()));
            if self.lit >> cell & 1 == 0 {
                face = face.dimmed(theme);
            }
            let share = |share: f32| pixels(share * tile.width as f32);
            own.block(tile, share(face.rounding()), face.fill);
            let font = Font::bold(share(face.font_size()).max(self.smallest_text));
            if is_numbered {
                add_number(&mut own, face.value, tile, font, face.ink);
            }
        }
        group.0.extend(own.faded(opacity).0);
    }
}

/// Whether a number fits a width. It may be a fifth too wide, since a painter can narrow it that much
/// and keep it legible.
fn fits(text: &str, font: Font, width: i32) -> bool {
    5 * font.width_of(text) <= 6 * width
}

/// Adds a tile's value, unless it is 0. The font never shrinks to fit: a value that is too wide is
/// shortened, as in "16k", or else left out.
pub fn add_number(group: &mut Group, value: u32, room: Rect, font: Font, ink: Rgb) {
    let fits = |text: &String| fits(text, font, room.width) && font.size <= room.height;
    let forms = [
        (value > 0).then(|| value.to_string()),
        (value >= 1000).then(|| format!("{}k", value / 1000)),
    ];
    if let Some(text) = forms.into_iter().flatten().find(fits) {
        group.text(&text, room, font, Align::Centre, ink);
    }
}
