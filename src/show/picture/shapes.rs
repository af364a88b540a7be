//! The drawing primitives that a picture is made of.

use tilesaver_game::Direction;

use super::{Font, Sprite};
use crate::theme::Rgb;

/// A rectangle in whole device pixels, so that edges are crisp and an unchanged item compares
/// equal.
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

    /// The rectangle with each edge moved outwards by `by`, or inwards if that is negative.
    pub fn grown(self, by: i32) -> Rect {
        Rect {
            x: self.x - by,
            y: self.y - by,
            width: self.width + 2 * by,
            height: self.height + 2 * by,
        }
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Rect {
            x,
            y,
            width: self.right().max(other.right()) - x,
            height: self.bottom().max(other.bottom()) - y,
        }
    }

    /// A rectangle of the given size with the same centre.
    pub fn centred(self, width: i32, height: i32) -> Rect {
        Rect {
            x: self.x + (self.width - width) / 2,
            y: self.y + (self.height - height) / 2,
            width,
            height,
        }
    }

    /// The rectangle that is this share of the way from this one to `other`.
    pub fn towards(self, other: Rect, share: f32) -> Rect {
        let between = |from: i32, to: i32| from + pixels(share * (to - from) as f32);
        Rect {
            x: between(self.x, other.x),
            y: between(self.y, other.y),
            width: between(self.width, other.width),
            height: between(self.height, other.height),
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

/// What an [`Item`] draws in its area.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A filled rectangle whose corners are rounded by `radius`.
    Block { radius: i32, colour: Rgb },
    /// The border of such a rectangle, which lies inside the area.
    Outline { radius: i32, width: i32, colour: Rgb },
    /// Straight lines through the points, with round ends and corners.
    Line { points: Vec<Point>, width: f32, colour: Rgb },
    /// One line of text, centred between top and bottom. It is narrowed if it would not fit.
    Text { text: String, font: Font, align: Align, colour: Rgb },
    /// The shadow that a block would cast if it lay `inset` pixels inside the area.
    Glow { inset: i32, radius: i32, blur: i32, colour: Rgb },
    /// A round light that fills the area. At a distance `d` from its centre, in radii, its opacity is
    /// `(1 - d²)³` of the item's.
    Halo { colour: Rgb },
    /// A small picture that comes up often, stretched to the area. A painter may keep its pixels.
    Sprite(Sprite),
}

/// A point in pixels from the top left of an item's area, unless a function says otherwise.
pub type Point = (f32, f32);

/// Turns a point of a square sign, such as an arrow, so that the sign faces `direction`. The point
/// is given from the sign's centre and returned from its top left, both in shares of its side.
pub fn facing(direction: Direction, (along, across): Point) -> Point {
    let (right, down) = direction.step();
    (0.5 + along * right - across * down, 0.5 + along * down + across * right)
}

/// A shape at its place in the picture. Nothing of it is drawn outside `area`.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub area: Rect,
    /// The opacity, from 0 to [`Item::OPAQUE`].
    pub opacity: u8,
    pub shape: Shape,
}

impl Item {
    /// The opacity of a solid item. The scale has few steps, so that a fade soon stops changing the
    /// picture.
    pub const OPAQUE: u8 = 64;
}

/// A list of items that is being built. It leaves out those that could not be seen.
#[derive(Default)]
pub struct Group(pub Vec<Item>);

impl Group {
    /// Adds a shape with an `opacity` from 0 to 1.
    pub fn add(&mut self, area: Rect, opacity: f32, shape: Shape) {
        let opacity = pixels(opacity.min(1.0) * f32::from(Item::OPAQUE)) as u8;
        if opacity > 0 && area.width > 0 && area.height > 0 {
            self.0.push(Item { area, opacity, shape });
        }
    }

    /// The group with its items' opacity multiplied by `share`.
    pub fn faded(mut self, share: f32) -> Group {
        self.0
            .iter_mut()
            .for_each(|item| item.opacity = (share.min(1.0) * f32::from(item.opacity)) as u8);
        self.0.retain(|item| item.opacity > 0);
        self
    }

    pub fn block(&mut self, area: Rect, radius: i32, colour: Rgb) {
        self.add(area, 1.0, Shape::Block { radius, colour });
    }

    pub fn outline(&mut self, area: Rect, radius: i32, width: i32, colour: Rgb) {
        self.add(area, 1.0, Shape::Outline { radius, width: width.max(1), colour });
    }

    /// Adds a line whose points and width are given as shares of the area's height.
    pub fn line(&mut self, area: Rect, points: &[Point], width: f32, colour: Rgb) {
        let side = area.height as f32;
        let points = points.iter().map(|&(x, y)| (x * side, y * side)).collect();
        self.add(area, 1.0, Shape::Line { points, width: (width * side).max(1.0), colour });
    }

    /// Adds one line of text, centred between the top and bottom of `room`. The item takes only the
    /// area that it needs, so that a change repaints little. Returns that area.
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

/// Rounds a length to whole pixels.
pub fn pixels(length: f32) -> i32 {
    (length + 0.5).floor() as i32
}
