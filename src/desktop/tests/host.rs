//! The command lines with which Windows starts a screensaver.

use proptest::prelude::*;
use test_support::cases;
use tilesaver_desktop::host::windows_switch;

fn flags(line: &str, runs_as_scr: bool) -> Option<String> {
    let words: Vec<_> = line.split(' ').map(String::from).collect();
    windows_switch(&words, runs_as_scr).map(|flags| flags.join(" "))
}

#[test]
fn the_plain_program_keeps_its_own_command_lines() {
    assert_eq!(flags("tilesaver", false), None);
    assert_eq!(flags("tilesaver check game.scr", false), None);
    assert_eq!(flags("tilesaver.scr screen --speed 8", true), None);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn the_switch_is_found_however_the_path_was_split(folder in "[a-z]{1,4}( [-a-z]{1,4}){0,3}") {
        let program = format!("c:\\users\\{folder}\\tilesaver.scr");
        for (switch, expected) in
            [(" /s", ""), (" -p 12", "--window-id 12"), (" /p:12", "--window-id 12"), (" /c:7", "--edit"), ("", "--edit")]
        {
            prop_assert_eq!(flags(&format!("{program}{switch}"), true), Some(expected.into()));
        }
    }
}
