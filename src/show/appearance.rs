//! The colours and the motion that result from the settings and from the viewer's system.

use crate::Settings;
use crate::settings::{Motion, ThemeChoice};
use crate::theme::{BLACK, NIGHT, PAPER, Palette};

/// What the viewer's system asks for. `motion=auto` and `theme=auto` follow it.
#[derive(Clone, Copy, Default)]
pub struct Preferences {
    pub reduced_motion: bool,
    /// Whether the system has a light colour scheme.
    pub light: bool,
}

/// How the show looks, with every `auto` resolved. It is kept between frames because making a
/// palette searches for colours that can be read.
pub struct Appearance {
    pub preferences: Preferences,
    pub palette: Palette,
    /// Whether tiles slide. With reduced motion they jump.
    pub is_animated: bool,
}

impl Appearance {
    pub fn new(settings: &Settings, preferences: Preferences) -> Appearance {
        let theme = match settings.theme {
            ThemeChoice::Black => &BLACK,
            ThemeChoice::Paper => &PAPER,
            ThemeChoice::Auto if preferences.light => &PAPER,
            ThemeChoice::Night | ThemeChoice::Auto => &NIGHT,
        };
        Appearance {
            preferences,
            palette: Palette::new(theme, settings.accent, settings.background),
            is_animated: match settings.motion {
                Motion::Auto => !preferences.reduced_motion,
                motion => motion == Motion::Full,
            },
        }
    }
}
