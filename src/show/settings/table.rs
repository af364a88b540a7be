//! The one table of settings. The parser, the command's help, the menus and the hosts' property
//! files all read it, and tests hold the docs and the TypeScript types to it.
//!
//! `xtask` compiles this file too, so it imports nothing.

/// Names a row of [`TABLE`], which has them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Id {
    Speed,
    Depth,
    Accent,
    Seed,
    Board,
    Game,
    Player,
    Fps,
    Panel,
    Motion,
    Resume,
    Wake,
    Exit,
    Pace,
    From,
    Theme,
    Background,
    Paused,
    Controls,
}

pub enum Kind {
    /// A number in a range, or one of `words`.
    Number {
        min: f64,
        max: f64,
        whole: bool,
        words: &'static [&'static str],
    },
    Choice(&'static [&'static str]),
    Toggle,
    Colour,
    /// The value of one of the game's tiles.
    Tile,
    Text,
}

pub struct Setting {
    pub id: Id,
    pub name: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    /// As a user would write it; empty for none.
    pub default: &'static str,
}

impl Setting {
    /// What a list offers for it, if it has few enough values for one.
    pub fn choices(&self) -> Option<Vec<String>> {
        let owned = |words: &[&str]| words.iter().map(ToString::to_string).collect::<Vec<_>>();
        match self.kind {
            Kind::Number { min, max, whole: true, words } => {
                let numbers = (min as u32..=max as u32).map(|number| number.to_string());
                Some(numbers.chain(owned(words)).collect())
            }
            Kind::Choice(words) => Some(owned(words)),
            Kind::Toggle => Some(owned(&["on", "off"])),
            _ => None,
        }
    }
}

#[rustfmt::skip]
pub const TABLE: &[Setting] = &[
    row(Id::Speed, "speed", "Moves a second", number(0.2, 60.0), "4"),
    row(Id::Depth, "depth", "Moves looked ahead", Kind::Number { min: 1.0, max: 6.0, whole: true, words: &["auto"] }, "2"),
    row(Id::Accent, "accent", "Accent colour", Kind::Colour, "#5eead4"),
    row(Id::Seed, "seed", "Seed", Kind::Text, ""),
    row(Id::Board, "board", "Starting board", Kind::Text, ""),
    row(Id::Game, "game", "Game", Kind::Choice(&["2048", "threes"]), "2048"),
    row(Id::Player, "player", "Player", Kind::Choice(&["heuristic", "learned"]), "heuristic"),
    row(Id::Fps, "fps", "Frame cap", number(10.0, 240.0), "60"),
    row(Id::Panel, "panel", "Show the panel", Kind::Toggle, "on"),
    row(Id::Motion, "motion", "Motion", Kind::Choice(&["auto", "full", "reduced"]), "auto"),
    row(Id::Resume, "resume", "Resume after a restart", Kind::Toggle, "off"),
    row(Id::Wake, "wake", "Keep the screen awake", Kind::Toggle, "off"),
    row(Id::Exit, "exit", "How to exit", Kind::Choice(&["menu", "close", "input"]), "menu"),
    row(Id::Pace, "pace", "Pace", Kind::Choice(&["story", "steady"]), "story"),
    row(Id::From, "from", "Fast-forward to tile", Kind::Tile, ""),
    row(Id::Theme, "theme", "Theme", Kind::Choice(&["night", "paper", "auto"]), "night"),
    row(Id::Background, "background", "Background colour", Kind::Colour, ""),
    row(Id::Paused, "paused", "Paused", Kind::Toggle, "off"),
    row(Id::Controls, "controls", "Let viewers pause and play", Kind::Toggle, "off"),
];

const fn row(
    id: Id,
    name: &'static str,
    label: &'static str,
    kind: Kind,
    default: &'static str,
) -> Setting {
    Setting { id, name, label, kind, default }
}

const fn number(min: f64, max: f64) -> Kind {
    Kind::Number { min, max, whole: false, words: &[] }
}

impl Id {
    pub fn setting(self) -> &'static Setting {
        &TABLE[self as usize]
    }
}
