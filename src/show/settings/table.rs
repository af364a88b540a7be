//! The one table of settings, from which the parser, the typed fields, the command's flags, the
//! menus and the hosts' property files are all made. Tests hold the docs and the TypeScript types
//! to it.

use tilesaver_ai::search::{Depth, PlayerKind};
use tilesaver_game::{Board, GameKind, Outlook, Rank, Seed};

use super::setting::{Kind, Scope, Setting};
use super::typed::{Exit, FromValue, Motion, Pace, ThemeChoice, View};
use super::value::Value;
use crate::theme::{Colour, Rgb};

/// Declares [`Id`], [`TABLE`] and [`Settings`] from one list. Each line of the list reads
/// `Id name: type = default, scope, label, kind;`, where
///
/// - `type` is the type of the field in `Settings`, and must implement [`FromValue`];
/// - `default` is written as a user would write it, and `""` leaves the setting unset;
/// - `scope` is a [`Scope`], which decides the subcommands that get a flag;
/// - `label` is what a form shows;
/// - `kind` is a [`Kind`], which decides the text that the parser accepts.
macro_rules! settings {
    ($($id:ident $name:ident: $type:ty = $default:literal, $scope:expr, $label:literal, $kind:expr;)*) => {
        /// One variant for each setting. Its number is the setting's index in [`TABLE`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Id { $($id),* }

        /// Every setting, in the order in which forms and `--help` list them.
        pub const TABLE: &[Setting] = &[$(Setting {
            id: Id::$id,
            name: stringify!($name),
            label: $label,
            kind: $kind,
            default: $default,
            scope: $scope,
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
    Speed speed: f64 = "4", Scope::Show, "Moves a second", number(0.2, 60.0);
    Depth depth: Depth = "2", Scope::Player, "Moves looked ahead", Kind::Number { min: 1.0, max: 6.0, whole: true, words: &["auto"] };
    Accent accent: Rgb = "#5eead4", Scope::Show, "Accent colour", Kind::Colour;
    Seed seed: Option<Seed> = "", Scope::Show, "Seed", Kind::Text;
    Board board: Option<Board> = "", Scope::Show, "Starting board", Kind::Board;
    Game game: GameKind = "2048", Scope::Player, "Game", Kind::Choice(&["2048", "threes"]);
    Player player: PlayerKind = "heuristic", Scope::Player, "Player", Kind::Choice(&["heuristic", "learned"]);
    Fps fps: f64 = "60", Scope::Show, "Frame cap", number(10.0, 240.0);
    Panel panel: bool = "on", Scope::Show, "Show the panel", Kind::Toggle;
    Motion motion: Motion = "auto", Scope::Show, "Motion", Kind::Choice(Motion::WORDS);
    Resume resume: bool = "off", Scope::FrontEnd, "Resume after a restart", Kind::Toggle;
    Wake wake: bool = "off", Scope::FrontEnd, "Keep the screen awake", Kind::Toggle;
    Exit exit: Exit = "menu", Scope::FrontEnd, "How to exit", Kind::Choice(Exit::WORDS);
    Pace pace: Pace = "story", Scope::Show, "Pace", Kind::Choice(Pace::WORDS);
    From from: Option<Rank> = "", Scope::Show, "Fast-forward to tile", Kind::Tile;
    Theme theme: ThemeChoice = "night", Scope::Show, "Theme", Kind::Choice(ThemeChoice::WORDS);
    Background background: Option<Colour> = "", Scope::Show, "Background colour", Kind::Colour;
    Paused paused: bool = "off", Scope::Show, "Paused", Kind::Toggle;
    Controls controls: bool = "off", Scope::FrontEnd, "Let viewers pause and play", Kind::Toggle;
    View view: View = "board", Scope::Show, "View", Kind::Choice(View::WORDS);
    Clock clock: bool = "off", Scope::Show, "Show the time", Kind::Toggle;
    Next next: Option<Outlook> = "", Scope::Show, "Next tile in Threes", Kind::Preview;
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
