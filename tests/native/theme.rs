//! Themes.

use tilesaver::saver::theme::NIGHT;

#[test]
fn the_style_sheet_has_the_colours_of_the_theme() {
    let sheet = include_str!("../../www/theme.css");
    let colours = [
        ("ground", NIGHT.ground),
        ("plate", NIGHT.plate),
        ("track", NIGHT.track),
        ("bright", NIGHT.bright),
        ("text", NIGHT.text),
        ("muted", NIGHT.muted),
    ];
    for (name, colour) in colours {
        assert!(sheet.contains(&format!("--{name}: #{colour:06x};")), "{name}");
    }
}
