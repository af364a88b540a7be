//! The show's fonts, with enough of Inter's metrics to lay out text without asking a painter.

use super::shapes::pixels;

/// The show's typeface, a subset of Inter, as a WOFF2 file.
pub const INTER: &[u8] = include_bytes!("../font/inter.woff2");
/// Inter's ten tabular digits, as a WOFF2 file. They need a file of their own because a canvas
/// cannot be asked for font features.
pub const INTER_DIGITS: &[u8] = include_bytes!("../font/inter-digits.woff2");

/// The widths of ASCII 32-126 at weights 500 and 700, in hundredths of the size, rounded up.
#[rustfmt::skip]
const WIDTHS: [[u8; 95]; 2] = [
    [
        27, 31, 50, 64, 65, 100, 66, 32, 37, 37, 53, 67, 31, 47, 31, 37, 65, 42, 62, 63, 66, 61, 63, 58,
        63, 63, 31, 32, 67, 67, 67, 53, 99, 71, 66, 74, 73, 61, 59, 75, 75, 28, 58, 69, 57, 92, 76, 77,
        65, 77, 65, 65, 66, 75, 71, 101, 71, 70, 65, 37, 37, 37, 48, 47, 34, 57, 62, 58, 62, 59, 38, 62,
        61, 26, 26, 56, 26, 89, 61, 61, 62, 62, 39, 54, 35, 61, 58, 83, 56, 58, 56, 45, 35, 45, 67,
    ],
    [
        24, 34, 56, 65, 66, 102, 68, 34, 38, 38, 56, 68, 34, 47, 34, 39, 68, 44, 63, 65, 68, 63, 65, 59,
        66, 65, 34, 35, 68, 68, 68, 56, 102, 75, 67, 74, 73, 61, 59, 76, 75, 29, 59, 72, 57, 94, 77, 78,
        65, 78, 66, 66, 67, 74, 75, 104, 74, 74, 67, 38, 39, 38, 49, 48, 37, 59, 63, 59, 63, 60, 40, 64,
        63, 28, 28, 58, 28, 92, 63, 62, 63, 63, 41, 57, 37, 63, 60, 86, 59, 61, 58, 47, 38, 47, 68,
    ],
];
/// The width of every tabular digit, in the same unit.
const TABULAR_DIGIT_WIDTH: u8 = 65;
/// The width that is assumed for a character outside ASCII. It is that of the ellipsis, the widest
/// such character that the show uses.
const OTHER_WIDTH: u8 = 101;

/// A size and a style of Inter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Font {
    /// The font size in device pixels.
    pub size: i32,
    /// Whether the weight is 700 instead of 500.
    pub is_bold: bool,
    /// The extra pixels between letters.
    pub spacing: i32,
    /// Whether all digits have one width, so that a changing number does not jitter.
    pub is_tabular: bool,
}

impl Font {
    pub fn regular(size: i32) -> Font {
        Font { size, is_bold: false, spacing: 0, is_tabular: false }
    }

    pub fn bold(size: i32) -> Font {
        Font { is_bold: true, ..Font::regular(size) }
    }

    /// The width of a text in pixels. It is rounded up, so the drawn text may be a little
    /// narrower.
    pub fn width_of(self, text: &str) -> i32 {
        let widths = &WIDTHS[usize::from(self.is_bold)];
        let width = |character: char| match character {
            '0'..='9' if self.is_tabular => TABULAR_DIGIT_WIDTH,
            ' '..='~' => widths[character as usize - 32],
            _ => OTHER_WIDTH,
        };
        let hundredths: i32 = text
            .chars()
            .map(|character| i32::from(width(character)) * self.size + 100 * self.spacing)
            .sum();
        (hundredths + 99) / 100
    }

    /// The height of a line in pixels, with room for commas and descenders.
    pub fn line_height(self) -> i32 {
        pixels(1.32 * self.size as f32)
    }

    /// How far the baseline is below the middle of a line: half the height of a capital.
    pub fn baseline(self) -> f32 {
        0.364 * self.size as f32
    }
}
