//! Reads the text of one setting.

use tilesaver_game::notation::{excerpt, parse_board, parse_preview, parse_tile, tidied};
use tilesaver_game::{Board, Outlook, Rank, Rules};

use super::setting::{Kind, Setting, in_tenths};
use crate::theme::Colour;

/// A setting's value, in a form that the element can report and that gives the typed field.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// Text that is tidied and in lower case. It is empty for a setting that is left unset.
    Text(String),
    /// A colour as it was written, and what that means.
    Colour(String, Colour),
    /// A board as it was written, and what that means.
    Board(String, Board),
    /// A preview as it was written, and what that means.
    Preview(String, Outlook),
    /// A tile's value and its rank.
    Tile(u32, Rank),
}

impl Value {
    /// The value as it was written, or nothing for a number.
    pub fn text(&self) -> &str {
        match self {
            Value::Text(text)
            | Value::Colour(text, _)
            | Value::Board(text, _)
            | Value::Preview(text, _) => text,
            Value::Number(_) | Value::Tile(..) => "",
        }
    }
}

/// A function that reads any CSS colour. The page asks the browser, and the command a library.
pub type ColourReader<'a> = &'a dyn Fn(&str) -> Option<Colour>;

/// Why a setting's text cannot be used, and the text that stands in for it.
pub struct Refusal {
    pub cause: String,
    pub stand_in: String,
}

/// Reads a setting. A tile, a board or a preview stays text until [`read_for_game`] knows the game.
pub fn read(setting: &Setting, text: &str, read_colour: ColourReader) -> Result<Value, Refusal> {
    let refusal = || {
        let (text, wanted) = (excerpt(text.trim()), setting.wanted().unwrap_or_default());
        Refusal { cause: format!("\"{text}\" is not {wanted}"), stand_in: setting.default.into() }
    };
    let text = tidied(text).trim().to_lowercase();
    if let Some(&(_, value)) = setting.spellings().iter().find(|(word, _)| *word == text) {
        return Ok(Value::Text(value.into()));
    }
    match setting.kind {
        Kind::Number { min, max, whole, .. } => {
            let number = decimal(&text).ok_or_else(refusal)?;
            let clamped = number.max(min).min(max);
            if clamped != number {
                Err(Refusal { stand_in: in_tenths(clamped), ..refusal() })
            } else if whole && number.fract() != 0.0 {
                Err(refusal())
            } else {
                Ok(Value::Number(number))
            }
        }
        Kind::Choice(_) | Kind::Toggle => Err(refusal()),
        Kind::Colour if text.is_empty() && setting.default.is_empty() => Ok(Value::Text(text)),
        Kind::Colour => {
            let is_bare_hex = text.bytes().all(|byte| byte.is_ascii_hexdigit());
            let text = if is_bare_hex { format!("#{text}") } else { text };
            let colour = Colour::from_hex(&text).or_else(|| read_colour(&text));
            Ok(Value::Colour(text, colour.ok_or_else(refusal)?))
        }
        Kind::Tile | Kind::Board | Kind::Preview | Kind::Text => Ok(Value::Text(text)),
    }
}

/// Finishes reading a tile, a board or a preview, whose meaning depends on the game. Any other value passes
/// through. An error has the cause, and what the show does without the setting.
pub fn read_for_game(
    setting: &Setting,
    value: Value,
    rules: &dyn Rules,
) -> Result<Value, (String, &'static str)> {
    match (&setting.kind, value.text()) {
        (Kind::Board, text) if !text.is_empty() => match parse_board(text, rules) {
            Ok(board) if rules.can_move(&board) => Ok(Value::Board(text.into(), board)),
            Ok(_) => Err("it has no legal move".into()),
            Err(error) => Err(error.to_string()),
        }
        .map_err(|cause| (cause, "starting a normal game")),
        (Kind::Tile, text) if !text.is_empty() => match parse_tile(text, rules) {
            Ok(rank) => Ok(Value::Tile(rules.tile_value(rank), rank)),
            Err(error) => Err((error.to_string(), "starting from the first move")),
        },
        (Kind::Preview, text) if !text.is_empty() => match parse_preview(text, rules) {
            Ok(outlook) => Ok(Value::Preview(text.into(), outlook)),
            Err(error) => Err((error.to_string(), "ignoring it")),
        },
        _ => Ok(value),
    }
}

/// Reads text that comes from the table itself, and so is valid.
pub fn trusted(setting: &Setting, text: &str) -> Value {
    read(setting, text, &|_| None).ok().expect("defaults and range ends are valid")
}

/// Reads a number with a decimal point or a decimal comma. `str::parse` would take "nan", and would
/// add its tables to the page's download.
fn decimal(text: &str) -> Option<f64> {
    let (sign, digits) = match text.strip_prefix('-') {
        Some(digits) => (-1.0, digits),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let all_digits = || whole.bytes().chain(fraction.bytes());
    if all_digits().next().is_none() || !all_digits().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let fraction = &fraction[..fraction.len().min(9)];
    let kept = whole.bytes().chain(fraction.bytes());
    let scaled = kept.fold(0.0, |number, digit| number * 10.0 + f64::from(digit - b'0'));
    Some(sign * scaled / f64::from(10_u32.pow(fraction.len() as u32)))
}
