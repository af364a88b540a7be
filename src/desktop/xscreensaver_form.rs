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

/// The form, in XScreenSaver's XML format. Each field starts blank, which passes no flag and leaves
/// the choice to the settings file. Any value, the default included, goes over the file's.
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
<_description>An AI plays 2048 and shows its thinking.

An empty box, or "as in the file", leaves a setting to the file that `tilesaver screen --edit` opens.</_description>
</screensaver>
"#
    )
}

/// The XML for one setting: a menu or a text box. A number has no spin button, since that cannot
/// be blank.
#[cfg(unix)]
fn field(setting @ Setting { name, label, kind, default, .. }: &Setting) -> String {
    let Some(choices) = setting.choices() else {
        let range = match kind {
            Kind::Number { min, max, .. } => format!(" ({min}-{max})"),
            _ => String::new(),
        };
        let text_box = format!(r#"<string id="{name}" arg="--{name} %" _label="{label}{range}"/>"#);
        if !default.is_empty() {
            return text_box + "\n";
        }
        // An empty box passes no flag, so it takes a check box to pass the empty value.
        let unset = format!(r#"<boolean id="no-{name}" arg-set="--{name}=" _label="None"/>"#);
        return format!("<hgroup>{text_box}{unset}</hgroup>\n");
    };
    let option = |choice: &String| {
        let flag = format!(r#"arg-set="--{name} {choice}""#);
        format!("  <option id=\"{name}-{choice}\" _label=\"{label}: {choice}\" {flag}/>\n")
    };
    let blank = format!(r#"<option id="{name}-file" _label="{label}: as in the file"/>"#);
    let options: String = choices.iter().map(option).collect();
    format!("<select id=\"{name}\">\n  {blank}\n{options}</select>\n")
}
