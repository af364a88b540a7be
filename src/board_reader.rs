//! Reads a pasted board for the pages' grid. Both wasm modules have it.

use wasm_bindgen::prelude::*;

use crate::game::GameKind;
use crate::notation::parse_board;

/// The 16 tile values, and then 1 if the board has a legal move. Throws on bad input.
#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(text: &str, game: &str) -> Result<Vec<u32>, JsError> {
    let rules = GameKind::named(game).unwrap_or(GameKind::Classic).rules();
    let board = parse_board(text, rules)?;
    Ok([&rules.tile_values(&board)[..], &[rules.can_move(&board).into()]].concat())
}
