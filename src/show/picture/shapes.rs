//! What a picture is made of.

use tilesaver_game::Direction;

use super::{Font, Sprite};
use crate::theme::Rgb;

/// In whole device pixels, so that edges are crisp and an unchanged item compares equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn grown(self, by: i32) -> Rect {
        Rect {
            x: self.x - by,
            y: self.y - by,
            width: self.width + 2 * by,
            height: self.height + 2 * by,
        }
    }

    pub fn union(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Rect {
            x,
            y,
            width: self.right().max(other.right()) - x,
            height: self.bottom().max(other.bottom()) - y,
        }
    }

    /// A box of this size with the same middle.
    pub fn centred(self, width: i32, height: i32) -> Rect {
        Rect {
            x: self.x + (self.width - width) / 2,
            y: self.y + (self.height - height) / 2,
            width,
            height,
        }
    }

    pub fn overlaps(self, other: Rect) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Block {
        radius: i32,
        colour: Rgb,
    },
    Outline {
        radius: i32,
        width: i32,
        colour: Rgb,
    },
    /// Straight lines through the points, with round ends and corners.
    Line {
        points: Vec<Point>,
        width: f32,
        colour: Rgb,
    },
    /// Centred between top and bottom, and narrowed if it would not fit.
    Text {
        text: String,
        font: Font,
        align: Align,
        colour: Rgb,
    },
    /// The shadow that a block would cast if it lay `inset` pixels inside the area.
    Glow {
        inset: i32,
        radius: i32,
        blur: i32,
        colour: Rgb,
    },
    /// A small picture that comes up often, stretched to the area. A painter may keep its pixels.
    Sprite(Sprite),
}

/// From the top left of the item's area.
pub type Point = (f32, f32);

/// A point of a square sign that faces `direction`, given from its middle in shares of its side.
pub fn facing(direction: Direction, (along, across): Point) -> Point {
    let (right, down) = direction.step();
    (0.5 + along * right - across * down, 0.5 + along * down + across * right)
}

/// Nothing is drawn outside `area`.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub area: Rect,
    /// Out of [`Item::OPAQUE`].
    pub opacity: u8,
    pub shape: Shape,
}

impl Item {
    /// Few steps, so that an easing soon comes to rest.
    pub const OPAQUE: u8 = 64;
}

/// Collects a group's items, leaving out those that cannot be seen.
#[derive(Default)]
pub struct Group(pub Vec<Item>);

impl Group {
    pub fn add(&mut self, area: Rect, opacity: f32, shape: Shape) {
        let opacity = pixels(opacity.min(1.0) * f32::from(Item::OPAQUE)) as u8;
        if opacity > 0 && area.width > 0 && area.height > 0 {
            self.0.push(Item { area, opacity, shape });
        }
    }

    pub fn block(&mut self, area: Rect, radius: i32, colour: Rgb) {
        self.add(area, 1.0, Shape::Block { radius, colour });
    }

    pub fn outline(&mut self, area: Rect, radius: i32, width: i32, colour: Rgb) {
        self.add(area, 1.0, Shape::Outline { radius, width: width.max(1), colour });
    }

    /// The points and the width are shares of the area's height.
    pub fn line(&mut self, area: Rect, points: &[Point], width: f32, colour: Rgb) {
        let side = area.height as f32;
        let points = points.iter().map(|&(x, y)| (x * side, y * side)).collect();
        self.add(area, 1.0, Shape::Line { points, width: (width * side).max(1.0), colour });
    }

    /// One line of text, centred between the top and bottom of `room`. It takes only the area that
    /// it needs, so that a change repaints little. Returns that area.
    pub fn text(&mut self, text: &str, room: Rect, font: Font, align: Align, colour: Rgb) -> Rect {
        let width = font.width_of(text).min(room.width);
        let mut area = room.centred(width, font.line_height());
        match align {
            Align::Left => area.x = room.x,
            Align::Right => area.x = room.right() - width,
            Align::Centre => {}
        }
        if !text.is_empty() {
            self.add(area, 1.0, Shape::Text { text: text.into(), font, align, colour });
        }
        area
    }
}

pub fn pixels(length: f32) -> i32 {
    (length + 0.5).floor() as i32
}
