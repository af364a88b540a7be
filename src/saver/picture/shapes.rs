//! What a picture is made of.

use super::Sprite;
use crate::saver::theme::Rgb;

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

    pub fn overlaps(self, other: Rect) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Plain(Rgb),
    /// The user's colour, which only the painter can read.
    Accent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub size: i32,
    pub weight: u16,
    /// Extra pixels between letters.
    pub spacing: i32,
    /// All digits have one width, so that a changing number does not jitter.
    pub is_tabular: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Block {
        radius: i32,
        paint: Paint,
    },
    Outline {
        radius: i32,
        width: i32,
        paint: Paint,
    },
    /// Straight lines through the points, with round ends and corners.
    Line {
        points: Vec<Point>,
        width: f32,
        paint: Paint,
    },
    /// Centred between top and bottom, and narrowed if it would not fit.
    Text {
        text: String,
        font: Type,
        align: Align,
        paint: Paint,
    },
    /// The shadow that a block would cast if it lay `inset` pixels inside the area.
    Glow {
        inset: i32,
        radius: i32,
        blur: i32,
        paint: Paint,
    },
    /// A small picture that comes up often, stretched to the area. A painter may keep its pixels.
    Sprite(Sprite),
}

/// From the top left of the item's area.
pub type Point = (f32, f32);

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
}

pub fn pixels(length: f32) -> i32 {
    (length + 0.5).floor() as i32
}
