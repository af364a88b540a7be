//! The community's formats for 2048 replays. docs/checking-scores.md describes them.

mod characters;
mod header;
mod next;
mod other_files;

pub use characters::write;
use header::Body;
use tilesaver_game::notation::{decoded, grouped, is_game_state};
use tilesaver_game::{Direction, Recording};

/// The size of the largest file that is read as a replay.
pub const MAX_BYTES: usize = 10_000_000;
/// The most records that are read. The longest game, of nothing but 2s, has about 131,000.
const MAX_RECORDS: usize = 200_000;

/// The sentence that follows every [`ReplayError`], with examples of what to give.
pub const ADVICE: &str = "Give one replay of a 4x4 game with nothing around it, as the site saved it: it starts like 4x4-1_, replay_ or REPLAY_v1RPL_B64_";

/// A move and its new tile, as written: the tile and its place may be ones that no game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub direction: Direction,
    pub rank: u8,
    pub column: u8,
    pub row: u8,
}

/// A place where the replay may have ended and a remark begun: a new line, or words after a space.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seam {
    /// The index of the first record after the seam.
    pub record: usize,
    /// An excerpt of the text that follows, for a message.
    pub text: String,
}

/// A replay file as it was read, with notes on how it may have been misread. Its moves are not yet
/// known to be legal.
#[derive(Debug, PartialEq, Eq)]
pub struct Replay {
    /// The moves, after two records for the starting tiles, whose directions mean nothing.
    pub records: Vec<Record>,
    /// How many of the last records are spaces, which may just as well be padding.
    pub trailing_spaces: usize,
    pub seams: Vec<Seam>,
    /// Whether only legal play can show that the text is a replay. Nearly any text reads as records
    /// in the one-character format.
    pub needs_proof: bool,
    /// Whether the format lacks a checksum or a length to show that its end is there.
    pub may_be_cut_off: bool,
    /// A reason why any illegal move could be a misreading, worded for a message.
    pub doubt: Option<&'static str>,
}

/// Why a text could not be read as a replay, or not surely enough to be judged.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("a replay takes at most 10 MB")]
    TooLong,
    #[error("this has more than 200,000 records, and no game is that long")]
    TooManyMoves,
    #[error("this is {0}")]
    OtherFile(&'static str),
    #[error(
        "this is the original game's saved state, which has no moves; check it as a board, with its score"
    )]
    GameState,
    #[error("the replay's board is {0}; only 4x4 can be checked")]
    OtherSize(String),
    #[error("\"{0}\" is a version of 2048next's format that is not read")]
    OtherVersion(String),
    #[error("this replay is of a mode with other rules")]
    OtherMode,
    #[error("this replay has moves that were taken back, so its luck cannot be judged")]
    MovesTakenBack,
    #[error("the replay is cut off or changed: it does not match its checksum")]
    Checksum,
    #[error("this holds more than one replay; check them one at a time")]
    Several,
    #[error("the replay's header has no \"_\" to end it")]
    OpenHeader,
    #[error("record {record} has the character {found:?}, which replays do not use")]
    Character { record: usize, found: char },
    #[error("the replay is cut off in the middle of record {0}, or has other text after it")]
    Truncated(usize),
    #[error("a replay starts with two tiles, but this has {0}")]
    TooShort(usize),
    #[error("this does not read as a replay: it does not start with {0} legal moves")]
    Unproven(usize),
    #[error("there is text after the game's end, at move {0}")]
    AfterTheEnd(u32),
    #[error("\"{0}\" may be a remark and not more moves, and the verdict depends on it")]
    Remark(String),
    #[error(
        "the game is unfinished at a score of {}, short of the claim, so the replay may be cut off",
        grouped(*.0)
    )]
    Unfinished(u32),
    #[error("move {moves} is illegal as it was read, but {doubt}")]
    Doubtful { moves: u32, doubt: &'static str },
}

impl Replay {
    /// A replay of records that were surely read as they were meant.
    pub fn of(records: Vec<Record>) -> Replay {
        Replay {
            records,
            trailing_spaces: 0,
            seams: Vec::new(),
            needs_proof: false,
            may_be_cut_off: false,
            doubt: None,
        }
    }

    /// The first `moves` moves as a [`Recording`], if they are legal.
    pub fn recording(&self, moves: u32) -> Option<Recording> {
        let records = self.records.get(..moves as usize + 2)?.iter();
        Recording::new(
            records
                .map(|each| {
                    Recording::record(each.direction, 4 * each.row + each.column, each.rank)
                })
                .collect(),
        )
    }

    /// Reads a file in any of the formats, and in any encoding that a site or an editor gives it.
    pub fn parse(bytes: &[u8]) -> Result<Replay, ReplayError> {
        if let Some(kind) = other_files::by_signature(bytes) {
            return Err(ReplayError::OtherFile(kind));
        }
        if bytes.len() > MAX_BYTES {
            return Err(ReplayError::TooLong);
        }
        let text = text_of(bytes);
        if text.contains(|found: char| found.is_ascii_control() && !found.is_ascii_whitespace()) {
            return Err(ReplayError::OtherFile(other_files::binary(bytes)));
        }
        if is_game_state(&text) {
            return Err(ReplayError::GameState);
        }
        let replay = match header::find_body(&text)? {
            Body::ThreeCharacters(body) => characters::read_three_characters(body)?,
            Body::Next(body) => next::read(body)?,
            Body::OneCharacter { text, is_marked } => Replay {
                needs_proof: true,
                doubt: match is_marked {
                    false => Some("the text has no header that says what it is"),
                    true => looks_escaped(text)
                        .then_some("the text looks escaped, as in HTML, JSON or CSV"),
                },
                ..characters::read_one_character(text)?
            },
        };
        match replay.records.len() {
            count @ ..2 => Err(ReplayError::TooShort(count)),
            count if count > MAX_RECORDS => Err(ReplayError::TooManyMoves),
            _ => Ok(replay),
        }
    }
}

/// Whether the text seems to have been escaped for HTML, JSON or CSV.
fn looks_escaped(text: &str) -> bool {
    let is_every_quote = |escaped: &str| {
        text.contains(escaped)
            && !text.trim_end().trim_end_matches(['"', '}']).replace(escaped, "").contains('"')
    };
    ["&amp;", "&gt;", "&lt;", "&quot;", "<br"].iter().any(|markup| text.contains(markup))
        || is_every_quote("\\\"")
        || is_every_quote("\"\"")
}

/// Decodes a replay file. The sites save one byte a character, in Windows-1252, but a replay that
/// was pasted or saved by an editor is Unicode.
fn text_of(bytes: &[u8]) -> String {
    let text = decoded(bytes);
    // A Unicode file that was cut off can end in the middle of a character.
    let whole = text.strip_suffix(char::REPLACEMENT_CHARACTER).filter(|whole| !whole.is_ascii());
    match whole.unwrap_or(&text).contains(char::REPLACEMENT_CHARACTER) {
        true => encoding_rs::WINDOWS_1252.decode(bytes).0.into_owned(),
        false => whole.map(String::from).unwrap_or(text),
    }
}
