//! The form that XScreenSaver's settings show for tilesaver, made from the settings table.

#[cfg(unix)]
use tilesaver::saver::settings::Kind;
use tilesaver::saver::settings::{Id, Setting, TABLE};

/// Any input ends a screensaver, it must let the screen sleep, and it resumes unless told not to.
pub fn offered() -> impl Iterator<Item = &'static Setting> {
    let left_out = [Id::Exit, Id::Controls, Id::Paused, Id::Wake, Id::Resume];
    TABLE.iter().filter(move |setting| !left_out.contains(&setting.id))
}

/// A field at its default passes no flag, so that the settings file then counts.
#[cfg(unix)]
pub fn xml() -> String {
    let fields: Vec<String> = offered().map(field).collect();
    let (left, right) = fields.split_at(fields.len() / 2);
    let [left, right] = [left, right].map(<[String]>::concat);
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="tilesaver" _label="tilesaver">
<command arg="--root"/>
<hgroup>
<vgroup>
{left}</vgroup>
<vgroup>
{right}</vgroup>
</hgroup>
<_description>An AI plays 2048 and shows its thinking.</_description>
</screensaver>
"#
    )
}

#[cfg(unix)]
fn field(Setting { name, label, kind, default, .. }: &Setting) -> String {
    let owned = |words: &[&str]| words.iter().map(ToString::to_string).collect::<Vec<_>>();
    let choices = match *kind {
        Kind::Number { min, max, whole: true, words } => {
            (min as u32..=max as u32).map(|number| number.to_string()).chain(owned(words)).collect()
        }
        Kind::Choice(words) => owned(words),
        Kind::Toggle => owned(&["on", "off"]),
        Kind::Number { min, max, .. } => {
            let range = format!(r#"low="{min}" high="{max}" default="{default}""#);
            return format!(
                "<number id=\"{name}\" type=\"spinbutton\" arg=\"--{name} %\" _label=\"{label}\" {range}/>\n"
            );
        }
        Kind::Colour | Kind::Tile | Kind::Text => {
            return format!("<string id=\"{name}\" arg=\"--{name} %\" _label=\"{label}\"/>\n");
        }
    };
    let option = |choice: &String| {
        let flag = if choice == default {
            String::new()
        } else {
            format!(" arg-set=\"--{name} {choice}\"")
        };
        format!("  <option id=\"{name}-{choice}\" _label=\"{label}: {choice}\"{flag}/>\n")
    };
    format!("<select id=\"{name}\">\n{}</select>\n", choices.iter().map(option).collect::<String>())
}
