//! Boards in files and long pastes, with the lines that spreadsheets and people put around them.
//! This is apart from [`parse_board`] so that the screensaver's download need not carry it.

use super::board::{parse_cell, words};
use super::{NotationError, parse_board, tidied};
use crate::{Board, CELLS, Rules};

/// Reads a board as [`parse_board`] does, past any notes, title and empty rows.
pub fn parse_saved_board(text: &str, rules: &dyn Rules) -> Result<Board, NotationError> {
    if let whole @ (Ok(_) | Err(NotationError::TooLong)) = parse_board(text, rules) {
        return whole;
    }
    let text = tidied(text);
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim_matches(' ').is_empty());
    let lines: Vec<&str> = lines.filter(|line| !is_note(line)).collect();
    let start = lines.iter().position(|line| !is_title(line, rules) && !is_empty_row(line));
    let last_title = lines[..start.unwrap_or(0)].iter().rposition(|line| !is_empty_row(line));
    let body = &lines[last_title.map_or(0, |index| index + 1)..];

    // Empty rows are the board's own only if the other rows do not make a whole board.
    let filled: Vec<&str> = body.iter().copied().filter(|line| !is_empty_row(line)).collect();
    let read = |lines: &[&str]| parse_board(&lines.join("\n"), rules);
    read(&lines)
        .or_else(|_| read(&filled))
        .or_else(|error| several(&filled, &error, rules).map_or_else(|| read(unpadded(body)), Err))
}

/// The rows without the empty ones at one end, down to four. With empty rows at both ends there is
/// no telling where the board lies, so they stay.
fn unpadded<'a>(mut rows: &'a [&'a str]) -> &'a [&'a str] {
    while rows.len() > 4 {
        rows = match [rows[0], rows[rows.len() - 1]].map(is_empty_row) {
            [true, false] => &rows[1..],
            [false, true] => &rows[..rows.len() - 1],
            _ => break,
        };
    }
    rows
}

/// The error for lines that hold several boards, if that is why they gave `error`.
fn several(lines: &[&str], error: &NotationError, rules: &dyn Rules) -> Option<NotationError> {
    let is_board = |text: &&str| parse_board(text, rules).is_ok();
    let count = match *error {
        NotationError::CellCount(cells) if cells.is_multiple_of(CELLS) => cells / CELLS,
        _ => {
            let codes = lines.iter().flat_map(|line| words(line)).filter(is_board).count();
            codes.max(lines.iter().copied().filter(is_board).count())
        }
    };
    (count > 1).then_some(NotationError::Several(count))
}

/// Whether a line is blank, or a spreadsheet's row with nothing in it, such as `,,,`.
pub fn is_empty_row(line: &str) -> bool {
    line.chars().all(|character| " \t,;\"".contains(character))
}

/// Whether a line is a comment, a Markdown code fence, or the `sep=;` that tells Excel a file's
/// separator. A comment's mark stands alone, so that a spreadsheet's `#N/A` is reported.
pub fn is_note(line: &str) -> bool {
    let line = line.trim().trim_start_matches('"');
    matches!(line.split_whitespace().next(), Some("#" | "//"))
        || line.starts_with("sep=")
        || line.strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphabetic))
}

/// Whether a line is a title or the names of columns: at least half of its words are made mainly of
/// letters. So a row with a typo in it is no title.
pub fn is_title(line: &str, rules: &dyn Rules) -> bool {
    let is_text = |word: &&str| {
        let count = |is_kind: fn(char) -> bool| word.chars().filter(|&each| is_kind(each)).count();
        count(char::is_alphabetic) >= count(char::is_numeric).max(1)
            && parse_cell(&word.trim_matches('"').to_lowercase(), rules).is_err()
    };
    2 * words(line).filter(is_text).count() >= words(line).count().max(1)
}
