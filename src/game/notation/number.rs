//! Whole numbers as people write them.

use super::{excerpt, grouped, tidied};

const MAX_BYTES: usize = 64;
/// The characters that people group digits with.
const MARKS: [char; 5] = [',', '.', ' ', '\'', '_'];

/// Why a text is not a whole number.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("a number takes at most {MAX_BYTES} bytes")]
    TooLong,
    #[error("\"{0}\" is not a whole number")]
    NotANumber(String),
    #[error("\"{0}\" is below zero")]
    Negative(String),
    #[error("\"{0}\" is rounded; give every digit")]
    Rounded(String),
    #[error("\"{text}\" is not grouped in thousands (did you mean {likely}?)")]
    Grouping { text: String, likely: String },
}

/// Reads a whole number, with or without thousands marks. Larger numbers than `u64::MAX` come out
/// as `u64::MAX`.
///
/// ```
/// # use tilesaver_game::notation::parse_whole_number;
/// for text in ["1234568", "1,234,568", "1 234 568", "1.234.568", "12,34,568", "1,234,568.00"] {
///     assert_eq!(parse_whole_number(text), Ok(1_234_568));
/// }
/// ```
pub fn parse_whole_number(text: &str) -> Result<u64, NumberError> {
    if text.trim().len() > MAX_BYTES {
        return Err(NumberError::TooLong);
    }
    let text = tidied(text);
    let text = text.trim();
    let is_numeral = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_digit())
            && text
                .chars()
                .all(|character| character.is_ascii_digit() || MARKS.contains(&character))
    };
    let numeral = text.strip_prefix('+').unwrap_or(text);
    if !is_numeral(numeral) {
        let error = match text {
            _ if text.strip_prefix('-').is_some_and(is_numeral) => NumberError::Negative,
            _ if text.strip_suffix(['k', 'K', 'm', 'M']).is_some_and(is_numeral) => {
                NumberError::Rounded
            }
            _ => NumberError::NotANumber,
        };
        return Err(error(excerpt(text)));
    }
    let numeral = without_zero_fraction(numeral);
    let digits = numeral.bytes().filter(u8::is_ascii_digit);
    let number = digits.fold(0_u64, |number, digit| {
        number.saturating_mul(10).saturating_add((digit - b'0').into())
    });
    let is_fraction = |(whole, rest): (&str, &str)| whole.len() > 3 && rest.len() < 3;
    match is_grouped(numeral) {
        true => Ok(number),
        false if numeral.split_once(['.', ',']).is_some_and(is_fraction) => {
            Err(NumberError::NotANumber(excerpt(text)))
        }
        false => Err(NumberError::Grouping { text: excerpt(text), likely: grouped(number) }),
    }
}

/// Strips the `.0` or `,00` that spreadsheets add. An ending that could be a group with a digit
/// missing stays, as in `1,234,00` and `20,00`.
fn without_zero_fraction(numeral: &str) -> &str {
    let whole = [".0", ".00", ",0", ",00"].into_iter().find_map(|fraction| {
        let is_clear = |whole: &&str| {
            !whole.contains(&fraction[..1]) && (fraction.len() == 2 || whole.len() > 3)
        };
        numeral.strip_suffix(fraction).filter(is_clear)
    });
    whole.unwrap_or(numeral)
}

/// Whether a numeral has no marks, or is properly grouped with one kind of mark: in threes, or the
/// Indian way, in twos before the last three.
fn is_grouped(numeral: &str) -> bool {
    let Some(mark) = numeral.chars().find(|character| MARKS.contains(character)) else {
        return true;
    };
    let groups: Vec<&str> = numeral.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    let in_groups_of = |size| first.len() <= size && middle.iter().all(|group| group.len() == size);
    !groups.iter().any(|group| group.contains(MARKS))
        && !first.starts_with('0')
        && last.len() == 3
        && (in_groups_of(3) || in_groups_of(2))
}
