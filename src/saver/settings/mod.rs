//! Settings, from the text of URL parameters, attributes or flags.

mod table;
mod value;

use std::fmt;

pub use table::{Kind, Setting, TABLE};
pub use value::{ColourCheck, Value};

use crate::game::{Board, GameKind, Rules, Seed};
use crate::notation::{excerpt, parse_board};
use crate::search::Depth;

/// A setting that could not be used as given. The page warns and plays on; the CLI refuses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub name: String,
    pub cause: String,
    pub remedy: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}; {}", self.name, self.cause, self.remedy)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Auto,
    Full,
    Reduced,
}

/// Always valid: there is a value for each row of [`TABLE`].
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    values: Vec<Value>,
    board: Option<Board>,
}

impl Default for Settings {
    fn default() -> Self {
        let values = TABLE.iter().map(|setting| trusted(setting, setting.default)).collect();
        Settings { values, board: None }
    }
}

impl Settings {
    /// Of two values for one name, the later counts.
    pub fn parse<'a>(
        pairs: impl IntoIterator<Item = (&'a str, &'a str)>,
        is_colour: ColourCheck,
    ) -> (Settings, Vec<Problem>) {
        let mut settings = Settings::default();
        let mut problems: Vec<Problem> = pairs
            .into_iter()
            .filter_map(|(name, text)| settings.set(name, text, is_colour).err())
            .collect();
        if let Err(cause) = settings.read_board() {
            settings.values[index_of("board")] = Value::Text(String::new());
            problems.push(Problem {
                name: "board".into(),
                cause,
                remedy: "starting a normal game".into(),
            });
        }
        (settings, problems)
    }

    fn set(&mut self, name: &str, text: &str, is_colour: ColourCheck) -> Result<(), Problem> {
        let name = name.trim();
        let Some(index) = TABLE.iter().position(|setting| setting.name.eq_ignore_ascii_case(name))
        else {
            let cause = "there is no such setting".into();
            return Err(Problem { name: excerpt(name), cause, remedy: "ignoring it".into() });
        };
        let setting = &TABLE[index];
        match value::read(setting, text, is_colour) {
            Ok(value) => self.values[index] = value,
            Err(value::Refusal { cause, stand_in }) => {
                self.values[index] = trusted(setting, &stand_in);
                return Err(Problem {
                    name: setting.name.into(),
                    cause,
                    remedy: format!("using {stand_in}"),
                });
            }
        }
        Ok(())
    }

    /// Comes last, because which tiles exist depends on the rules.
    fn read_board(&mut self) -> Result<(), String> {
        if self.text("board").is_empty() {
            return Ok(());
        }
        let board =
            parse_board(self.text("board"), self.rules()).map_err(|error| error.to_string())?;
        if !self.rules().can_move(&board) {
            return Err("it has no legal move".into());
        }
        self.board = Some(board);
        Ok(())
    }

    pub fn values(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        TABLE.iter().map(|setting| setting.name).zip(&self.values)
    }

    fn number(&self, name: &str) -> f64 {
        match self.values[index_of(name)] {
            Value::Number(number) => number,
            Value::Text(_) => 0.0,
        }
    }

    fn text(&self, name: &str) -> &str {
        match &self.values[index_of(name)] {
            Value::Text(text) => text,
            Value::Number(_) => "",
        }
    }

    pub fn speed(&self) -> f64 {
        self.number("speed")
    }

    pub fn depth(&self) -> Depth {
        if self.text("depth") == "auto" {
            Depth::Auto
        } else {
            Depth::Fixed(self.number("depth") as u8)
        }
    }

    pub fn accent(&self) -> &str {
        self.text("accent")
    }

    pub fn seed(&self) -> Option<Seed> {
        Some(self.text("seed")).filter(|text| !text.is_empty()).map(Seed::from_text)
    }

    pub fn board(&self) -> Option<Board> {
        self.board
    }

    pub fn game(&self) -> GameKind {
        GameKind::named(self.text("game")).expect("the table lists only games that exist")
    }

    pub fn rules(&self) -> &'static dyn Rules {
        self.game().rules()
    }

    pub fn is_learned(&self) -> bool {
        self.text("player") == "learned"
    }

    pub fn fps(&self) -> f64 {
        self.number("fps")
    }

    pub fn panel(&self) -> bool {
        self.text("panel") == "on"
    }

    pub fn motion(&self) -> Motion {
        match self.text("motion") {
            "full" => Motion::Full,
            "reduced" => Motion::Reduced,
            _ => Motion::Auto,
        }
    }
}

fn index_of(name: &str) -> usize {
    TABLE.iter().position(|setting| setting.name == name).expect("the name is in the table")
}

fn trusted(setting: &Setting, text: &str) -> Value {
    value::read(setting, text, &|_| true).ok().expect("defaults and range ends are valid")
}
