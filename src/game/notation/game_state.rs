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

/// Reads the board out of a saved state. Its keys may be in any order.
pub fn parse(text: &str, rules: &dyn Rules) -> Result<Board, NotationError> {
    let is_whole = text.matches('{').count() == text.matches('}').count();
    let [sizes, columns, rows, values] =
        ["size", "x", "y", "value"].map(|key| numbers_after(text, key));
    if !is_whole || sizes != ["4"] || columns.len() != values.len() || rows.len() != values.len() {
        return Err(NotationError::GameState);
    }
    let mut board = Board::default();
    for (index, value) in values.iter().enumerate() {
        let place = |places: &[&str]| places[index].parse().ok().filter(|&place: &usize| place < 4);
        let (Some(column), Some(row)) = (place(&columns), place(&rows)) else {
            return Err(NotationError::GameState);
        };
        if std::mem::replace(&mut board.0[4 * row + column], parse_tile(value, rules)?) != 0 {
            return Err(NotationError::GameState);
        }
    }
    Ok(board)
}

/// The word after each `key` in the text. Quotes may be escaped or missing, as a browser's console
/// shows them.
fn numbers_after<'a>(text: &'a str, key: &str) -> Vec<&'a str> {
    let words = text.split(|mark: char| !mark.is_ascii_alphanumeric() && !"-.".contains(mark));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.windows(2).filter(|pair| pair[0] == key).map(|pair| pair[1]).collect()
}
