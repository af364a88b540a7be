//! The themes, which hold the colours of the show as data.

mod black;
mod colour;
mod night;
mod palette;
mod paper;

pub use black::BLACK;
pub use colour::{Colour, Rgb, contrast, mix, readable};
pub use night::NIGHT;
pub use palette::{Inks, Palette};
pub use paper::PAPER;
use tilesaver_game::{GameKind, Rank, Rules};

/// A tile's corner radius as a share of its side.
pub const TILE_ROUNDING: f32 = 0.11;

/// The share of its own colour that a dimmed tile keeps.
const DIM_TINT: f32 = 0.3;
const WHITE: Rgb = 0xffffff;

/// A set of colours. An ink is a colour for text, and [`Palette`] adjusts it to its surface.
#[derive(Debug, PartialEq)]
pub struct Theme {
    /// The background, unless the `background` setting replaces it.
    pub ground: Rgb,
    /// The surface under the board and under each row of the panel.
    pub plate: Rgb,
    pub empty_cell: Rgb,
    /// The groove in which a bar lies, which shows beyond the bar's end.
    pub track: Rgb,
    pub bar: Rgb,
    /// The most prominent of three inks. `text` and `muted` follow it.
    pub bright: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    /// The ink for a close call.
    pub warning: Rgb,
    /// The ink for a risky move, and for Game Over.
    pub danger: Rgb,
    /// The share of the ground that is mixed into the viewer's accent.
    accent_dimming: f32,
    /// The fill and the ink of each tile of 2048, from the smallest up. Larger tiles take the last
    /// pair.
    classic_tiles: &'static [(Rgb, Rgb)],
    /// The same for Threes. Its 1 and 2 are a blue and an amber, which stay distinct under colour
    /// blindness.
    threes_tiles: &'static [(Rgb, Rgb)],
}

/// How a tile looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// The number on the tile. It is 0 for an empty cell, which shows no number.
    pub value: u32,
    pub fill: Rgb,
    pub ink: Rgb,
    /// Whether the tile is drawn rounder than the rest. That marks the 1 and the 2 of Threes, which
    /// do not merge with their like.
    pub is_pebble: bool,
}

impl Theme {
    /// How the tile with this rank looks. Rank 0 is an empty cell.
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
    /// The face of a tile that stands back, whose number can still be read.
    pub fn dimmed(self, theme: &Theme) -> Face {
        let fill = mix(theme.empty_cell, self.fill, DIM_TINT);
        Face { fill, ink: readable(theme.muted, fill), ..self }
    }

    /// The corners' radius, as a share of the tile's side.
    pub fn rounding(self) -> f32 {
        if self.is_pebble { 0.32 } else { TILE_ROUNDING }
    }

    /// The number's font size, as a share of the tile's side.
    pub fn font_size(self) -> f32 {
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
