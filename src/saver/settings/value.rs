//! Reading one setting's text.

use super::table::{Kind, Setting};
use crate::notation::{excerpt, tidied};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// Tidied and in lower case. Empty for a setting left out.
    Text(String),
}

/// Says whether text is a CSS colour. Only a browser knows them all.
pub type ColourCheck<'a> = &'a dyn Fn(&str) -> bool;

/// Why text was not taken as it stood, and what stands in for it.
pub struct Refusal {
    pub cause: String,
    pub stand_in: String,
}

pub fn read(setting: &Setting, text: &str, is_colour: ColourCheck) -> Result<Value, Refusal> {
    let refuse = |wanted: &str| Refusal {
        cause: format!("\"{}\" is not {wanted}", excerpt(text.trim())),
        stand_in: setting.default.into(),
    };
    let text = tidied(text).trim().to_lowercase();
    match setting.kind {
        Kind::Number { words, .. } | Kind::Choice(words) if words.contains(&&*text) => {
            Ok(Value::Text(text))
        }
        Kind::Number { min, max, whole, words } => {
            let noun = if whole { "a whole number" } else { "a number" };
            let wanted = [&[&*format!("{noun} from {min} to {max}")], words].concat().join(" or ");
            let number = decimal(&text).ok_or_else(|| refuse(&wanted))?;
            let clamped = number.max(min.into()).min(max.into());
            if clamped != number {
                Err(Refusal { stand_in: (clamped as u32).to_string(), ..refuse(&wanted) })
            } else if whole && number.fract() != 0.0 {
                Err(refuse(&wanted))
            } else {
                Ok(Value::Number(number))
            }
        }
        Kind::Choice(words) => Err(refuse(&words.join(" or "))),
        Kind::Toggle => match &*text {
            // A bare attribute switches on, as in HTML.
            "on" | "true" | "1" | "yes" | "" => Ok(Value::Text("on".into())),
            "off" | "false" | "0" | "no" => Ok(Value::Text("off".into())),
            _ => Err(refuse("on or off")),
        },
        Kind::Colour => {
            let is_bare_hex = text.bytes().all(|byte| byte.is_ascii_hexdigit());
            let colour = if is_bare_hex { format!("#{text}") } else { text };
            let is_known = colour == setting.default || is_colour(&colour);
            if is_known { Ok(Value::Text(colour)) } else { Err(refuse("a colour")) }
        }
        Kind::Text => Ok(Value::Text(text)),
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
