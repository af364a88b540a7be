//! The settings, and their one parser, which reads URL parameters, attributes, flags and files.

mod setting;
mod table;
mod typed;
mod value;

use std::fmt;

pub use setting::{Kind, Scope, Setting};
pub use table::{Id, Settings, TABLE};
use tilesaver_ai::search::{Depth, PlayerKind};
use tilesaver_game::notation::excerpt;
use tilesaver_game::{GameKind, Rules};
use typed::FromValue;
pub use typed::{Exit, Motion, Pace, ThemeChoice, View};
use value::Refusal;
pub use value::{ColourReader, Value};

/// A setting that could not be used as given. The page warns and plays on; the command refuses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub name: String,
    pub cause: String,
    /// What is done about it, such as "using 4".
    pub remedy: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}; {}", self.name, self.cause, self.remedy)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Settings::parse([], &|_| None).0
    }
}

impl Settings {
    /// Reads pairs of a name and a text. It never fails: each bad value gets a stand-in, and is
    /// reported as a problem. Of two values for one name, the later counts.
    pub fn parse<'a>(
        pairs: impl IntoIterator<Item = (&'a str, &'a str)>,
        read_colour: ColourReader,
    ) -> (Settings, Vec<Problem>) {
        let mut problems = Vec::new();
        let mut report = |name: &str, cause, remedy: &str| {
            problems.push(Problem { name: name.into(), cause, remedy: remedy.into() });
        };
        let mut values: Vec<Value> =
            TABLE.iter().map(|setting| value::trusted(setting, setting.default)).collect();
        for (name, text) in pairs.into_iter().map(|(name, text)| (name.trim(), text)) {
            let Some(setting) =
                TABLE.iter().find(|setting| setting.name.eq_ignore_ascii_case(name))
            else {
                report(&excerpt(name), "there is no such setting".into(), "ignoring it");
                continue;
            };
            let value = value::read(setting, text, read_colour);
            values[setting.id as usize] = value.unwrap_or_else(|Refusal { cause, stand_in }| {
                let used = if stand_in.is_empty() { "the default" } else { &stand_in };
                report(setting.name, cause, &format!("using {used}"));
                value::trusted(setting, &stand_in)
            });
        }
        let rules = GameKind::from_value(&values[Id::Game as usize]).rules();
        let values = TABLE.iter().zip(values).map(|(setting, value)| {
            value::read_for_game(setting, value, rules).unwrap_or_else(|(cause, remedy)| {
                report(setting.name, cause, remedy);
                Value::Text(String::new())
            })
        });
        let mut values: Vec<Value> = values.collect();
        let [board, next] = [Id::Board, Id::Next].map(|id| !values[id as usize].text().is_empty());
        if next && !board {
            report(Id::Next.setting().name, "it goes with a starting board".into(), "ignoring it");
            values[Id::Next as usize] = Value::Text(String::new());
        }
        (Settings::from_values(values), problems)
    }

    /// Each setting's name with its value, for reporting them.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        TABLE.iter().map(|setting| setting.name).zip(&self.values)
    }

    /// A warning for settings that are valid, but too slow to watch.
    pub fn caution(&self) -> Option<Problem> {
        let (Depth::Fixed(depth), GameKind::Threes) = (self.depth, self.game) else { return None };
        let time = match (self.player, depth) {
            (PlayerKind::Learned, 6) => "up to a minute",
            (PlayerKind::Learned, 5) | (PlayerKind::Heuristic, 6) => "several seconds",
            _ => return None,
        };
        Some(Problem {
            name: "depth".into(),
            cause: format!("{depth} is very slow in Threes: in the show, a move takes {time}"),
            remedy: "auto is far quicker".into(),
        })
    }

    pub fn rules(&self) -> &'static dyn Rules {
        self.game.rules()
    }
}
