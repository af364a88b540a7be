//! Colours: a near-black ground, and one ramp that climbs with the tile.

use crate::game::{GameKind, Rank, Rules};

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

/// A tile's corner radius as a share of its side.
pub const TILE_ROUNDING: f32 = 0.11;

const WHITE: Rgb = 0xffffff;

/// Fill and ink from the smallest tile up.
const CLASSIC_RAMP: [(Rgb, Rgb); 17] = [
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

/// 1 and 2 are a dark blue and a light amber, which no kind of colour blindness confuses.
const THREES_RAMP: [(Rgb, Rgb); 15] = [
    (0x1a66d6, WHITE),
    (0xf7b23b, 0x241602),
    (0x272d39, 0xb4bdd0),
    (0x383c50, 0xd3d7e8),
    (0x4c476b, 0xeeebfa),
    (0x654f86, WHITE),
    (0x84559e, WHITE),
    (0xa657a6, WHITE),
    (0xc75c9d, WHITE),
    (0xe0708f, 0x26060f),
    (0xef969a, 0x2a0b0d),
    (0xf5c2b8, 0x2b120c),
    (0xf8efe0, 0x2a1f0c),
    (0xb5f2e0, 0x07241f),
    (0x7ee0ff, 0x04202b),
];

/// How a tile looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// 0 for an empty cell, which has no number.
    pub value: u32,
    pub fill: Rgb,
    pub ink: Rgb,
    /// Rounder than the rest: a tile that does not merge with its like.
    is_pebble: bool,
}

impl Face {
    pub fn of(rank: Rank, rules: &dyn Rules) -> Face {
        let (ramp, last_pebble): (&[_], _) = match rules.kind() {
            GameKind::Classic => (&CLASSIC_RAMP, 0),
            GameKind::Threes => (&THREES_RAMP, 2),
        };
        let (fill, ink) = match usize::from(rank).checked_sub(1) {
            Some(step) => ramp[step.min(ramp.len() - 1)],
            None => (EMPTY_CELL, EMPTY_CELL),
        };
        Face {
            value: rules.tile_value(rank),
            fill,
            ink,
            is_pebble: (1..=last_pebble).contains(&rank),
        }
    }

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

/// `from` with a share of `to` mixed in.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let (from, to) = (from.to_be_bytes(), to.to_be_bytes());
    Rgb::from_be_bytes(std::array::from_fn(|channel| {
        let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
        (from + (to - from) * share + 0.5) as u8
    }))
}
