//! The one table of settings. The parser, the menus and the hosts' property files all read it.
//!
//! `xtask` compiles this file too, so it imports nothing.

pub enum Kind {
    /// A number in a range, or one of `words`.
    Number {
        min: u32,
        max: u32,
        whole: bool,
        words: &'static [&'static str],
    },
    Choice(&'static [&'static str]),
    Toggle,
    Colour,
    Text,
}

pub struct Setting {
    pub name: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    /// As a user would write it; empty for none.
    pub default: &'static str,
}

const fn setting(
    name: &'static str,
    label: &'static str,
    kind: Kind,
    default: &'static str,
) -> Setting {
    Setting { name, label, kind, default }
}

pub const TABLE: &[Setting] = &[
    setting(
        "speed",
        "Moves a second",
        Kind::Number { min: 1, max: 60, whole: false, words: &[] },
        "4",
    ),
    setting(
        "depth",
        "Moves looked ahead",
        Kind::Number { min: 1, max: 6, whole: true, words: &["auto"] },
        "2",
    ),
    setting("accent", "Accent colour", Kind::Colour, "#5eead4"),
    setting("seed", "Seed", Kind::Text, ""),
    setting("board", "Starting board", Kind::Text, ""),
    setting("game", "Game", Kind::Choice(&["2048", "threes"]), "2048"),
    setting("player", "Player", Kind::Choice(&["heuristic", "learned"]), "heuristic"),
    setting("fps", "Frame cap", Kind::Number { min: 10, max: 240, whole: false, words: &[] }, "60"),
    setting("panel", "Show the panel", Kind::Toggle, "on"),
    setting("motion", "Motion", Kind::Choice(&["auto", "full", "reduced"]), "auto"),
    setting("resume", "Resume after a restart", Kind::Toggle, "off"),
    setting("wake", "Keep the screen awake", Kind::Toggle, "off"),
    setting("exit", "On ESC", Kind::Choice(&["menu", "close"]), "menu"),
];
