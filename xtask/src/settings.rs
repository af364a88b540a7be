//! Exports the settings table as JSON and as a JavaScript module.

use serde_json::{Value, json};
use tilesaver_show::settings::{Id, Kind, Setting, TABLE};

/// Whether forms show a colour picker for a setting. A picker always holds a colour, so a colour
/// that has no default, and may be left out, gets a text box instead.
pub fn has_colour_picker(setting: &Setting) -> bool {
    matches!(setting.kind, Kind::Colour) && !setting.default.is_empty()
}

/// The names of the games, as the `game` setting spells them.
pub fn games() -> impl Iterator<Item = String> {
    Id::Game.setting().choices().into_iter().flatten()
}

/// The text of the module `#built/settings.js`. Its `SETTINGS` is [`as_json`], and its `SPELLINGS`
/// has the words that each toggle and each choice accepts.
pub fn as_module() -> String {
    let spellings = |setting: &Setting| (setting.name, Value::from_iter(setting.spellings()));
    let worded =
        TABLE.iter().filter(|setting| matches!(setting.kind, Kind::Toggle | Kind::Choice(_)));
    let spellings = Value::from_iter(worded.map(spellings));
    format!("export const SETTINGS = {};\nexport const SPELLINGS = {spellings};\n", as_json())
}

/// A description of every setting. The pages build their forms from it, and it is published as
/// dist/settings.json for the owners of screensaver galleries.
pub fn as_json() -> Value {
    let describe = |setting: &Setting| {
        let range =
            if let Kind::Number { min, max, .. } = setting.kind { Some([min, max]) } else { None };
        json!({
            "name": setting.name,
            "label": setting.label,
            "default": setting.default,
            "options": setting.choices(),
            "range": range,
            "isColour": has_colour_picker(setting),
        })
    };
    TABLE.iter().map(describe).collect()
}
