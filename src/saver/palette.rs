//! Colours: a near-black ground, and one ramp that climbs with the tile.

use crate::game::{Rank, Rules};

/// `0xRRGGBB`.
pub type Rgb = u32;

pub const GROUND: Rgb = 0x07090d;
pub const PLATE: Rgb = 0x0f141d;
pub const EMPTY_CELL: Rgb = 0x151b26;
pub const TRACK: Rgb = 0x1b2231;
pub const BAR: Rgb = 0x6f7fa3;
pub const BRIGHT: Rgb = 0xe9eef7;
pub const TEXT: Rgb = 0xc5cee0;
pub const MUTED: Rgb = 0x7a87a1;

const WHITE: Rgb = 0xffffff;

/// Fill and ink from the smallest tile up.
const RAMP: [(Rgb, Rgb); 17] = [
    (0x222a38, 0x9eabc4),
    (0x2b384f, 0xc2cde1),
    (0x28527d, 0xe9f1fc),
    (0x21669f, WHITE),
    (0x197da1, WHITE),
    (0x138b86, WHITE),
    (0x3c9560, WHITE),
    (0x8aa23a, 0x11150a),
    (0xd2a22e, 0x1a1305),
    (0xe2832f, 0x1c0f04),
    (0xe45b45, WHITE),
    (0xd63f7c, WHITE),
    (0xa445d2, WHITE),
    (0x6f5bf0, WHITE),
    (0x9fc2ff, 0x0b1630),
    (0xc8f5ee, 0x07241f),
    (0xfff6dc, 0x2a1f00),
];

/// How a tile looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// 0 for an empty cell, which has no number.
    pub value: u32,
    pub fill: Rgb,
    pub ink: Rgb,
}

impl Face {
    pub fn of(rank: Rank, rules: &dyn Rules) -> Face {
        let (fill, ink) = match usize::from(rank).checked_sub(1) {
            Some(step) => RAMP[step.min(RAMP.len() - 1)],
            None => (EMPTY_CELL, EMPTY_CELL),
        };
        Face { value: rules.tile_value(rank), fill, ink }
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

/// `from` with a share of `to` mixed in.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let (from, to) = (from.to_be_bytes(), to.to_be_bytes());
    Rgb::from_be_bytes(std::array::from_fn(|channel| {
        let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
        (from + (to - from) * share + 0.5) as u8
    }))
}
