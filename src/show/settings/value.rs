//! Reading one setting's text.

use tilesaver_game::notation::{excerpt, tidied};

use super::table::{Kind, Setting};
use crate::theme::Colour;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// Tidied and in lower case. Empty for a setting left out.
    Text(String),
    /// As it was written, and what that means.
    Colour(String, Colour),
}

/// Reads a CSS colour, or returns `None`. The page asks the browser, and the command a library.
pub type ColourReader<'a> = &'a dyn Fn(&str) -> Option<Colour>;

/// Why text was not taken as it stood, and what stands in for it.
pub struct Refusal {
    pub cause: String,
    pub stand_in: String,
}

impl Setting {
    /// One line that names the setting, its values and its default, as in `--help`.
    pub fn help(&self) -> String {
        let values = self.wanted().map(|wanted| format!(": {wanted}")).unwrap_or_default();
        match self.default {
            "" => format!("{}{values}", self.label),
            default => format!("{}{values} [default: {default}]", self.label),
        }
    }

    /// The values that it takes, to follow "is not". `None` when any text will do.
    pub fn wanted(&self) -> Option<String> {
        Some(match self.kind {
            Kind::Number { min, max, whole, words } => {
                let noun = if whole { "a whole number" } else { "a number" };
                let range = format!("{noun} from {} to {}", written(min), written(max));
                [&[&*range], words].concat().join(" or ")
            }
            Kind::Choice(words) => words.join(" or "),
            Kind::Toggle => "on or off".into(),
            Kind::Colour => "a colour".into(),
            Kind::Tile => "a tile".into(),
            Kind::Text => return None,
        })
    }
}

pub fn read(setting: &Setting, text: &str, read_colour: ColourReader) -> Result<Value, Refusal> {
    let refusal = || Refusal {
        cause: format!(
            "\"{}\" is not {}",
            excerpt(text.trim()),
            setting.wanted().unwrap_or_default()
        ),
        stand_in: setting.default.into(),
    };
    let text = tidied(text).trim().to_lowercase();
    match setting.kind {
        Kind::Number { words, .. } | Kind::Choice(words) if words.contains(&&*text) => {
            Ok(Value::Text(text))
        }
        Kind::Number { min, max, whole, .. } => {
            let number = decimal(&text).ok_or_else(refusal)?;
            let clamped = number.max(min).min(max);
            if clamped != number {
                Err(Refusal { stand_in: written(clamped), ..refusal() })
            } else if whole && number.fract() != 0.0 {
                Err(refusal())
            } else {
                Ok(Value::Number(number))
            }
        }
        Kind::Choice(_) => Err(refusal()),
        Kind::Toggle => match &*text {
            // A bare attribute switches on, as in HTML.
            "on" | "true" | "1" | "yes" | "" => Ok(Value::Text("on".into())),
            "off" | "false" | "0" | "no" => Ok(Value::Text("off".into())),
            _ => Err(refusal()),
        },
        Kind::Colour if text.is_empty() && setting.default.is_empty() => Ok(Value::Text(text)),
        Kind::Colour => {
            let is_bare_hex = text.bytes().all(|byte| byte.is_ascii_hexdigit());
            let text = if is_bare_hex { format!("#{text}") } else { text };
            let colour = Colour::from_hex(&text).or_else(|| read_colour(&text));
            Ok(Value::Colour(text, colour.ok_or_else(refusal)?))
        }
        Kind::Tile if ["none", "off", "0"].contains(&&*text) => Ok(Value::Text(String::new())),
        Kind::Tile | Kind::Text => Ok(Value::Text(text)),
    }
}

/// For text that comes from the table itself.
pub fn trusted(setting: &Setting, text: &str) -> Value {
    read(setting, text, &|_| None).ok().expect("defaults and range ends are valid")
}

/// To one decimal place. Formatting a float would add its tables to the download.
fn written(number: f64) -> String {
    match (10.0 * number + 0.5) as u32 {
        tenths if tenths % 10 == 0 => (tenths / 10).to_string(),
        tenths => format!("{}.{}", tenths / 10, tenths % 10),
    }
}

/// Takes a point or a comma. `str::parse` would add its tables to the download, and take "nan".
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
