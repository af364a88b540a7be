//! The property files of Lively and Wallpaper Engine, made from the settings table.

use serde_json::{Map, Value, json};
use tilesaver_show::settings::{Id, Kind, Setting, TABLE};

use crate::settings::has_colour_picker;

/// The folders in dist/, one for each wallpaper host.
pub const FOLDERS: [&str; 3] = ["plash", "lively", "wallpaper-engine"];
/// The name of the picture that a host shows in its list of wallpapers.
pub const PREVIEW: &str = "preview.png";
const DESCRIPTION: &str = "An AI plays 2048 and shows its thinking.";

/// The settings that the hosts offer. `exit` and `wake` are left out, since a wallpaper gets no ESC
/// and must not keep the screen awake.
fn offered() -> impl Iterator<Item = &'static Setting> {
    TABLE.iter().filter(|setting| ![Id::Exit, Id::Wake].contains(&setting.id))
}

/// The name and the contents of each of Lively's files.
pub fn lively() -> Vec<(&'static str, Value)> {
    let property = |setting: &Setting| {
        let mut control = match (&setting.kind, setting.choices()) {
            (Kind::Toggle, _) => json!({ "type": "checkbox", "value": setting.default == "on" }),
            (_, Some(items)) => {
                json!({ "type": "dropdown", "value": items.iter().position(|item| item == setting.default), "items": items })
            }
            (Kind::Number { min, max, .. }, _) => slider(setting, *min, *max),
            _ if has_colour_picker(setting) => json!({ "type": "color", "value": setting.default }),
            _ => json!({ "type": "textbox", "value": setting.default }),
        };
        control["text"] = setting.label.into();
        (setting.name.to_owned(), control)
    };
    let info = json!({
        "AppVersion": "2.0.0.0",
        "Title": "tilesaver",
        "Desc": DESCRIPTION,
        "License": "MIT",
        "Thumbnail": PREVIEW,
        "Preview": PREVIEW,
        "Type": 1,
        "FileName": "index.html",
        "IsAbsolutePath": false,
        "Arguments": "--pause-event true",
    });
    vec![
        ("LivelyInfo.json", info),
        ("LivelyProperties.json", offered().map(property).collect::<Map<_, _>>().into()),
    ]
}

/// The name and the contents of Wallpaper Engine's one file.
pub fn wallpaper_engine() -> Vec<(&'static str, Value)> {
    let property = |(order, setting): (usize, &Setting)| {
        let mut control = match (&setting.kind, setting.choices()) {
            (Kind::Toggle, _) => json!({ "type": "bool", "value": setting.default == "on" }),
            (_, Some(items)) => {
                let options: Value =
                    items.iter().map(|item| json!({ "label": item, "value": item })).collect();
                json!({ "type": "combo", "value": setting.default, "options": options })
            }
            (Kind::Number { min, max, .. }, _) => slider(setting, *min, *max),
            _ if has_colour_picker(setting) => {
                json!({ "type": "color", "value": fractions(setting.default) })
            }
            _ => json!({ "type": "textinput", "value": setting.default }),
        };
        control["text"] = setting.label.into();
        control["order"] = order.into();
        (setting.name.to_owned(), control)
    };
    // The frame cap is the host's own setting.
    let properties: Map<_, _> =
        offered().filter(|setting| setting.id != Id::Fps).enumerate().map(property).collect();
    let project = json!({
        "title": "tilesaver",
        "description": DESCRIPTION,
        "type": "web",
        "file": "index.html",
        "preview": PREVIEW,
        "general": { "properties": properties },
    });
    vec![("project.json", project)]
}

/// The slider for a numeric setting, in a form that both hosts read.
fn slider(setting: &Setting, min: f64, max: f64) -> Value {
    let value = setting.default.parse::<u32>().ok();
    let mut slider = json!({ "type": "slider", "value": value, "min": min, "max": max, "step": 1 });
    if min.fract() != 0.0 {
        slider["step"] = 0.1.into();
        // Wallpaper Engine's sliders take only whole numbers unless they have these two fields.
        (slider["fraction"], slider["precision"]) = (true.into(), 2.into());
    }
    slider
}

/// Converts a colour to Wallpaper Engine's form, such as `#ff0000` to `1.0000 0.0000 0.0000`.
fn fractions(hex: &str) -> String {
    let colour =
        u32::from_str_radix(hex.trim_start_matches('#'), 16).expect("the default colour is hex");
    [16, 8, 0].map(|shift| format!("{:.4}", f64::from(colour >> shift & 255) / 255.0)).join(" ")
}
