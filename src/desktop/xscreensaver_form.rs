//! The form that XScreenSaver's settings show for tilesaver, made from the settings table.

#[cfg(unix)]
use tilesaver_show::settings::Kind;
use tilesaver_show::settings::{Id, Setting, TABLE};

/// The settings that the form and the settings file offer. The others do not suit a screensaver,
/// which any input ends, which must let the screen sleep, and which resumes by default.
pub fn offered() -> impl Iterator<Item = &'static Setting> {
    let left_out = [Id::Exit, Id::Controls, Id::Paused, Id::Wake, Id::Resume];
    TABLE.iter().filter(move |setting| !left_out.contains(&setting.id))
}

/// The form, in XScreenSaver's XML format. A field at its default passes no flag, so that the
/// settings file then decides.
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

/// The XML for one setting: a menu, a spin button or a text box.
#[cfg(unix)]
fn field(setting @ Setting { name, label, kind, default, .. }: &Setting) -> String {
    let Some(choices) = setting.choices() else {
        let flag = format!(r#"arg="--{name} %" _label="{label}""#);
        return match kind {
            Kind::Number { min, max, .. } => {
                let range = format!(r#"low="{min}" high="{max}" default="{default}""#);
                format!("<number id=\"{name}\" type=\"spinbutton\" {flag} {range}/>\n")
            }
            _ => format!("<string id=\"{name}\" {flag}/>\n"),
        };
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
