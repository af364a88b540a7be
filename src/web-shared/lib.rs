//! What both wasm modules need: making plain JavaScript objects, and reading a pasted board.
#![cfg(target_arch = "wasm32")]

use js_sys::{Array, Object, Reflect};
use tilesaver_game::notation::parse_board;
use tilesaver_game::{Board, GameKind, Rules};
use wasm_bindgen::prelude::*;

/// Reads a board for the grid of the menu and of the checker. Throws on bad input.
#[wasm_bindgen(js_name = readBoard, unchecked_return_type = "{ tiles: number[], canMove: boolean }")]
pub fn read_board(text: &str, game: &str) -> Result<JsValue, JsError> {
    let rules = GameKind::named(game).unwrap_or(GameKind::Classic).rules();
    let board = parse_board(text, rules)?;
    Ok(object(&[("tiles", tile_values(rules, &board)), ("canMove", rules.can_move(&board).into())]))
}

/// A plain object with these fields. Unlike an exported struct, it need not be freed.
pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        // Setting a field fails only on a frozen object, and this one is new.
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

/// A plain array of these items.
pub fn array(items: impl IntoIterator<Item = impl Into<JsValue>>) -> JsValue {
    items.into_iter().map(Into::into).collect::<Array>().into()
}

/// The value, or `null`. wasm-bindgen by itself would make `None` into `undefined`.
pub fn or_null(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::NULL, Into::into)
}

/// A board as an array of its 16 tile values.
pub fn tile_values(rules: &dyn Rules, board: &Board) -> JsValue {
    array(rules.tile_values(board))
}
