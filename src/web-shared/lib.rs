//! Reads a pasted board for the pages' grid. Both wasm modules have it.
#![cfg(target_arch = "wasm32")]

use tilesaver_game::GameKind;
use tilesaver_game::notation::parse_board;
use wasm_bindgen::prelude::*;

/// The 16 tile values, and then 1 if the board has a legal move. Throws on bad input.
#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(text: &str, game: &str) -> Result<Vec<u32>, JsError> {
    let rules = GameKind::named(game).unwrap_or(GameKind::Classic).rules();
    let board = parse_board(text, rules)?;
    Ok([&rules.tile_values(&board)[..], &[rules.can_move(&board).into()]].concat())
}
