//! The settings file of `tilesaver screen`, which has lines of `name = value`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use tilesaver_game::notation::excerpt;
use tilesaver_os::input::file_lines;
use tilesaver_os::note;

use crate::folders;
use crate::xscreensaver_form::offered;

const VERSION: &str = "1";
const MAX_BYTES: usize = 64_000;

pub fn path() -> Result<PathBuf> {
    Ok(folders::config()?.join("settings.txt"))
}

/// The names and values in the file. Each fault in the file gives a warning, and the lines that can
/// be read still count.
pub fn read() -> Vec<(String, String)> {
    let Some(path) = path().ok().filter(|path| path.exists()) else { return vec![] };
    let warn = |cause: String| note(format!("warning: {}: {cause}", path.display()));
    let read = || {
        ensure!(path.is_file(), "{} is not a plain file", path.display());
        file_lines(&path, MAX_BYTES)
    };
    let lines = read().inspect_err(|error| note(format!("warning: {error:#}; ignoring it")));
    let mut pairs = Vec::new();
    for (index, line) in lines.unwrap_or_default().iter().map(|line| line.trim()).enumerate() {
        match pair_of(line) {
            _ if line.is_empty() || line.starts_with(['#', ';']) => {}
            Some(("version", VERSION)) => {}
            Some(("version", other)) => {
                warn(format!("it is of version {}; reading it as {VERSION}", excerpt(other)))
            }
            Some((name, value)) => pairs.push((name.into(), value.into())),
            None => warn(format!("line {} is not `name = value`; ignoring it", index + 1)),
        }
    }
    pairs
}

/// Splits a line into a name and a value, and drops the value's quotes and any comment after it.
fn pair_of(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(['=', ':'])?;
    let value = value.trim();
    let quoted =
        ['"', '\''].into_iter().find_map(|mark| value.strip_prefix(mark)?.split_once(mark));
    // A colour starts with # too, so a comment after a value needs a space on both sides of its mark.
    let (value, _) = quoted.or(value.split_once(" # ")).unwrap_or((value, ""));
    let name = name.trim();
    Some((if name.eq_ignore_ascii_case("version") { "version" } else { name }, value.trim()))
}

/// The text of a new file: each offered setting with its help and its default, commented out.
pub fn template() -> String {
    let lines = offered().map(|setting| {
        let line = format!("# {} = {}", setting.name, setting.default);
        format!("\n# {}\n{}\n", setting.help(), line.trim_end())
    });
    let heading =
        "# The settings of tilesaver as a screensaver. To change one, take the # off its line.";
    format!("{heading}\nversion = {VERSION}\n{}", lines.collect::<String>())
}

/// Writes the template unless the file exists, and returns whether it did so.
pub fn create() -> Result<bool> {
    let path = path()?;
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    folders::write(&path, template().as_bytes()).map(|()| true)
}

/// Opens the file in the system's editor, after creating it if need be.
pub fn edit() -> Result<()> {
    create()?;
    let editor = match std::env::consts::OS {
        "windows" => "notepad.exe",
        "macos" => "open",
        _ => "xdg-open",
    };
    let path = path()?;
    let opened = Command::new(editor).arg(&path).status().is_ok_and(|status| status.success());
    ensure!(opened, "no editor could be started; the file is {}", path.display());
    Ok(())
}
