//! The board in the `gameState` that the original 2048 keeps in the browser.
//!
//! It is JSON in which each tile is `{"position":{"x":0,"y":3},"value":2}`. Only those three
//! numbers are picked out, since a JSON parser would be a fifth of the screensaver's download.

use super::{NotationError, parse_tile};
use crate::{Board, Rules};

/// Whether a text has the keys of the original game's saved state.
pub fn is_game_state(text: &str) -> bool {
    ["grid", "cells", "position"].iter().all(|key| text.contains(key))
}

/// Reads the board out of a saved state.
pub fn parse(text: &str, rules: &dyn Rules) -> Result<Board, NotationError> {
    if let count @ 2.. = text.matches("cells").count() {
        return Err(NotationError::Several(count));
    }
    let is_whole = text.matches('{').count() == text.matches('}').count();
    if !is_whole || number_after(text, "size") != Some("4") {
        return Err(NotationError::GameState);
    }
    let mut board = Board::default();
    for tile in text.split("position").skip(1) {
        let place = |key| number_after(tile, key)?.parse::<usize>().ok().filter(|&place| place < 4);
        let (Some(column), Some(row), Some(value)) =
            (place("x"), place("y"), number_after(tile, "value"))
        else {
            return Err(NotationError::GameState);
        };
        if std::mem::replace(&mut board.0[4 * row + column], parse_tile(value, rules)?) != 0 {
            return Err(NotationError::GameState);
        }
    }
    Ok(board)
}

/// The word after the first `key` in the text. Quotes may be escaped or missing, as a browser's
/// console shows them.
fn number_after<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let words = text.split(|mark: char| !mark.is_ascii_alphanumeric() && !"-.".contains(mark));
    words.filter(|word| !word.is_empty()).skip_while(|&word| word != key).nth(1)
}
