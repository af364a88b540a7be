//! Boards and tiles as text: lists, drawn grids and the 16-digit code of ranks.
//!
//! A ruling is a line such as `+---+---+` that a drawn grid or a table has between its rows.

use super::{counted, excerpt, game_state, tidied};
use crate::{Board, CELLS, Rank, Rules};

/// The longest text that is read as a board. It is several times the largest drawn grid.
pub const MAX_BOARD_BYTES: usize = 4096;

/// The sentence that follows an error in a board, with an example of what to give.
pub const BOARD_ADVICE: &str = "Give four rows of four tiles, with 0 for an empty cell, as in 2 0 0 0 / 0 0 0 0 / 0 0 0 2 / 0 0 0 0";

/// Why a text is not a board, a tile or a preview.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("a board takes at most {MAX_BOARD_BYTES} bytes")]
    TooLong,
    #[error("a board has 16 cells, but this has {0}")]
    CellCount(usize),
    #[error("this holds {0} boards; give one at a time")]
    Several(usize),
    #[error("row {row} has {} instead of 4", counted(*.cells as u32, "cell"))]
    RowLength { row: usize, cells: usize },
    #[error("\"{0}\" is not a number")]
    NotANumber(String),
    #[error("{text} is not a tile in {game} (did you mean {likely}?)")]
    NotATile { text: String, game: &'static str, likely: u32 },
    #[error("{text} is above the largest tile in {game}, {largest}")]
    TooLarge { text: String, game: &'static str, largest: u32 },
    #[error("\"{digit}\" is not a digit of a board code, which uses 0-9 and a-{last}")]
    CodeDigit { digit: String, last: char },
    #[error("this is not a whole saved game of a 4x4 board")]
    GameState,
    #[error(
        "a preview is 1, 2, 3, or up to three bonus tiles in a row from 6 to 1536, such as 6,12,24"
    )]
    Preview,
    #[error("{0} has no preview")]
    NoPreview(&'static str),
}

/// Reads a board from a list of tiles, a drawn grid, a table, a [`board_code`], or the original
/// game's saved state.
///
/// ```
/// # use tilesaver_game::{Classic, notation::parse_board};
/// let listed = parse_board("2 . . . / . 4 . . / . . 16k . / 0,0,0,2,048", &Classic);
/// assert_eq!(listed, parse_board("1000020000e0000b", &Classic));
/// ```
pub fn parse_board(text: &str, rules: &dyn Rules) -> Result<Board, NotationError> {
    if text.len() > MAX_BOARD_BYTES {
        return Err(NotationError::TooLong);
    }
    let text = tidied(text).to_ascii_lowercase();
    if game_state::is_game_state(&text) {
        return game_state::parse(&text, rules);
    }
    // A phone turns three typed dots into an ellipsis. It is read as three empty cells, or as one
    // if that fails.
    let read = |dots| parse_grid(text.replace('…', dots), rules);
    if text.contains('…') { read(" . . . ").or_else(|_| read("...")) } else { read("") }
}

/// Reads every form of board but the saved state, from text that is tidied and in lower case.
fn parse_grid(text: String, rules: &dyn Rules) -> Result<Board, NotationError> {
    let text = without_thousands_marks(text, rules);
    let inline_rows = inline_row_lengths(text.trim());
    let text: String = text.chars().map(plain_grid_character).collect();
    let lines = text.split(['\n', '\r', '/']).filter(|line| !is_ruling(line));
    let mut rows: Vec<Vec<&str>> = lines.map(cells_of_line).filter(|row| !row.is_empty()).collect();
    // Short rulings look like empty rows, so they count as rulings only where there are too many.
    let is_drawn =
        |row: &Vec<&str>| row.len() == 4 && row.iter().all(|cell| cell.starts_with(['-', '_']));
    if rows.len() == 5 && is_drawn(&rows[1]) && text.contains('|') {
        rows.remove(1);
    } else if rows.len() == 5 && is_heading(&rows[0], &text, rules) {
        rows.remove(0);
    } else if rows.len() > 4 && rows.iter().filter(|row| !is_drawn(row)).count() == 4 {
        rows.retain(|row| !is_drawn(row));
    }
    let cells = rows.concat();
    if let Some(code) = as_code(&cells, rules) {
        return parse_code(&code, rules);
    }
    let rank_at = |index: usize| match (parse_cell(cells[index], rules), index.checked_sub(1)) {
        // A mistyped tile with a thousands mark has been split in two.
        (Err(error), Some(before)) if cells.len() != CELLS && cells[index].len() == 3 => {
            let whole = [cells[before], ",", cells[index]].concat();
            let joined = parse_tile(&whole, rules).err().filter(|_| text.contains(&whole));
            Err(joined.unwrap_or(error))
        }
        (rank, _) => rank,
    };
    let ranks = (0..cells.len()).map(rank_at).collect::<Result<Vec<_>, _>>()?;
    let lengths =
        inline_rows.filter(|_| rows.len() == 1).unwrap_or(rows.iter().map(Vec::len).collect());
    if lengths.len() == 4
        && let Some(index) = lengths.iter().position(|&length| length != 4)
    {
        return Err(NotationError::RowLength { row: index + 1, cells: lengths[index] });
    }
    ranks.try_into().map(Board).map_err(|_| NotationError::CellCount(cells.len()))
}

