//! The arguments and variables with which screensaver hosts start a program.
//!
//! A host is the software that runs screensavers: Windows itself, XScreenSaver or xsecurelock.

use std::env;
use std::ffi::OsString;

use anyhow::{Result, anyhow};

/// The environment variable in which XScreenSaver and xsecurelock name the window to draw in.
const WINDOW_VARIABLE: &str = "XSCREENSAVER_WINDOW";

/// Rewrites a host's command line as one for `tilesaver screen`. Any other command line is returned
/// unchanged.
pub fn as_command(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let words: Vec<_> =
        arguments.iter().map(|word| word.to_string_lossy().to_lowercase()).collect();
    let runs_as_scr = env::current_exe().is_ok_and(|path| is_scr(&path.to_string_lossy()));
    if let Some(flags) = windows_switch(&words, runs_as_scr).filter(|_| cfg!(windows)) {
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
    for (argument, word) in arguments.iter_mut().zip(&words).skip(1) {
        if ["-root", "-window-id"].contains(&&**word) {
            *argument = format!("-{word}").into();
        }
    }
    let lacks_a_subcommand = words.get(1).is_none_or(|first| {
        first.starts_with('-') && !["-h", "--help", "-v", "--version"].contains(&&**first)
    });
    let names_a_window = arguments.iter().any(|word| word == "--root" || word == "--window-id");
    if !words.is_empty() && lacks_a_subcommand && (names_a_window || has_window_variable()) {
        arguments.insert(1, "screen".into());
    }
    arguments
}

/// Whether a command line from [`as_command`] asks for the show in a window of a host's.
pub fn is_hosted(arguments: &[OsString]) -> bool {
    let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
    let words: Vec<_> = words.iter().flat_map(|word| word.splitn(2, '=')).collect();
    let has_id =
        words.windows(2).any(|pair| pair[0] == "--window-id" && window_id(pair[1]).is_ok());
    arguments.get(1).is_some_and(|subcommand| subcommand == "screen")
        && !words.contains(&"--snapshot")
        && (has_id || words.contains(&"--root") || has_window_variable())
}

fn has_window_variable() -> bool {
    env::var_os(WINDOW_VARIABLE).is_some_and(|id| !id.is_empty())
}

fn is_scr(path: &str) -> bool {
    path.to_lowercase().ends_with(".scr")
}

/// The flags of `screen` that Windows' `/s` (show), `/p HWND` (preview) or `/c` (configure) stand
/// for. `words` is the whole command line in lower case. A `.scr` file that gets no switch is being
/// asked to configure.
pub fn windows_switch(words: &[String], runs_as_scr: bool) -> Option<Vec<String>> {
    // Windows may leave the program's path unquoted, and each space in that then starts a new word.
    let path_end = words.iter().position(|word| is_scr(word)).filter(|_| runs_as_scr);
    let words = words.get(path_end.unwrap_or(0) + 1..)?;
    let Some(first) = words.first() else { return runs_as_scr.then(|| vec!["--edit".into()]) };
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
