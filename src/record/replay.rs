//! The two community formats for 2048 replays. docs/checking-scores.md describes them.

use crate::game::{CELLS, Direction, Game};
use crate::notation::{decoded, excerpt};

pub const MAX_BYTES: usize = 10_000_000;

const PREFIX: &str = "replay_";
const THREE_CHARACTER_DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
/// Bytes 0x80-0xA0 of code page 850, which follow ASCII in the one-character alphabet.
const CODE_PAGE_850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";

/// A move and its new tile, as written: the tile and its place may be ones that no game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub direction: Direction,
    pub rank: u8,
    pub column: u8,
    pub row: u8,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Replay {
    /// At least two: the starting tiles, whose direction means nothing.
    pub records: Vec<Record>,
    /// How many of the last records are spaces, which may just as well be padding.
    pub trailing_spaces: usize,
    /// Without a header or a prefix, nearly any text reads as records.
    pub is_marked: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("a replay takes at most 10 MB")]
    TooLong,
    #[error("this is a replay of a {0} board; only 4x4 can be checked")]
    OtherSize(String),
    #[error("this holds more than one replay; check them one at a time")]
    Several,
    #[error("the replay's header has no \"_\" to end it")]
    OpenHeader,
    #[error("record {record} has the character {found:?}, which replays do not use")]
    Character { record: usize, found: char },
    #[error("the replay is cut off in the middle of record {0}")]
    Truncated(usize),
    #[error("a replay starts with two tiles, but this has {0}")]
    TooShort(usize),
}

impl Replay {
    pub fn parse(bytes: &[u8]) -> Result<Replay, ReplayError> {
        if bytes.len() > MAX_BYTES {
            return Err(ReplayError::TooLong);
        }
        let text = decoded(bytes);
        let replay = match first_mark(&text) {
            None => one_character(&text)?,
            Some((before, mark, rest)) => {
                if first_mark(rest).is_some() {
                    return Err(ReplayError::Several);
                }
                // What stands before the mark is a title, an address or an opening quote.
                let quotes = &before[before.trim_end_matches(['"', '\'', '`']).len()..];
                let rest = rest
                    .trim_end()
                    .strip_suffix(quotes)
                    .filter(|_| !quotes.is_empty())
                    .unwrap_or(rest);
                match mark {
                    PREFIX => Replay { is_marked: true, ..one_character(rest)? },
                    "4x4" | "4X4" => {
                        three_characters(rest.rsplit_once('_').ok_or(ReplayError::OpenHeader)?.1)?
                    }
                    size => return Err(ReplayError::OtherSize(excerpt(size))),
                }
            }
        };
        match replay.records.len() {
            count @ ..2 => Err(ReplayError::TooShort(count)),
            _ => Ok(replay),
        }
    }
}

/// Splits the text around the first `replay_`, or the first board size before a `-`. In one
/// character a record, a size would be three 4s running, each in one given cell.
fn first_mark(text: &str) -> Option<(&str, &str, &str)> {
    let is_size = |bytes: &[u8]| matches!(bytes, [b'2'..=b'9', b'x' | b'X', b'2'..=b'9', b'-']);
    let has_header_end =
        |at: usize| text.as_bytes()[at..].iter().take(200).any(|&byte| byte == b'_');
    let mut sizes = text.as_bytes().windows(4).enumerate().filter(|(_, bytes)| is_size(bytes));
    let size = sizes.find(|&(at, _)| at == 0 || has_header_end(at)).map(|(at, _)| (at, 3));
    let (at, length) =
        size.into_iter().chain(text.find(PREFIX).map(|at| (at, PREFIX.len()))).min()?;
    Some((&text[..at], &text[at..at + length], &text[at + length..]))
}

fn three_character_alphabet() -> Vec<char> {
    ('0'..='9').chain('a'..='z').chain('A'..='Z').chain('À'..='ÿ').chain(['¤', '¾']).collect()
}

/// Each character's place in the alphabet.
fn digits(
    characters: impl Iterator<Item = char>,
    alphabet: &[char],
    per_record: usize,
) -> Result<Vec<u8>, ReplayError> {
    let mut places = [None; 512];
    (0..).zip(alphabet).for_each(|(place, &character)| places[character as usize] = Some(place));
    let digit = |(index, found): (usize, char)| {
        let place = places.get(found as usize).copied().flatten();
        place.ok_or(ReplayError::Character { record: index / per_record + 1, found })
    };
    characters.enumerate().map(digit).collect()
}

fn three_characters(body: &str) -> Result<Replay, ReplayError> {
    let characters = body.chars().filter(|character| !character.is_whitespace());
    let digits = digits(characters, &three_character_alphabet(), 3)?;
    let (whole, []) = digits.as_chunks() else {
        return Err(ReplayError::Truncated(digits.len() / 3 + 1));
    };
    let record = |&[_, middle, low]: &[u8; 3]| Record {
        direction: THREE_CHARACTER_DIRECTIONS[usize::from(low & 3)],
        rank: 1 + (low >> 2 & 3),
        column: low >> 4,
        row: middle & 7,
    };
    Ok(Replay { records: whole.iter().map(record).collect(), trailing_spaces: 0, is_marked: true })
}

fn one_character(body: &str) -> Result<Replay, ReplayError> {
    let alphabet: Vec<char> = (' '..='~').chain(CODE_PAGE_850.chars()).collect();
    // Web pages turn spaces into unbreakable ones, and editors wrap lines.
    let characters = body.chars().filter(|character| !"\r\n\t".contains(*character));
    let digits =
        digits(characters.map(|found| if found == '\u{a0}' { ' ' } else { found }), &alphabet, 1)?;
    let record = |&digit: &u8| Record {
        direction: Direction::ALL[usize::from(digit >> 5)],
        rank: 1 + (digit >> 4 & 1),
        column: digit >> 2 & 3,
        row: digit & 3,
    };
    let trailing_spaces = digits.iter().rev().take_while(|&&digit| digit == 0).count();
    Ok(Replay { records: digits.iter().map(record).collect(), trailing_spaces, is_marked: false })
}

/// A game of 2048 from its usual opening, in the three-character format.
pub fn write(mut game: Game, directions: &[Direction]) -> String {
    let opening = *game.board();
    let tiles = (0..CELLS).filter(|&cell| opening.0[cell] != 0);
    let tiles = tiles.map(|cell| (Direction::Up, cell, opening.0[cell]));
    let turns = directions.iter().map_while(|&direction| game.play(direction));
    let turns = turns.map(|turn| (turn.slide.direction, turn.spawn.cell, turn.spawn.rank));
    let alphabet = three_character_alphabet();
    let characters = tiles.chain(turns).flat_map(|(direction, cell, rank)| {
        let way = THREE_CHARACTER_DIRECTIONS.iter().take_while(|&&way| way != direction).count();
        [0, cell / 4, way | usize::from(rank - 1) << 2 | (cell % 4) << 4]
            .map(|digit| alphabet[digit])
    });
    "4x4-1_".chars().chain(characters).collect()
}
