//! The parts of the page's review that need no network, and so need not be in the saver's download.

use js_sys::Float32Array;
use tilesaver_explain::{self as explain, Grade, Mistake, Opinion};
use tilesaver_game::{Classic, Direction, Rank, Recording, Rules};
use tilesaver_show::theme::{BLACK, NIGHT, PAPER};
use tilesaver_web_shared::{array, object, or_null};
use wasm_bindgen::prelude::*;

/// The smallest tile that the graph marks the making of.
const FIRST_MILESTONE: Rank = 5;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface Mistake { move: number; grade: string; count: number; run: string | null }
export interface Summary {
  agreed: number; counts: { grade: string; text: string }[]; mistakes: Mistake[];
  serious: { move: number; grade: string }[];
  health: Float32Array; milestones: { move: number; tile: number }[];
}
";

/// Sums up the opinions that the engine has given so far, as three numbers for each move. The mistakes
/// are in the game's order, and `serious` has every mistake and blunder, listed or not.
/// `health` has an entry for the board before each of those moves, and one
/// for the last board once they are all the moves.
#[wasm_bindgen(js_name = summariseReview, unchecked_return_type = "Summary")]
pub fn summarise_review(records: Vec<u8>, numbers: &[i32]) -> Result<JsValue, JsError> {
    let recording = recording_of(records)?;
    let opinion = |&[best_value, gap, saves_corner]: &[i32; 3]| Opinion {
        best_value,
        gap: gap as u32,
        saves_corner: saves_corner != 0,
    };
    let opinions: Vec<_> = numbers.as_chunks().0.iter().map(opinion).collect();

    let (mut game, mut milestones) = (recording.game_after(0), Vec::new());
    while let Some(turn) = recording.play(&mut game) {
        let top = game.board().top_rank();
        if top > turn.slide.before.top_rank() && top >= FIRST_MILESTONE {
            let tile = Classic.tile_value(top);
            milestones.push(object(&[("move", game.moves.into()), ("tile", tile.into())]));
        }
    }
    let mut health: Vec<_> = opinions.iter().map(|opinion| opinion.health_before()).collect();
    if let Some(last) = opinions.last().filter(|_| opinions.len() == game.moves as usize) {
        health.push(if game.is_over() { 0.0 } else { last.health_after() });
    }

    let mut mistakes = explain::worst_mistakes(&opinions);
    mistakes.retain(Mistake::matters);
    mistakes.sort_by_key(|mistake| mistake.number);
    let serious = (1_u32..).zip(&opinions).filter(|(_, opinion)| opinion.grade() >= Grade::Mistake);
    let serious = serious.map(|(number, opinion)| {
        object(&[("move", number.into()), ("grade", opinion.grade().name().into())])
    });
    let counts = explain::grade_counts(&opinions)
        .map(|(grade, text)| object(&[("grade", grade.name().into()), ("text", text.into())]));
    Ok(object(&[
        ("agreed", explain::share_agreed(&opinions).into()),
        ("counts", array(counts)),
        ("mistakes", array(mistakes.iter().map(mistake))),
        ("serious", array(serious)),
        ("health", Float32Array::from(&health[..]).into()),
        ("milestones", array(milestones)),
    ]))
}

fn mistake(mistake: &Mistake) -> JsValue {
    object(&[
        ("move", mistake.number.into()),
        ("grade", mistake.opinion.grade().name().into()),
        ("count", mistake.run.len().into()),
        ("run", or_null(mistake.run_in_words())),
    ])
}

/// Why `best` beats `rival` as the move with this number, for when the engine has no reason.
#[wasm_bindgen(js_name = reasonFromRules)]
pub fn reason_from_rules(
    records: Vec<u8>,
    number: u32,
    best: &str,
    rival: &str,
) -> Result<String, JsError> {
    let game = recording_of(records)?.game_after(number.saturating_sub(1));
    let named = |name: &str| {
        Direction::named(&name.to_ascii_lowercase())
            .ok_or_else(|| JsError::new("no such direction"))
    };
    Ok(explain::reason_from_rules(game.board(), named(best)?, named(rival)?))
}

/// The colours of a tile of 2048 in the theme with this name. A value of 0 is an empty cell.
#[wasm_bindgen(js_name = tileColours, unchecked_return_type = "{ fill: string, ink: string }")]
pub fn tile_colours(value: u32, theme: &str) -> JsValue {
    let theme = match theme {
        "paper" => &PAPER,
        "black" => &BLACK,
        _ => &NIGHT,
    };
    let face = theme.face(value.max(1).ilog2() as Rank, &Classic);
    let [fill, ink] = [face.fill, face.ink].map(|colour| format!("#{colour:06x}").into());
    object(&[("fill", fill), ("ink", ink)])
}

fn recording_of(records: Vec<u8>) -> Result<Recording, JsError> {
    Recording::new(records).ok_or_else(|| JsError::new("that is not a legal game"))
}
