//! What www/check.html calls. It is built as a module of its own, so the saver does not carry it.
#![cfg(target_arch = "wasm32")]

use tilesaver_game::{Board, Classic};
use tilesaver_record::claim::{Evidence, Finding, judge, parse_score};
use tilesaver_record::referee::judge_replay;
use tilesaver_record::replay::{ADVICE, MAX_BYTES, Replay};
use tilesaver_show::theme::NIGHT;
pub use tilesaver_web_shared::read_board;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    pub verdict: String,
    pub reason: String,
    /// Each has the least and the most, or is empty when it is not to be shown.
    pub possible: Vec<u32>,
    pub played: Vec<u32>,
    /// As claimed, or else as the replay scores.
    pub score: Option<f64>,
    pub moves: Option<u32>,
    /// A legal replay, in the form that the saver watches. Otherwise empty.
    pub recording: Vec<u8>,
    /// Value, fill and ink of each cell. Empty when there is no board to show.
    pub cells: Vec<u32>,
}

impl Answer {
    fn new(finding: Finding, score: Option<u64>, board: Option<Board>) -> Answer {
        let faces = board.iter().flat_map(|board| board.0).map(|rank| NIGHT.face(rank, &Classic));
        let shown = |range: Option<[u32; 2]>| {
            range.filter(|_| finding.shows_ranges).map_or(Vec::new(), Vec::from)
        };
        Answer {
            verdict: finding.plausibility.name().into(),
            reason: finding.reason,
            possible: shown(Some(finding.possible)),
            played: shown(finding.played),
            score: score.map(|score| score as f64),
            moves: None,
            recording: Vec::new(),
            cells: faces.flat_map(|face| [face.value, face.fill, face.ink]).collect(),
        }
    }
}

/// Blank text is a field left out. Throws on bad input.
#[wasm_bindgen(js_name = checkClaim)]
pub fn check_claim(score: &str, tile: &str, board: &str) -> Result<Answer, JsError> {
    let (score, evidence) = (parse_score(score)?, Evidence::parse(given(tile), given(board))?);
    let board = if let Evidence::Board(board) = evidence { Some(board) } else { None };
    Ok(Answer::new(judge(score, evidence), Some(score), board))
}

#[wasm_bindgen(js_name = checkReplay)]
pub fn check_replay(file: &[u8], score: &str, tile: &str, board: &str) -> Result<Answer, JsError> {
    let claimed = given(score).map(parse_score).transpose()?;
    let evidence = Evidence::parse(given(tile), given(board))?;
    let unread = |error| JsError::new(&format!("{error}. {ADVICE}"));
    let replay = Replay::parse(file).map_err(unread)?;
    let (finding, ending) = judge_replay(&replay, claimed, evidence).map_err(unread)?;
    let recording = ending.and_then(|ending| replay.recording(ending.moves));
    let recording = recording.map_or(Vec::new(), |recording| recording.records().into());
    let score = ending.map(|ending| claimed.unwrap_or(ending.score.into()));
    let answer = Answer::new(finding, score, ending.map(|ending| ending.board));
    Ok(Answer { moves: ending.map(|ending| ending.moves), recording, ..answer })
}

#[wasm_bindgen(js_name = longestReplay)]
pub fn longest_replay() -> usize {
    MAX_BYTES
}

fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.trim().is_empty())
}
