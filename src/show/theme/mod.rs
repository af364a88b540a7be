//! The colours of the show, as data.

mod colour;
mod night;
mod palette;
mod paper;

pub use colour::{Colour, Rgb, contrast, mix};
pub use night::NIGHT;
pub use palette::{Inks, Palette};
pub use paper::PAPER;
use tilesaver_game::{GameKind, Rank, Rules};

/// A tile's corner radius as a share of its side.
pub const TILE_ROUNDING: f32 = 0.11;

const WHITE: Rgb = 0xffffff;

#[derive(Debug, PartialEq)]
pub struct Theme {
    pub ground: Rgb,
    /// Under the board and under each row of the panel.
    pub plate: Rgb,
    pub empty_cell: Rgb,
    /// The part of a bar that is not filled.
    pub track: Rgb,
    pub bar: Rgb,
    /// Three inks, from the most to the least prominent.
    pub bright: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    /// For a risk that could be avoided, and for one that was taken.
    pub warning: Rgb,
    pub danger: Rgb,
    /// Fill and ink from the smallest tile up.
    classic_tiles: &'static [(Rgb, Rgb)],
    /// 1 and 2 are a blue and an amber, which no kind of colour blindness confuses.
    threes_tiles: &'static [(Rgb, Rgb)],
}

/// How a tile looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// 0 for an empty cell, which has no number.
    pub value: u32,
    pub fill: Rgb,
    pub ink: Rgb,
    /// Rounder than the rest: a tile that does not merge with its like.
    pub is_pebble: bool,
}

impl Theme {
    pub fn face(&self, rank: Rank, rules: &dyn Rules) -> Face {
        let (ramp, last_pebble): (&[_], _) = match rules.kind() {
            GameKind::Classic => (self.classic_tiles, 0),
            GameKind::Threes => (self.threes_tiles, 2),
        };
        let (fill, ink) = match usize::from(rank).checked_sub(1) {
            Some(step) => ramp[step.min(ramp.len() - 1)],
            None => (self.empty_cell, self.empty_cell),
        };
        Face {
            value: rules.tile_value(rank),
            fill,
            ink,
            is_pebble: (1..=last_pebble).contains(&rank),
        }
    }
}

impl Face {
    /// The corners' radius, as a share of the tile's side.
    pub fn rounding(self) -> f32 {
        if self.is_pebble { 0.32 } else { TILE_ROUNDING }
    }

    /// The number's font size, as a share of the tile's side.
    pub fn type_size(self) -> f32 {
        match self.value {
            ..100 => 0.43,
            100..1000 => 0.37,
            1000..10_000 => 0.30,
            10_000..100_000 => 0.25,
            100_000..1_000_000 => 0.215,
            _ => 0.18,
        }
    }
}
