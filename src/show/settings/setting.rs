//! What describes one setting, and the lists and help texts that are made from that.

use super::Id;

/// One entry of the settings table.
pub struct Setting {
    pub id: Id,
    /// The name of the URL parameter, the attribute and the flag.
    pub name: &'static str,
    /// What a form calls the setting.
    pub label: &'static str,
    pub kind: Kind,
    /// The default, as a user would write it. It is empty for a setting that can be left unset.
    pub default: &'static str,
    pub scope: Scope,
}

/// The values that a setting takes.
pub enum Kind {
    /// A number in a range, or one of `words`.
    Number {
        min: f64,
        max: f64,
        whole: bool,
        words: &'static [&'static str],
    },
    Choice(&'static [&'static str]),
    /// `on` or `off`.
    Toggle,
    /// A CSS colour.
    Colour,
    /// The value of one of the game's tiles.
    Tile,
    /// A board of the game, with a legal move.
    Board,
    /// The tile that Threes previews, or a bonus set.
    Preview,
    Text,
}

/// What a setting applies to, which decides the commands that have a flag for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// The AI, with or without a show: `hint` and `bench` have the flag too.
    Player,
    /// Every show: `watch` and `screen` have the flag.
    Show,
    /// Only some front ends. One that acts on the setting adds the flag itself.
    FrontEnd,
}

/// Each way to write a toggle, and what it means. A bare attribute switches on, as in HTML.
const TOGGLE_SPELLINGS: [(&[&str], &str); 2] =
    [(&["on", "true", "1", "yes", ""], "on"), (&["off", "false", "0", "no"], "off")];

impl Setting {
    /// Each word that the setting takes, in lower case, with the value that the word stands for.
    pub fn spellings(&self) -> Vec<(&'static str, &'static str)> {
        match self.kind {
            Kind::Number { words, .. } | Kind::Choice(words) => {
                words.iter().map(|&word| (word, word)).collect()
            }
            Kind::Toggle => TOGGLE_SPELLINGS
                .iter()
                .flat_map(|&(words, value)| words.iter().map(move |&word| (word, value)))
                .collect(),
            Kind::Tile => vec![("none", ""), ("off", ""), ("0", "")],
            Kind::Colour | Kind::Board | Kind::Preview | Kind::Text => Vec::new(),
        }
    }

    /// What a drop-down list offers for the setting, if it has few enough values for one.
    pub fn choices(&self) -> Option<Vec<String>> {
        let owned = |words: &[&str]| words.iter().map(ToString::to_string).collect::<Vec<_>>();
        match self.kind {
            Kind::Number { min, max, whole: true, words } => {
                let numbers = (min as u32..=max as u32).map(|number| number.to_string());
                Some(numbers.chain(owned(words)).collect())
            }
            Kind::Choice(words) => Some(owned(words)),
            Kind::Toggle => Some(owned(&["on", "off"])),
            _ => None,
        }
    }

    /// The setting's values in words, such as "on or off". Free text and boards have no such words.
    pub fn wanted(&self) -> Option<String> {
        Some(match self.kind {
            Kind::Number { min, max, whole, words } => {
                let noun = if whole { "a whole number" } else { "a number" };
                let range = format!("{noun} from {} to {}", in_tenths(min), in_tenths(max));
                [&[&*range], words].concat().join(" or ")
            }
            Kind::Choice(words) => words.join(" or "),
            Kind::Toggle => "on or off".into(),
            Kind::Colour => "a colour".into(),
            Kind::Tile => "a tile".into(),
            Kind::Board | Kind::Preview | Kind::Text => return None,
        })
    }

    /// One line that names the setting, its values and its default, as in `--help`.
    pub fn help(&self) -> String {
        let values = self.wanted().map(|wanted| format!(": {wanted}")).unwrap_or_default();
        match self.default {
            "" => format!("{}{values}", self.label),
            default => format!("{}{values} [default: {default}]", self.label),
        }
    }
}

/// A number written to at most one decimal place. Formatting it as a float would add the standard
/// library's tables for that to the page's download.
pub fn in_tenths(number: f64) -> String {
    match (10.0 * number + 0.5) as u32 {
        tenths if tenths % 10 == 0 => (tenths / 10).to_string(),
        tenths => format!("{}.{}", tenths / 10, tenths % 10),
    }
}
