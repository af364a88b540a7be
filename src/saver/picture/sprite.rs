//! The small pictures that come up in every frame.

use super::shapes::{Group, pixels};
use super::{Align, Item, Paint, Rect, Shape, Type};
use crate::game::Direction;
use crate::saver::theme::{Face, Rgb, TILE_ROUNDING};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sprite {
    Tile {
        face: Face,
        side: i32,
    },
    /// Soft light around a tile that takes the middle three fifths of the side.
    Glow {
        colour: Rgb,
        side: i32,
    },
    /// An arrow, and the direction's name after it.
    Signpost {
        direction: Direction,
        font: Type,
        paint: Paint,
        width: i32,
        height: i32,
    },
}

impl Sprite {
    pub fn area(self) -> Rect {
        let (width, height) = match self {
            Sprite::Tile { side, .. } | Sprite::Glow { side, .. } => (side, side),
            Sprite::Signpost { width, height, .. } => (width, height),
        };
        Rect { x: 0, y: 0, width, height }
    }

    /// What it is made of, within [`Sprite::area`].
    pub fn items(self) -> Vec<Item> {
        let (area, mut group) = (self.area(), Group::default());
        let share = |share: f32| pixels(share * area.height as f32);
        match self {
            Sprite::Tile { face, .. } => {
                group.add(
                    area,
                    1.0,
                    Shape::Block { radius: share(face.rounding()), paint: Paint::Plain(face.fill) },
                );
                let font = Type {
                    size: share(face.type_size()),
                    weight: 700,
                    spacing: 0,
                    is_tabular: false,
                };
                let text = if face.value == 0 { String::new() } else { face.value.to_string() };
                group.add(
                    area.grown(-share(0.05)),
                    1.0,
                    Shape::Text { text, font, align: Align::Centre, paint: Paint::Plain(face.ink) },
                );
            }
            Sprite::Glow { colour, .. } => {
                let (inset, radius, blur) = (share(0.2), share(0.6 * TILE_ROUNDING), share(0.15));
                group.add(
                    area,
                    1.0,
                    Shape::Glow { inset, radius, blur, paint: Paint::Plain(colour) },
                );
            }
            Sprite::Signpost { direction, font, paint, .. } => {
                let ((right, down), side) = (direction.step(), area.height as f32);
                let point = |(along, across): (f32, f32)| {
                    (
                        side * (0.5 + along * right - across * down),
                        side * (0.5 + along * down + across * right),
                    )
                };
                let points = [(-0.4, 0.0), (0.4, 0.0), (0.1, -0.3), (0.4, 0.0), (0.1, 0.3)]
                    .map(point)
                    .into();
                group.add(area, 1.0, Shape::Line { points, width: 0.095 * side, paint });
                let rest = Rect { x: share(1.5), width: area.width - share(1.5), ..area };
                group.add(
                    rest,
                    1.0,
                    Shape::Text { text: direction.title().into(), font, align: Align::Left, paint },
                );
            }
        }
        group.0
    }
}
