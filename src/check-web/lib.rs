//! The score checker's wasm module, which www/check.html calls. It is a module of its own, so that
//! the saver's download does not carry it.
#![cfg(target_arch = "wasm32")]

mod review;

use js_sys::{Set, Uint8Array};
use tilesaver_game::{Classic, Recording};
use tilesaver_record::form::{Answer, Field, Form};
use tilesaver_record::replay::MAX_BYTES;
use tilesaver_show::theme::NIGHT;
pub use tilesaver_web_shared::read_board;
use tilesaver_web_shared::{array, object, or_null};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Range { least: number; most: number }
export interface Cell { value: number; fill: string; ink: string }
export interface Answer {
  verdict: string | null; reason: string; possible: Range | null; played: Range | null; score: number | null;
  cells: Cell[]; moves: number | null; recording: Uint8Array | null;
}
";

/// Answers the page's form. Blank text is a field that was left out, and `unfinished` names the
/// fields that the person may still be adding to. Throws if there is no verdict to give.
#[wasm_bindgen(js_name = checkForm, unchecked_return_type = "Answer")]
pub fn check_form(
    score: &str,
    tile: &str,
    board: &str,
    replay: Option<Vec<u8>>,
    unfinished: &Set,
) -> Result<JsValue, JsError> {
    let field = |name: &str, text| Field { text, is_unfinished: unfinished.has(&name.into()) };
    let form = Form {
        score: field("score", score),
        tile: field("tile", tile),
        board: field("board", board),
        replay: replay.as_deref(),
    };
    Ok(as_object(form.answer()?))
}

/// The `Answer` object that the page shows. Its `verdict` is `null` while that is held back, and
/// its `recording` lets the page have the saver show a legal replay.
fn as_object(Answer { finding, wait, score, board, recording }: Answer) -> JsValue {
    let range = |range: Option<[u32; 2]>| {
        // The ranges would otherwise come and go with each digit.
        let shown = range.filter(|_| finding.shows_ranges || wait.is_some());
        or_null(
            shown.map(|[least, most]| object(&[("least", least.into()), ("most", most.into())])),
        )
    };
    let cell = |rank| {
        let face = NIGHT.face(rank, &Classic);
        let [fill, ink] = [face.fill, face.ink].map(|colour| format!("#{colour:06x}").into());
        object(&[("value", face.value.into()), ("fill", fill), ("ink", ink)])
    };
    object(&[
        ("verdict", or_null(wait.is_none().then(|| finding.plausibility.name()))),
        ("reason", wait.unwrap_or(&finding.reason).into()),
        ("possible", range(Some(finding.possible))),
        ("played", range(finding.played)),
        ("score", or_null(score.map(|score| score as f64))),
        ("cells", array(board.iter().flat_map(|board| board.0).map(cell))),
        ("moves", or_null(recording.as_ref().map(Recording::moves))),
        ("recording", or_null(recording.map(|recording| Uint8Array::from(recording.records())))),
    ])
}

/// The size limit of a replay, in bytes.
#[wasm_bindgen(js_name = longestReplay)]
pub fn longest_replay() -> usize {
    MAX_BYTES
}