/// Reads a tile's value, such as `2048`, `16,384` or `16k`, and returns its rank.
pub fn parse_tile(text: &str, rules: &dyn Rules) -> Result<Rank, NotationError> {
    let text = without_thousands_marks(tidied(text).trim().to_ascii_lowercase(), rules);
    let (digits, in_thousands) =
        text.strip_suffix('k').map_or((&*text, false), |rest| (rest, true));
    // Spreadsheets write whole numbers with a fraction.
    let digits = &*without_grouping(without_zero_fraction(digits.trim_end(), '.'));
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NotationError::NotANumber(excerpt(&text)));
    }
    let number = digits.parse().unwrap_or(u32::MAX);
    let ranks = 1..=rules.top_rank();
    let is_meant = |value: u32| match in_thousands {
        // 65536 goes by both 65k and 64k.
        true => {
            value >= 1000 && (number == value / 1000 || number.checked_mul(1024) == Some(value))
        }
        false => number == value,
    };
    if let Some(rank) = ranks.clone().find(|&rank| is_meant(rules.tile_value(rank))) {
        return Ok(rank);
    }
    let number = if in_thousands { number.saturating_mul(1000) } else { number };
    let (text, game, largest) = (excerpt(&text), rules.name(), rules.tile_value(rules.top_rank()));
    if number > largest + largest / 2 {
        return Err(NotationError::TooLarge { text, game, largest });
    }
    let values = ranks.map(|rank| rules.tile_value(rank));
    let likely = values.min_by_key(|&value| (typos(digits, value).min(2), value.abs_diff(number)));
    Err(NotationError::NotATile { text, game, likely: likely.unwrap_or(largest) })
}

/// Strips the fraction from `2.`, `2.0` and `2.00`. Three zeros stay, since they could be
/// thousands.
fn without_zero_fraction(number: &str, mark: char) -> &str {
    let whole = number
        .split_once(mark)
        .filter(|(whole, rest)| !whole.is_empty() && ["", "0", "00"].contains(rest));
    whole.map_or(number, |(whole, _)| whole)
}

/// Strips the thousands mark from a number such as `16,484`, whether or not it is a tile.
fn without_grouping(number: &str) -> String {
    match number.split_once([',', '.', ' ', '\'']) {
        Some((thousands, rest)) if (1..=3).contains(&thousands.len()) && rest.len() == 3 => {
            [thousands, rest].concat()
        }
        _ => number.into(),
    }
}

/// Whether `row` is the heading that Markdown needs over a table: it holds no tile, and the second
/// line of the text is a ruling.
fn is_heading(row: &[&str], text: &str, rules: &dyn Rules) -> bool {
    let is_ruled =
        text.trim().lines().nth(1).is_some_and(|line| line.contains('|') && is_ruling(line));
    is_ruled && row.iter().all(|cell| parse_tile(cell, rules).is_err())
}

/// The board as a code of sixteen base-36 digits, one for each cell's rank.
pub fn board_code(board: &Board) -> String {
    board.0.iter().filter_map(|&rank| char::from_digit(rank.into(), 36)).collect()
}

/// How many of `digits` differ from those of `value`. It is `usize::MAX` if the lengths differ, or
/// if the number is so short that the nearest tile is the better guess.
fn typos(digits: &str, value: u32) -> usize {
    let meant = value.to_string();
    if meant.len() != digits.len() || digits.len() < 4 {
        return usize::MAX;
    }
    meant.bytes().zip(digits.bytes()).filter(|(meant, typed)| meant != typed).count()
}

/// Reads a tile, or any of the marks that people use for an empty cell.
pub fn parse_cell(cell: &str, rules: &dyn Rules) -> Result<Rank, NotationError> {
    let is_empty = cell.chars().all(|character| "0._-·".contains(character)) || cell == "x";
    if is_empty { Ok(0) } else { parse_tile(cell, rules) }
}

