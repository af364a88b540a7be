//! The viewer's controls and their keys, which are the same in the page and in the terminal.

use tilesaver_game::Direction;

/// What a key, a button or a swipe asks for. The front end itself carries out the last three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Pauses a show that is moving, and otherwise lets the AI play.
    TogglePause,
    /// Plays one move, explained.
    ExplainOneMove,
    /// Lets a person play, or hands that person's game back.
    SwapDriver,
    /// Lets a person play, starting with this move.
    Arrow(Direction),
    Undo,
    /// Starts the next game, once a person's is over.
    NewGame,
    /// Hides or shows the advice that a person gets.
    ToggleAdvice,
    ListKeys,
    Fullscreen,
    Exit,
}

/// Each control with its name in the page's scripts, and its keys by the names that browsers give
/// them in `KeyboardEvent.key`.
const BINDINGS: [(Control, &str, &[&str]); 13] = [
    (Control::TogglePause, "pause", &[" "]),
    (Control::ExplainOneMove, "step", &["."]),
    (Control::SwapDriver, "play", &[]),
    (Control::Arrow(Direction::Up), "up", &["ArrowUp", "w"]),
    (Control::Arrow(Direction::Right), "right", &["ArrowRight", "d"]),
    (Control::Arrow(Direction::Down), "down", &["ArrowDown", "s"]),
    (Control::Arrow(Direction::Left), "left", &["ArrowLeft", "a"]),
    (Control::Undo, "undo", &["u"]),
    (Control::NewGame, "new-game", &["n"]),
    (Control::ToggleAdvice, "advice", &["h"]),
    (Control::ListKeys, "keys", &["?"]),
    (Control::Fullscreen, "fullscreen", &["Enter", "f"]),
    (Control::Exit, "exit", &["Escape"]),
];

impl Control {
    pub fn named(name: &str) -> Option<Control> {
        BINDINGS.iter().find(|(_, own, _)| *own == name).map(|&(control, ..)| control)
    }

    /// The control of a key, in any letter case, with the control's name.
    pub fn for_key(key: &str) -> Option<(Control, &'static str)> {
        let has_key = |keys: &[&str]| keys.iter().any(|own| own.eq_ignore_ascii_case(key));
        BINDINGS.iter().find(|(.., keys)| has_key(keys)).map(|&(control, name, _)| (control, name))
    }

    /// The control of a key that a browser reports with this `KeyboardEvent.key` and `code`. W, A, S
    /// and D go by their places on any layout. Another key goes by its place if it types a letter that
    /// is not Latin, as on a Russian layout.
    pub fn for_key_at(key: &str, code: &str) -> Option<(Control, &'static str)> {
        let place = code.strip_prefix("Key").or((code == "Period").then_some("."));
        match place.and_then(Control::for_key) {
            Some(found) if matches!(found.0, Control::Arrow(_)) || !key.is_ascii() => Some(found),
            _ => Control::for_key(key),
        }
    }

    /// Whether holding the key down should do it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Control::ExplainOneMove | Control::Undo | Control::Arrow(_))
    }
}

/// One line of the list that `?` shows. A front end with no label for the key leaves the line out.
pub struct KeyHelp {
    pub in_page: Option<&'static str>,
    pub in_terminal: Option<&'static str>,
    pub effect: &'static str,
}

#[rustfmt::skip]
pub const KEY_HELP: [KeyHelp; 9] = [
    KeyHelp { in_page: Some("Space"), in_terminal: Some("Space"), effect: "pause, or hand the game back" },
    KeyHelp { in_page: Some("Full stop"), in_terminal: Some("."), effect: "one move, explained" },
    KeyHelp { in_page: Some("Arrow keys, WASD or a swipe"), in_terminal: Some("Arrows"), effect: "play yourself" },
    KeyHelp { in_page: Some("U"), in_terminal: Some("U"), effect: "take a move back" },
    KeyHelp { in_page: Some("N"), in_terminal: Some("N"), effect: "a new game, once yours is over" },
    KeyHelp { in_page: Some("H"), in_terminal: Some("H"), effect: "hide or show the advice" },
    KeyHelp { in_page: Some("Enter or F"), in_terminal: None, effect: "fullscreen" },
    KeyHelp { in_page: None, in_terminal: Some("?"), effect: "this help" },
    KeyHelp { in_page: Some("ESC"), in_terminal: Some("ESC"), effect: "exit" },
];

/// What `?` says about the picture: each thing that is drawn, and what it means.
#[rustfmt::skip]
pub const LEGEND: [(&str, &str); 8] = [
    ("Bars", "how good each move is, averaged over the new tiles"),
    ("Risk", "the chance of losing within two moves"),
    ("Lit wall", "the move being shown; red if the AI rejects it"),
    ("Hollow tiles", "a move that is only being tried"),
    ("Small numbers", "new tiles that could come"),
    ("Outline", "the tiles that the sentence is about"),
    ("Arrows between tiles", "a chain of merges to a new largest tile"),
    ("Chart", "how full the board was; amber marks a gamble"),
];
