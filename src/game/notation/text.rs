//! Cleaning up the text that people give, and formatting text for messages.

/// The longest piece of input that a message repeats.
const EXCERPT_CHARS: usize = 24;

/// Undoes what editors and keyboards do to plain text: marks with no width, full-width forms,
/// long dashes and special spaces.
pub fn tidied(text: &str) -> String {
    let plain = |character: char| match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xfee0),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{2018}' | '\u{2019}' => Some('\''),
        '\u{201c}' | '\u{201d}' => Some('"'),
        '\t' | '\n' | '\r' => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    };
    text.chars().filter_map(plain).collect()
}

/// The start of some input, made short and safe enough to repeat in a message.
pub fn excerpt(text: &str) -> String {
    let printable = |character: char| if character.is_control() { '?' } else { character };
    let mut short: String = text.chars().take(EXCERPT_CHARS).map(printable).collect();
    if text.chars().nth(EXCERPT_CHARS).is_some() {
        short.push('…');
    }
    short
}

/// A number with commas between its thousands.
///
/// ```
/// assert_eq!(tilesaver_game::notation::grouped(1_234_568_u32), "1,234,568");
/// ```
pub fn grouped(number: impl Into<u64>) -> String {
    let mut text = number.into().to_string();
    let mut end = text.len();
    while end > 3 {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

/// A count with its noun, as in "1 move" and "1,200 moves".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A tile or a percentage with its indefinite article, as in "a 4" and "an 8".
pub fn with_article(number: u32) -> String {
    let is_vowel = number.to_string().starts_with('8') || number == 11 || number == 18;
    format!("{} {number}", if is_vowel { "an" } else { "a" })
}