/// Strips the thousands mark from every tile in the text. `2,048` can only be one tile, because no
/// tile's last three digits are a tile themselves.
fn without_thousands_marks(mut text: String, rules: &dyn Rules) -> String {
    let values = (1..=rules.top_rank()).rev().map(|rank| rules.tile_value(rank));
    for value in values.take_while(|&value| value >= 1000) {
        let plain = value.to_string();
        let (thousands, rest) = plain.split_at(plain.len() - 3);
        for mark in [",", ".", " ", "'"] {
            text = with_number_replaced(&text, &[thousands, mark, rest].concat(), &plain);
        }
    }
    text
}

/// Replaces `number` wherever it stands alone. Inside a longer word, such as two rows of a board
/// code, it is left.
fn with_number_replaced(text: &str, number: &str, replacement: &str) -> String {
    let is_digit = |character: char| character.is_ascii_alphanumeric();
    let (mut result, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(number) {
        let end = start + number.len();
        if !text[..start].ends_with(is_digit) && !text[end..].starts_with(is_digit) {
            result.extend([&text[copied..start], replacement]);
            copied = end;
        }
    }
    result + &text[copied..]
}

/// The length of each row of a board on one line, if `;`, `|` or `]` splits its sixteen cells into
/// four groups. Those marks can also separate cells, so any other split gives `None`.
fn inline_row_lengths(text: &str) -> Option<Vec<usize>> {
    let lengths = |mark: char| {
        let plain = |group: &str| group.chars().map(plain_grid_character).collect::<String>();
        let counts = text.split(mark).map(|group| words(&plain(group)).count());
        counts.filter(|&count| count > 0).collect::<Vec<_>>()
    };
    let is_four_rows =
        |lengths: &Vec<usize>| lengths.len() == 4 && lengths.iter().sum::<usize>() == CELLS;
    [';', '|', ']'].into_iter().map(lengths).find(is_four_rows)
}

/// Turns box-drawing characters into ASCII, and brackets and quotes into spaces.
fn plain_grid_character(character: char) -> char {
    match character {
        '│' | '┃' | '║' | '¦' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '`' => ' ',
        // Some programs point out the newest tile.
        '<' | '>' | '*' => ' ',
        _ => character,
    }
}

/// Whether a line is drawn between rows, and is not a row of `-` for empty cells.
fn is_ruling(line: &str) -> bool {
    line.chars().all(|character| "+-=|: \t".contains(character))
        && (line.contains(['+', '=', ':']) || line.contains("---"))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty())
}

/// Splits a line into its cells. A blank field is an empty cell, as long as that makes whole rows.
fn cells_of_line(line: &str) -> Vec<&str> {
    let plain: Vec<&str> = words(line).collect();
    let Some(separator) = ['|', '\t', ';', ','].into_iter().find(|&mark| line.contains(mark))
    else {
        return plain;
    };
    // Where commas do not separate the cells, a spreadsheet may use one as the decimal mark.
    let is_row = (4..=6).contains(&line.split(separator).count());
    let field = |field| match str::trim(field) {
        field if is_row && !field.contains(' ') => without_zero_fraction(field, ','),
        field => field,
    };
    let fields: Vec<&str> = line.split(separator).map(field).collect();
    let framed = match &fields[..] {
        ["", inner @ .., ""] if separator == '|' => inner,
        all => all,
    };
    let terminated = fields.strip_suffix(&[""]).unwrap_or(&fields);
    for fields in [framed, &fields, terminated] {
        let cells: Vec<&str> = fields
            .iter()
            .flat_map(|field| words(if field.is_empty() { "0" } else { field }))
            .collect();
        if cells.len() == 4 || cells.len() == CELLS {
            return cells;
        }
    }
    plain
}

/// The cells as a board code, if they look like one: a single word, or a word for each row. Four
/// real tiles are no code, but a board that is too short.
fn as_code(cells: &[&str], rules: &dyn Rules) -> Option<String> {
    let code = match cells {
        [word] => word.strip_prefix("0x").unwrap_or(word).to_owned(),
        [_, _, _, _] if cells.iter().all(|word| parse_tile(word, rules).is_ok()) => return None,
        [_, _, _, _] if cells.iter().all(|word| word.len() == 4) => cells.concat(),
        _ => return None,
    };
    (code.len() > 6 && code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.'))
        .then_some(code)
}

fn parse_code(code: &str, rules: &dyn Rules) -> Result<Board, NotationError> {
    let radix = u32::from(rules.top_rank()) + 1;
    let rank = |digit: char| match digit {
        '.' => Ok(0),
        _ => digit.to_digit(radix).map(|rank| rank as Rank).ok_or_else(|| {
            let last = char::from_digit(radix - 1, radix).unwrap_or('z');
            NotationError::CodeDigit { digit: digit.to_string(), last }
        }),
    };
    let ranks = code.chars().map(rank).collect::<Result<Vec<_>, _>>()?;
    ranks.try_into().map(Board).map_err(|_| NotationError::CellCount(code.len()))
}
