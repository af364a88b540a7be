//! Colours, and their contrast as WCAG 2 defines it.

/// An opaque sRGB colour, as `0xRRGGBB`.
pub type Rgb = u32;

/// The least contrast of text. WCAG asks 4.5 of small text, and the rest allows for rounding.
const READABLE_CONTRAST: f32 = 4.6;
const BLACK: Rgb = 0;

/// A colour that may be translucent. An `alpha` of 255 is opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub rgb: Rgb,
    pub alpha: u8,
}

impl Colour {
    pub fn opaque(rgb: Rgb) -> Colour {
        Colour { rgb, alpha: u8::MAX }
    }

    pub fn from_rgba([red, green, blue, alpha]: [u8; 4]) -> Colour {
        Colour { rgb: Rgb::from_be_bytes([0, red, green, blue]), alpha }
    }

    /// Reads a colour of the form `#rrggbb`, and no other form.
    pub fn from_hex(text: &str) -> Option<Colour> {
        let is_whole = |digits: &&str| digits.len() == 6 && !digits.starts_with('+');
        Rgb::from_str_radix(text.strip_prefix('#').filter(is_whole)?, 16).ok().map(Colour::opaque)
    }

    /// The colour that is seen when this one lies over `below`.
    pub fn over(self, below: Rgb) -> Rgb {
        mix(below, self.rgb, f32::from(self.alpha) / f32::from(u8::MAX))
    }
}

/// The colour `from` with a share of `to` mixed in.
pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let (from, to) = (from.to_be_bytes(), to.to_be_bytes());
    Rgb::from_be_bytes(std::array::from_fn(|channel| {
        let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
        (from + (to - from) * share + 0.5) as u8
    }))
}

/// WCAG's contrast ratio, from 1 for equal colours to 21 for black and white.
pub fn contrast(one: Rgb, other: Rgb) -> f32 {
    let [one, other] = [one, other].map(|colour| luminance(colour) + 0.05);
    one.max(other) / one.min(other)
}

/// The colour `ink`, made just enough lighter or darker to be read on `ground`.
pub fn readable(ink: Rgb, ground: Rgb) -> Rgb {
    const STEPS: u8 = 25;
    let extreme =
        if contrast(super::WHITE, ground) > contrast(BLACK, ground) { super::WHITE } else { BLACK };
    let mut inks = (0..STEPS).map(|step| mix(ink, extreme, f32::from(step) / f32::from(STEPS)));
    inks.find(|&ink| contrast(ink, ground) >= READABLE_CONTRAST).unwrap_or(extreme)
}

/// WCAG's relative luminance, from 0 for black to 1 for white.
fn luminance(colour: Rgb) -> f32 {
    let [_, red, green, blue] =
        colour.to_be_bytes().map(|channel| match f32::from(channel) / 255.0 {
            level @ ..=0.04045 => level / 12.92,
            level => to_the_gamma((level + 0.055) / 1.055),
        });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// A level from 0.09 to 1, to the power of 2.4. That is its square times the fifth root of its square,
/// which Newton's method finds. `powf` would add over a kilobyte to the page.
fn to_the_gamma(level: f32) -> f32 {
    let square = level * level;
    let step = |root: f32, _| (4.0 * root + square / (root * root * root * root)) / 5.0;
    square * (0..4).fold(level.sqrt(), step)
}
