//! The four moves.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// Arrays with an entry for each direction are in this order.
    pub const ALL: [Direction; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn named(name: &str) -> Option<Direction> {
        Direction::ALL.into_iter().find(|direction| direction.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Up", "Right", "Down", "Left"][self as usize]
    }

    /// The cells of one of the four lines, starting at the wall that the tiles move towards.
    pub fn line(self, index: usize) -> [usize; 4] {
        [0, 1, 2, 3].map(|step| match self {
            Self::Up => 4 * step + index,
            Self::Right => 4 * index + 3 - step,
            Self::Down => 4 * (3 - step) + index,
            Self::Left => 4 * index + step,
        })
    }

    /// One step on the screen, as (right, down).
    pub fn step(self) -> (f32, f32) {
        [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][self as usize]
    }
}
