//! What the engine reports to the page's scripts, as plain JavaScript objects.

use js_sys::Array;
use tilesaver_explain::{Candidate, Critique, Outcome, Review, Verdict};
use tilesaver_game::notation::board_code;
use tilesaver_game::{Game, Outlook};
use tilesaver_show::settings::{Problem, Value};
use tilesaver_show::{
    Caption, DriverKind, Event, LastMove, MomentKind, PanelRow, Phase, Scene, Settings, Show,
};
use tilesaver_web_shared::{array, object, or_null, tile_values};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = "
export interface PlayState {
  isPaused: boolean; looksPaused: boolean; isPerson: boolean; showsAdvice: boolean; caption: string | null;
  isOver: boolean; canUndo: boolean; hasReplay: boolean; hasPlayed: boolean;
}
export interface Problem { name: string; cause: string; remedy: string }
export interface ShowEvent { type: string; detail: object }
export interface Slide { direction: string; after: number[] }
export interface Critique {
  played: string; grade: string; slides: Slide[]; reason: string | null; isAboutRival: boolean;
  cells: number[]; newTile: { cell: number; value: number } | null;
}
";

/// The facts that the bar of buttons, the wake lock and a screen reader follow.
#[derive(PartialEq)]
pub struct PlayState {
    is_paused: bool,
    looks_paused: bool,
    is_person: bool,
    shows_advice: bool,
    caption: Option<Caption>,
    /// Whether the game on screen is over.
    is_over: bool,
    can_undo: bool,
    has_replay: bool,
    /// Whether a person has played in the game on screen.
    has_played: bool,
}

impl PlayState {
    pub fn of(show: &Show, scene: &Scene) -> PlayState {
        PlayState {
            is_paused: scene.is_paused,
            looks_paused: scene.looks_paused,
            is_person: scene.driver == DriverKind::Person,
            shows_advice: scene.shows_advice,
            caption: scene.caption.clone(),
            is_over: scene.session.game.is_over(),
            can_undo: show.can_undo(),
            has_replay: show.recording().is_some(),
            has_played: scene.session.is_touched,
        }
    }

    pub fn to_object(&self) -> JsValue {
        object(&[
            ("isPaused", self.is_paused.into()),
            ("looksPaused", self.looks_paused.into()),
            ("isPerson", self.is_person.into()),
            ("showsAdvice", self.shows_advice.into()),
            ("caption", or_null(self.caption.as_ref().map(Caption::text))),
            ("isOver", self.is_over.into()),
            ("canUndo", self.can_undo.into()),
            ("hasReplay", self.has_replay.into()),
            ("hasPlayed", self.has_played.into()),
        ])
    }
}

/// The element's `state`, without its warnings. www/tilesaver.d.ts describes it.
pub fn state(scene: &Scene) -> JsValue {
    let phase = match scene.phase {
        _ if scene.looks_paused => "paused",
        Phase::Thinking => "thinking",
        Phase::Sliding => "sliding",
        Phase::GameOver => "gameover",
    };
    let (game, tally) = (&scene.session.game, &scene.session.tally);
    let tally = object(&[
        ("games", tally.games.into()),
        ("wins", tally.wins.into()),
        ("bestTile", game.rules.tile_value(tally.best_rank).into()),
        ("bestScore", tally.best_score.into()),
    ]);
    // `scene.preview` would not do, because in a time-lapse that belongs to an earlier board.
    let outlook = game.position.outlook.filter(|_| scene.phase != Phase::GameOver);
    let preview = outlook.into_iter().flat_map(|outlook| outlook.preview());
    let next = ("next", array(preview.map(|rank| game.rules.tile_value(rank))));
    let mut fields = vec![("phase", phase.into())];
    fields.extend(game_fields(game));
    fields.extend(game.rules.has_outlook().then_some(next));
    fields.extend([
        ("directions", object(&scene.rows.map(|row| (row.direction.name(), direction(row))))),
        ("scene", scene.kind.name().into()),
        ("moment", or_null(scene.moment.map(MomentKind::name))),
        ("caption", or_null(scene.caption.as_ref().map(Caption::text))),
        ("paused", scene.is_paused.into()),
        ("driver", scene.driver.name().into()),
        ("lastMove", or_null(scene.last_move.map(last_move))),
        ("player", scene.player.name().into()),
        ("tally", tally),
        ("settings", settings(scene.settings)),
    ]);
    object(&fields)
}

