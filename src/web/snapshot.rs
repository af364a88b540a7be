//! The show's state and events as plain JavaScript objects.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::JsValue;

use crate::game::{Direction, Game};
use crate::saver::settings::Value;
use crate::saver::{Event, Phase, Show, Status};

pub fn state(show: &Show, is_playing: bool) -> JsValue {
    let phase = match show.phase() {
        _ if !is_playing => "paused",
        Phase::Thinking => "thinking",
        Phase::Sliding => "sliding",
        Phase::GameOver => "gameover",
    };
    let (game, tally, thoughts) = (&show.session().game, &show.session().tally, show.thoughts());
    let directions = Direction::ALL.map(|direction| {
        let status = Status::of(direction, &thoughts, show.chosen()).name().into();
        let value = thoughts.value(direction).map_or(JsValue::NULL, JsValue::from);
        (direction.name(), object(&[("status", status), ("value", value)]))
    });
    let tally = object(&[
        ("games", tally.games.into()),
        ("wins", tally.wins.into()),
        ("bestTile", game.rules.tile_value(tally.best_rank).into()),
        ("bestScore", tally.best_score.into()),
    ]);
    let settings: Vec<_> =
        show.settings().values().map(|(name, value)| (name, setting(value))).collect();
    let next = || show.preview().iter().map(|face| JsValue::from(face.value)).collect::<Array>();
    let next = game.rules.has_outlook().then(|| ("next", next().into()));
    let rest =
        [("directions", object(&directions)), ("tally", tally), ("settings", object(&settings))];
    object(&[&[("phase", phase.into())], &game_fields(game)[..], next.as_slice(), &rest].concat())
}

/// The event's type and its `detail`.
pub fn event(event: &Event) -> (&'static str, JsValue) {
    match event {
        Event::Move(direction, game) => (
            "move",
            object(&[&[("direction", direction.name().into())], &game_fields(game)[..]].concat()),
        ),
        Event::Win(game) => ("win", object(&game_fields(game))),
        Event::GameOver(game) => ("gameover", object(&game_fields(game))),
    }
}

fn game_fields(game: &Game) -> [(&'static str, JsValue); 3] {
    let board: Array =
        game.rules.tile_values(game.board()).into_iter().map(JsValue::from).collect();
    [("board", board.into()), ("score", game.score.into()), ("moves", game.moves.into())]
}

fn setting(value: &Value) -> JsValue {
    match value {
        Value::Number(number) => (*number).into(),
        Value::Text(text) if text.is_empty() => JsValue::NULL,
        Value::Text(text) => text.into(),
    }
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &(*name).into(), value).expect("a new object takes any field");
    }
    object.into()
}
