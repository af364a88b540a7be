//! The score checker's wasm module, which www/check.html calls. It is a module of its own, so that
//! the saver's download does not carry it.
#![cfg(target_arch = "wasm32")]

use js_sys::Uint8Array;
use tilesaver_game::{Board, Classic, Recording};
use tilesaver_record::claim::{Evidence, Finding, judge, parse_score};
use tilesaver_record::referee::judge_replay;
use tilesaver_record::replay::{ADVICE, MAX_BYTES, Replay};
use tilesaver_show::theme::NIGHT;
pub use tilesaver_web_shared::read_board;
use tilesaver_web_shared::{array, object, or_null};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Range { least: number; most: number }
export interface Cell { value: number; fill: string; ink: string }
export interface Answer {
  verdict: string; reason: string; possible: Range | null; played: Range | null; score: number | null;
  cells: Cell[]; moves: number | null; recording: Uint8Array | null;
}
";

/// The `Answer` object that the page shows for a claim. `score` is the claimed score, or else the
/// replay's. `recording` is given for a legal replay, so that the page can have the saver show it.
fn answer(
    finding: Finding,
    score: Option<u64>,
    board: Option<Board>,
    recording: Option<Recording>,
) -> JsValue {
    let range = |range: Option<[u32; 2]>| {
        let shown = range.filter(|_| finding.shows_ranges);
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
        ("verdict", finding.plausibility.name().into()),
        ("reason", finding.reason.as_str().into()),
        ("possible", range(Some(finding.possible))),
        ("played", range(finding.played)),
        ("score", or_null(score.map(|score| score as f64))),
        ("cells", array(board.iter().flat_map(|board| board.0).map(cell))),
        ("moves", or_null(recording.as_ref().map(Recording::moves))),
        ("recording", or_null(recording.map(|recording| Uint8Array::from(recording.records())))),
    ])
}

/// Judges a claimed score. Blank text is a field that was left out. Throws on bad input.
#[wasm_bindgen(js_name = checkClaim, unchecked_return_type = "Answer")]
pub fn check_claim(score: &str, tile: &str, board: &str) -> Result<JsValue, JsError> {
    let (score, evidence) = (parse_score(score)?, Evidence::parse(given(tile), given(board))?);
    let board = if let Evidence::Board(board) = evidence { Some(board) } else { None };
    Ok(answer(judge(score, evidence), Some(score), board, None))
}

/// Judges a replay, and whatever is claimed about it. Throws on bad input.
#[wasm_bindgen(js_name = checkReplay, unchecked_return_type = "Answer")]
pub fn check_replay(file: &[u8], score: &str, tile: &str, board: &str) -> Result<JsValue, JsError> {
    let claimed = given(score).map(parse_score).transpose()?;
    let evidence = Evidence::parse(given(tile), given(board))?;
    let unread = |error| JsError::new(&format!("{error}. {ADVICE}"));
    let replay = Replay::parse(file).map_err(unread)?;
    let (finding, ending) = judge_replay(&replay, claimed, evidence).map_err(unread)?;
    let recording = ending.and_then(|ending| replay.recording(ending.moves));
    let score = ending.map(|ending| claimed.unwrap_or(ending.score.into()));
    Ok(answer(finding, score, ending.map(|ending| ending.board), recording))
}

/// The size limit of a replay, in bytes.
#[wasm_bindgen(js_name = longestReplay)]
pub fn longest_replay() -> usize {
    MAX_BYTES
}

/// The text of a field, or `None` if the field was left blank.
fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.trim().is_empty())
}
