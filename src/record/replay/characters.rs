//! The two formats that write each record as characters: three for each record, or one.
//!
//! A remark is text that someone wrote after the replay. Its letters can be valid records too, so
//! each place where one may begin is noted as a [`Seam`].

use tilesaver_game::notation::excerpt;
use tilesaver_game::{Direction, Game, Recording};

use super::{Record, Replay, ReplayError, Seam};

/// The directions in the order in which the three-character format numbers them.
const THREE_CHARACTER_DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
/// Bytes 0x80-0xA0 of code page 850, which follow ASCII in the one-character alphabet.
const CODE_PAGE_850: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";
/// The length under which text after a space is taken for a remark. Longer text is a remark only if
/// it is mostly letters.
const SHORT_REMARK: usize = 40;

/// Reads what follows the header in the format that has three characters a record.
pub fn read_three_characters(body: &str) -> Result<Replay, ReplayError> {
    let (digits, seams) = digits(body, &three_character_alphabet(), 3)?;
    let (whole, []) = digits.as_chunks() else {
        return Err(ReplayError::Truncated(digits.len() / 3 + 1));
    };
    let record = |&[_, middle, low]: &[u8; 3]| Record {
        direction: THREE_CHARACTER_DIRECTIONS[usize::from(low & 3)],
        rank: 1 + (low >> 2 & 3),
        column: low >> 4,
        row: middle & 7,
    };
    Ok(Replay { seams, may_be_cut_off: true, ..Replay::of(whole.iter().map(record).collect()) })
}

/// Reads what follows the header in the format that has one character a record.
pub fn read_one_character(body: &str) -> Result<Replay, ReplayError> {
    let alphabet: Vec<char> = (' '..='~').chain(CODE_PAGE_850.chars()).collect();
    // Web pages turn spaces into unbreakable ones.
    let (digits, mut seams) = digits(&body.replace('\u{a0}', " "), &alphabet, 1)?;
    // The marks that close a sentence are valid records too, so they get a seam.
    let marks =
        &body.trim_end()[body.trim_end().trim_end_matches(['.', '!', '?', ',', ')', '"']).len()..];
    if !marks.is_empty() {
        let spaces = body[body.trim_end().len()..].matches([' ', '\u{a0}']).count();
        seams.push(Seam { record: digits.len() - spaces - marks.len(), text: excerpt(marks) });
    }
    let record = |&digit: &u8| Record::of_character(digit);
    // A space is the first character of the alphabet, so its digit is 0.
    let trailing_spaces = digits.iter().rev().take_while(|&&digit| digit == 0).count();
    Ok(Replay {
        seams,
        trailing_spaces,
        may_be_cut_off: true,
        ..Replay::of(digits.iter().map(record).collect())
    })
}

impl Record {
    /// The record for a character of the one-character format, given its place in that alphabet,
    /// from 0 to 127.
    pub fn of_character(digit: u8) -> Record {
        Record {
            direction: Direction::ALL[usize::from(digit >> 5)],
            rank: 1 + (digit >> 4 & 1),
            column: digit >> 2 & 3,
            row: digit & 3,
        }
    }
}

fn three_character_alphabet() -> Vec<char> {
    ('0'..='9').chain('a'..='z').chain('A'..='Z').chain('À'..='ÿ').chain(['¤', '¾']).collect()
}

/// Each character's place in the alphabet, and the seams between them. White space that is not in
/// the alphabet is passed over, since editors wrap lines.
fn digits(
    body: &str,
    alphabet: &[char],
    per_record: usize,
) -> Result<(Vec<u8>, Vec<Seam>), ReplayError> {
    // The table is indexed by code point. Every character of both alphabets is below 512.
    let mut places = [None; 512];
    (0..).zip(alphabet).for_each(|(place, &character)| places[character as usize] = Some(place));
    let (mut digits, mut seams) = (Vec::new(), Vec::<Seam>::new());
    let end = body.trim_end().len();
    // Where the text goes on after the latest seam. A long run of spaces is thus scanned only once.
    let mut resumes = 0;
    for (at, found) in body.char_indices() {
        let record = digits.len() / per_record;
        let is_new = seams.last().is_none_or(|seam| seam.record != record);
        if found.is_whitespace()
            && at < end
            && is_new
            && (found != ' ' || is_remark(&body[at..end]))
        {
            resumes = end - body[at.max(resumes)..end].trim_start().len();
            seams.push(Seam { record, text: excerpt(&body[resumes..end]) });
        }
        match places.get(found as usize).copied().flatten() {
            Some(place) => digits.push(place),
            None if found.is_whitespace() => {}
            None => return Err(ReplayError::Character { record: record + 1, found }),
        }
        if digits.len() > per_record * super::MAX_RECORDS {
            return Err(ReplayError::TooManyMoves);
        }
    }
    Ok((digits, seams))
}

/// Whether the text from a space on looks like words: it is short, or at least 70% of its start is
/// letters and spaces.
fn is_remark(text: &str) -> bool {
    let sample = || text.chars().take(SHORT_REMARK);
    let letters = sample().filter(|found| found.is_ascii_alphabetic() || *found == ' ').count();
    sample().count() < SHORT_REMARK || 10 * letters >= 7 * SHORT_REMARK
}

/// Writes a game of 2048 in the three-character format. `game` must be at its usual opening of two
/// tiles, and `directions` are its moves.
pub fn write(mut game: Game, directions: &[Direction]) -> String {
    let mut recording = Recording::from_opening(&game).expect("the game is 2048");
    for turn in directions.iter().map_while(|&direction| game.play(direction)) {
        recording.push(&turn);
    }
    recording.to_text()
}
