//! The settings table, for JavaScript.

use serde_json::{Value, json};
use tilesaver_show::settings::{Id, Kind, Setting, TABLE};

/// A picker always holds a colour, so one that may be left out or transparent is typed instead.
pub fn has_colour_picker(setting: &Setting) -> bool {
    matches!(setting.kind, Kind::Colour) && !setting.default.is_empty()
}

pub fn games() -> impl Iterator<Item = String> {
    Id::Game.setting().choices().into_iter().flatten()
}

/// The module `#built/settings.js`. `SPELLINGS` has the words of each toggle and each choice.
pub fn as_module() -> String {
    let spellings = |setting: &Setting| (setting.name, Value::from_iter(setting.spellings()));
    let worded =
        TABLE.iter().filter(|setting| matches!(setting.kind, Kind::Toggle | Kind::Choice(_)));
    let spellings = Value::from_iter(worded.map(spellings));
    format!("export const SETTINGS = {};\nexport const SPELLINGS = {spellings};\n", as_json())
}

/// For our own forms, and as dist/settings.json for those of gallery owners.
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