/// The value of `state.lastMove`.
fn last_move(last: &LastMove) -> JsValue {
    let judgement = last.judgement();
    object(&[
        ("direction", last.direction.name().into()),
        ("verdict", or_null(judgement.map(|own| own.verdict.word()))),
        ("best", or_null(judgement.map(|own| own.analysis.best().direction().name()))),
    ])
}

/// A game's position, as the `board` and `next` settings write it.
pub fn position(game: &Game) -> JsValue {
    let tiles = |outlook: Outlook| outlook.preview().map(|rank| game.rules.tile_value(rank));
    let next =
        game.position.outlook.map(|own| array(tiles(own)).unchecked_into::<Array>().join(","));
    object(&[("board", board_code(game.board()).into()), ("next", or_null(next))])
}

/// One entry of `state.directions`.
fn direction(row: PanelRow) -> JsValue {
    object(&[
        ("status", row.status.name().into()),
        ("value", or_null(row.value)),
        ("verdict", or_null(row.verdict.map(Verdict::word))),
        ("risk", or_null(row.risk)),
    ])
}

/// Every setting by its name, with `null` for one that is unset.
pub fn settings(settings: &Settings) -> JsValue {
    let reported = |value: &Value| match *value {
        Value::Number(number) => number.into(),
        Value::Tile(tile, _) => tile.into(),
        _ => or_null(Some(value.text()).filter(|text| !text.is_empty())),
    };
    object(&settings.values().map(|(name, value)| (name, reported(value))).collect::<Vec<_>>())
}

/// A setting that could not be used as given, as a `Problem` object.
pub fn problem(Problem { name, cause, remedy }: &Problem) -> JsValue {
    object(&[("name", name.into()), ("cause", cause.into()), ("remedy", remedy.into())])
}

/// The type and the `detail` of the DOM event that the element fires.
pub fn event(event: &Event) -> JsValue {
    let (name, mut fields) = match event {
        Event::Move(direction, _) | Event::Undo(direction, _) => {
            ("move", vec![("direction", direction.name().into())])
        }
        Event::Win(_) => ("win", Vec::new()),
        Event::GameOver(_) => ("gameover", Vec::new()),
    };
    let (Event::Move(_, game) | Event::Undo(_, game) | Event::Win(game) | Event::GameOver(game)) =
        event;
    fields.extend(game_fields(game));
    fields.extend(matches!(event, Event::Undo(..)).then_some(("undone", JsValue::TRUE)));
    object(&[("type", name.into()), ("detail", object(&fields))])
}

/// A review's opinions after the first `known`, as one number for each field of each.
pub fn opinions(review: &Review, known: usize) -> JsValue {
    let numbers = Array::new();
    for opinion in review.opinions.get(known..).unwrap_or_default() {
        for number in [opinion.best_value, opinion.gap as i32, opinion.saves_corner.into()] {
            numbers.push(&number.into());
        }
    }
    numbers.into()
}

/// A recorded move. The slides are the legal ones, best first. The reason's cells and new tile are on
/// the board after the rival's slide if `isAboutRival`, and otherwise after the best one.
pub fn critique(critique: Critique) -> JsValue {
    let Critique { analysis, played, opinion, reason } = &critique;
    let slide = |candidate: &Candidate| {
        let after = tile_values(analysis.rules, &candidate.slide.after);
        object(&[("direction", candidate.direction().title().into()), ("after", after)])
    };
    let new_tile = reason.new_tile.map(|Outcome { spawn, .. }| {
        object(&[
            ("cell", spawn.cell.into()),
            ("value", analysis.rules.tile_value(spawn.rank).into()),
        ])
    });
    object(&[
        ("played", played.direction().title().into()),
        ("grade", opinion.grade().name().into()),
        ("slides", array(analysis.candidates.iter().map(slide))),
        ("reason", or_null(critique.sentence())),
        ("isAboutRival", reason.fact.is_about_rival().into()),
        ("cells", array(reason.cells.iter().copied())),
        ("newTile", or_null(new_tile)),
    ])
}

/// The fields that `state` and every event have in common.
fn game_fields(game: &Game) -> [(&'static str, JsValue); 3] {
    let board = tile_values(game.rules, game.board());
    [("board", board), ("score", game.score.into()), ("moves", game.moves.into())]
}
