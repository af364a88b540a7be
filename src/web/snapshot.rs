//! The show's state and events as plain JavaScript objects.

use js_sys::{Array, Object, Reflect};
use tilesaver_ai::explain::Verdict;
use tilesaver_game::{Direction, Game, Outlook};
use tilesaver_show::settings::Value;
use tilesaver_show::{Event, Moment, Phase, Show, Status};
use wasm_bindgen::JsValue;

pub fn state(show: &Show) -> JsValue {
    let phase = match show.phase() {
        _ if show.looks_paused() => "paused",
        Phase::Thinking => "thinking",
        Phase::Sliding => "sliding",
        Phase::GameOver => "gameover",
    };
    let (game, tally, thoughts) = (&show.session().game, &show.session().tally, show.thoughts());
    let directions = Direction::ALL.map(|direction| {
        let status = Status::of(direction, &thoughts, show.chosen()).name().into();
        let value = or_null(thoughts.value(direction));
        let verdict = or_null(show.verdict(direction).map(Verdict::word));
        let candidate = show.analysis().and_then(|analysis| analysis.candidate(direction));
        let risk = or_null(candidate.map(|candidate| candidate.risk));
        let fields = [("status", status), ("value", value), ("verdict", verdict), ("risk", risk)];
        (direction.name(), object(&fields))
    });
    let tally = object(&[
        ("games", tally.games.into()),
        ("wins", tally.wins.into()),
        ("bestTile", game.rules.tile_value(tally.best_rank).into()),
        ("bestScore", tally.best_score.into()),
    ]);
    let settings: Vec<_> =
        show.settings().values().map(|(name, value)| (name, setting(value))).collect();
    let tile = |rank| JsValue::from(game.rules.tile_value(rank));
    let outlook = game.position.outlook.filter(|_| show.phase() != Phase::GameOver);
    let next = outlook.into_iter().flat_map(Outlook::preview).map(tile).collect::<Array>();
    let next = game.rules.has_outlook().then(|| ("next", next.into()));
    let rest = [
        ("directions", object(&directions)),
        ("moment", or_null(show.moment().map(Moment::name))),
        ("caption", or_null(show.caption().map(|caption| caption.text()))),
        ("driver", show.driver().name().into()),
        ("player", show.player().name().into()),
        ("tally", tally),
        ("settings", object(&settings)),
    ];
    object(&[&[("phase", phase.into())], &game_fields(game)[..], next.as_slice(), &rest].concat())
}

/// The event's type and its `detail`.
pub fn event(event: &Event) -> (&'static str, JsValue) {
    match event {
        Event::Move(direction, game) | Event::Undo(direction, game) => {
            let mut fields =
                [&[("direction", direction.name().into())], &game_fields(game)[..]].concat();
            fields.extend(matches!(event, Event::Undo(..)).then_some(("undone", JsValue::TRUE)));
            ("move", object(&fields))
        }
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
        Value::Text(text) | Value::Colour(text, _) => text.into(),
    }
}

fn or_null(value: Option<impl Into<JsValue>>) -> JsValue {
    value.map_or(JsValue::NULL, Into::into)
}

fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        // A new object takes any field.
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}
