//! Settings, from the text of URL parameters, attributes or flags.

mod table;
mod value;

use std::fmt;

pub use table::{Id, Kind, Setting, TABLE};
use tilesaver_ai::search::{Depth, PlayerKind};
use tilesaver_game::notation::{excerpt, parse_board, parse_tile};
use tilesaver_game::{Board, GameKind, Rank, Rules, Seed};
pub use value::{ColourReader, Value};

use super::theme::{Colour, Rgb};

/// A setting that could not be used as given. The page warns and plays on; the command refuses.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Story,
    Steady,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThemeChoice {
    Night,
    Paper,
    Auto,
}

/// Always valid. Settings that only the page's scripts act on have no field of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub speed: f64,
    pub depth: Depth,
    pub accent: Rgb,
    pub seed: Option<Seed>,
    pub board: Option<Board>,
    pub game: GameKind,
    pub player: PlayerKind,
    pub fps: f64,
    pub panel: bool,
    pub motion: Motion,
    pub pace: Pace,
    pub from: Option<Rank>,
    pub theme: ThemeChoice,
    pub background: Option<Colour>,
    pub paused: bool,
    pub controls: bool,
    /// What was read for each row of [`TABLE`].
    values: Vec<Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings::parse([], &|_| None).0
    }
}

impl Settings {
    /// Of two values for one name, the later counts.
    pub fn parse<'a>(
        pairs: impl IntoIterator<Item = (&'a str, &'a str)>,
        read_colour: ColourReader,
    ) -> (Settings, Vec<Problem>) {
        let defaults = TABLE.iter().map(|setting| value::trusted(setting, setting.default));
        let mut reader = Reader { values: defaults.collect(), problems: Vec::new() };
        for (name, text) in pairs {
            reader.take(name.trim(), text, read_colour);
        }
        reader.finish()
    }

    pub fn values(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        TABLE.iter().map(|setting| setting.name).zip(&self.values)
    }

    /// Says so when these settings are valid, but too slow to watch.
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

/// Settings part-way through being read.
struct Reader {
    values: Vec<Value>,
    problems: Vec<Problem>,
}

impl Reader {
    fn take(&mut self, name: &str, text: &str, read_colour: ColourReader) {
        let Some(setting) = TABLE.iter().find(|setting| setting.name.eq_ignore_ascii_case(name))
        else {
            return self.report(&excerpt(name), "there is no such setting".into(), "ignoring it");
        };
        let value = value::read(setting, text, read_colour).unwrap_or_else(|refusal| {
            let stand_in = Some(&*refusal.stand_in).filter(|text| !text.is_empty());
            self.report(
                setting.name,
                refusal.cause,
                &format!("using {}", stand_in.unwrap_or("the default")),
            );
            value::trusted(setting, &refusal.stand_in)
        });
        self.values[setting.id as usize] = value;
    }

    fn finish(mut self) -> (Settings, Vec<Problem>) {
        let game =
            GameKind::named(self.text(Id::Game)).expect("the table lists only games that exist");
        let rules = game.rules();
        let board = self.parsed(Id::Board, "starting a normal game", |text| {
            let board = parse_board(text, rules).map_err(|error| error.to_string())?;
            if rules.can_move(&board) { Ok(board) } else { Err("it has no legal move".into()) }
        });
        let from = self.parsed(Id::From, "starting from the first move", |text| {
            parse_tile(text, rules).map_err(|error| error.to_string())
        });
        if let Some(rank) = from {
            self.values[Id::From as usize] = Value::Number(rules.tile_value(rank).into());
        }
        let settings = Settings {
            speed: self.number(Id::Speed),
            depth: match self.text(Id::Depth) {
                "auto" => Depth::Auto,
                _ => Depth::Fixed(self.number(Id::Depth) as u8),
            },
            accent: self.colour(Id::Accent).map_or(0, |colour| colour.rgb),
            seed: Some(self.text(Id::Seed)).filter(|text| !text.is_empty()).map(Seed::from_text),
            board,
            game,
            player: match self.text(Id::Player) {
                "learned" => PlayerKind::Learned,
                _ => PlayerKind::Heuristic,
            },
            fps: self.number(Id::Fps),
            panel: self.text(Id::Panel) == "on",
            motion: match self.text(Id::Motion) {
                "full" => Motion::Full,
                "reduced" => Motion::Reduced,
                _ => Motion::Auto,
            },
            pace: if self.text(Id::Pace) == "steady" { Pace::Steady } else { Pace::Story },
            from,
            theme: match self.text(Id::Theme) {
                "paper" => ThemeChoice::Paper,
                "auto" => ThemeChoice::Auto,
                _ => ThemeChoice::Night,
            },
            background: self.colour(Id::Background),
            paused: self.text(Id::Paused) == "on",
            controls: self.text(Id::Controls) == "on",
            values: self.values,
        };
        (settings, self.problems)
    }

    /// For text that can be read only once the game is known, since its tiles depend on that.
    fn parsed<T>(
        &mut self,
        id: Id,
        remedy: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let parsed = Some(self.text(id)).filter(|text| !text.is_empty()).map(parse)?;
        let report = |cause| {
            self.values[id as usize] = Value::Text(String::new());
            self.report(id.setting().name, cause, remedy);
        };
        parsed.map_err(report).ok()
    }

    fn report(&mut self, name: &str, cause: String, remedy: &str) {
        self.problems.push(Problem { name: name.into(), cause, remedy: remedy.into() });
    }

    fn number(&self, id: Id) -> f64 {
        if let Value::Number(number) = self.values[id as usize] { number } else { 0.0 }
    }

    fn colour(&self, id: Id) -> Option<Colour> {
        if let Value::Colour(_, colour) = self.values[id as usize] { Some(colour) } else { None }
    }

    fn text(&self, id: Id) -> &str {
        if let Value::Text(text) = &self.values[id as usize] { text } else { "" }
    }
}
