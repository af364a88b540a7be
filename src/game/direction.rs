//! The four moves.

/// The way in which a move slides the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Every direction. Arrays with an entry for each direction are in this order.
    pub const ALL: [Direction; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The direction whose [`name`](Self::name) this is.
    pub fn named(name: &str) -> Option<Direction> {
        Direction::ALL.into_iter().find(|direction| direction.name() == name)
    }

    /// The name in lower case, as in JSON and events.
    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    /// The name with a capital, as in sentences and labels.
    pub fn title(self) -> &'static str {
        ["Up", "Right", "Down", "Left"][self as usize]
    }

    /// The cells of the row or column `index`, starting at the wall that the tiles move towards.
    pub fn line(self, index: usize) -> [usize; 4] {
        [0, 1, 2, 3].map(|step| match self {
            Self::Up => 4 * step + index,
            Self::Right => 4 * index + 3 - step,
            Self::Down => 4 * (3 - step) + index,
            Self::Left => 4 * index + step,
        })
    }

    /// The offset of one cell in this direction, as (right, down).
    pub fn step(self) -> (f32, f32) {
        [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][self as usize]
    }
}
