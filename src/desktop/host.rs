//! The arguments and variables with which screensaver hosts start a program.
//!
//! A host is the software that runs screensavers: Windows itself, XScreenSaver or xsecurelock.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, anyhow};

/// The environment variable in which XScreenSaver and xsecurelock name the window to draw in.
const WINDOW_VARIABLE: &str = "XSCREENSAVER_WINDOW";

/// Rewrites a host's command line as one for `tilesaver screen`. Any other command line is returned
/// unchanged.
pub fn as_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let words: Vec<_> =
        arguments.iter().map(|word| word.to_string_lossy().to_lowercase()).collect();
    let Some((program, words)) = words.split_first() else { return arguments };
    let is_scr = Path::new(program).extension().is_some_and(|ending| ending == "scr");
    if let Some(flags) = windows_switch(words, is_scr).filter(|_| cfg!(windows)) {
        // The program has a console if it was only renamed, and not written by `install`.
        #[cfg(windows)]
        // SAFETY: nothing has been printed yet, and printing with no console is no error.
        unsafe {
            windows_sys::Win32::System::Console::FreeConsole()
        };
        arguments.truncate(1);
        arguments.extend(["screen".into()].into_iter().chain(flags).map(OsString::from));
        return arguments;
    }
    // xsecurelock and older XScreenSavers write these two flags with one dash.
    for (argument, word) in arguments.iter_mut().skip(1).zip(words) {
        if ["-root", "-window-id"].contains(&&**word) {
            *argument = format!("-{word}").into();
        }
    }
    let names_a_window = arguments.iter().any(|word| word == "--root" || word == "--window-id");
    let is_bare = words.is_empty() && env::var_os(WINDOW_VARIABLE).is_some_and(|id| !id.is_empty());
    if is_bare || names_a_window && words[0].starts_with('-') {
        arguments.insert(1, "screen".into());
    }
    arguments
}

/// The flags of `screen` that Windows' `/s` (show), `/p HWND` (preview) or `/c` (configure) stand
/// for. A `.scr` file that gets no switch is being asked to configure.
fn windows_switch(words: &[String], is_scr: bool) -> Option<Vec<String>> {
    let Some(first) = words.first() else { return is_scr.then(|| vec!["--edit".into()]) };
    let switch = first.strip_prefix(['/', '-'])?;
    let (letter, handle) =
        switch.split_once(':').unwrap_or((switch, words.get(1).map_or("", |word| word)));
    match letter {
        "s" => Some(vec![]),
        "p" => Some(vec!["--window-id".into(), handle.into()]),
        "c" => Some(vec!["--edit".into()]),
        _ => None,
    }
}

/// Parses a window's id, which XScreenSaver writes in hex and other hosts in decimal.
pub fn window_id(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase();
    let id = text.strip_prefix("0x").map_or(text.parse(), |digits| u64::from_str_radix(digits, 16));
    id.ok()
        .filter(|&id| id != 0)
        .ok_or("a window's id is a number above 0, such as 0x1a00004".into())
}

/// The window that the host names in `XSCREENSAVER_WINDOW`, if it names one.
pub fn window_from_environment() -> Result<Option<u64>> {
    let text = env::var(WINDOW_VARIABLE).ok().filter(|text| !text.is_empty());
    text.map(|text| window_id(&text).map_err(|cause| anyhow!("{WINDOW_VARIABLE}: {cause}")))
        .transpose()
}
