//! The one table of settings, from which the parser, the typed fields, the command's flags, the
//! menus and the hosts' property files are all made. Tests hold the docs and the TypeScript types
//! to it.

use tilesaver_ai::search::{Depth, PlayerKind};
use tilesaver_game::{Board, GameKind, Rank, Seed};

use super::setting::{Kind, Scope, Setting};
use super::typed::{Exit, FromValue, Motion, Pace, ThemeChoice};
use super::value::Value;
use crate::theme::{Colour, Rgb};

/// Declares [`Id`], [`TABLE`] and [`Settings`] from one list. Each line of the list reads
/// `Id name: type = default, scope, label, kind;`.
macro_rules! settings {
    ($($id:ident $name:ident: $type:ty = $default:literal, $scope:ident, $label:literal, $kind:expr;)*) => {
        /// The name of a setting, which is also its index in [`TABLE`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Id { $($id),* }

        /// Every setting, in the order in which forms and `--help` list them.
        pub const TABLE: &[Setting] = &[$(Setting {
            id: Id::$id,
            name: stringify!($name),
            label: $label,
            kind: $kind,
            default: $default,
            scope: Scope::$scope,
        }),*];

        /// A valid value for every setting. docs/settings.md says what each does.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $(pub $name: $type,)*
            /// The same settings as the parser read them, in the order of [`TABLE`].
            pub(super) values: Vec<Value>,
        }

        impl Settings {
            pub(super) fn from_values(values: Vec<Value>) -> Settings {
                Settings { $($name: FromValue::from_value(&values[Id::$id as usize]),)* values }
            }
        }
    };
}

settings! {
    Speed speed: f64 = "4", Show, "Moves a second", number(0.2, 60.0);
    Depth depth: Depth = "2", Player, "Moves looked ahead", Kind::Number { min: 1.0, max: 6.0, whole: true, words: &["auto"] };
    Accent accent: Rgb = "#5eead4", Show, "Accent colour", Kind::Colour;
    Seed seed: Option<Seed> = "", Show, "Seed", Kind::Text;
    Board board: Option<Board> = "", Show, "Starting board", Kind::Board;
    Game game: GameKind = "2048", Player, "Game", Kind::Choice(&["2048", "threes"]);
    Player player: PlayerKind = "heuristic", Player, "Player", Kind::Choice(&["heuristic", "learned"]);
    Fps fps: f64 = "60", Show, "Frame cap", number(10.0, 240.0);
    Panel panel: bool = "on", Show, "Show the panel", Kind::Toggle;
    Motion motion: Motion = "auto", Show, "Motion", Kind::Choice(Motion::WORDS);
    Resume resume: bool = "off", FrontEnd, "Resume after a restart", Kind::Toggle;
    Wake wake: bool = "off", FrontEnd, "Keep the screen awake", Kind::Toggle;
    Exit exit: Exit = "menu", FrontEnd, "How to exit", Kind::Choice(Exit::WORDS);
    Pace pace: Pace = "story", Show, "Pace", Kind::Choice(Pace::WORDS);
    From from: Option<Rank> = "", Show, "Fast-forward to tile", Kind::Tile;
    Theme theme: ThemeChoice = "night", Show, "Theme", Kind::Choice(ThemeChoice::WORDS);
    Background background: Option<Colour> = "", Show, "Background colour", Kind::Colour;
    Paused paused: bool = "off", Show, "Paused", Kind::Toggle;
    Controls controls: bool = "off", FrontEnd, "Let viewers pause and play", Kind::Toggle;
}

/// Any number in a range, fractions included.
const fn number(min: f64, max: f64) -> Kind {
    Kind::Number { min, max, whole: false, words: &[] }
}

impl Id {
    pub fn setting(self) -> &'static Setting {
        &TABLE[self as usize]
    }
}
