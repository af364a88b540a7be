//! The palette: a theme's colours, adjusted so that all text can be read. An ink is a colour for
//! text, and a surface is the colour behind it.

use super::colour::readable;
use super::{Colour, Rgb, Theme, mix};

/// The share of the text's ink in the surface of the panel's highlighted row, whose direction is
/// being weighed. A tint of the accent would make that row look chosen.
const HIGHLIGHT_TINT: f32 = 0.1;

/// The colours of text on one surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inks {
    pub surface: Rgb,
    pub bright: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    pub accent: Rgb,
    pub warning: Rgb,
    pub danger: Rgb,
}

/// A theme with the user's accent and background worked in, and inks for each surface that has
/// text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub theme: &'static Theme,
    pub background: Colour,
    pub on_background: Inks,
    pub on_plate: Inks,
    /// The inks for the panel's highlighted row.
    pub on_highlight: Inks,
}

impl Palette {
    /// The palette for a theme. Without a `background`, the theme's own ground is used.
    pub fn new(theme: &'static Theme, accent: Rgb, background: Option<Colour>) -> Palette {
        let background = background.unwrap_or(Colour::opaque(theme.ground));
        let accent = mix(accent, theme.ground, theme.accent_dimming);
        let inks = |surface| {
            let [bright, text, muted, accent, warning, danger] =
                [theme.bright, theme.text, theme.muted, accent, theme.warning, theme.danger]
                    .map(|ink| readable(ink, surface));
            Inks { surface, bright, text, muted, accent, warning, danger }
        };
        let on_plate = inks(theme.plate);
        Palette {
            theme,
            background,
            // What lies behind a translucent background is unknown, so the theme's ground stands
            // in.
            on_background: inks(background.over(theme.ground)),
            on_plate,
            on_highlight: inks(mix(theme.plate, theme.text, HIGHLIGHT_TINT)),
        }
    }
}

impl Inks {
    /// Any other colour, made lighter or darker if it could not be read on this surface.
    pub fn adapted(self, ink: Rgb) -> Rgb {
        readable(ink, self.surface)
    }
}
