//! Installing on Unix: XScreenSaver is set up, and the lines that other hosts need are printed.
//! XScreenSaver's configuration is the dotfile, `~/.xscreensaver`, and its form is the XML file
//! that describes our settings to it.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tilesaver_os::input::whole_file;
use tilesaver_os::print;

use super::dotfile::Dotfile;
use super::{Receipt, remove, write_if_changed};
use crate::{folders, xscreensaver_form};

pub const PROGRAM_NAME: &str = "tilesaver";
const DOTFILE: &str = ".xscreensaver";
const MAX_BYTES: usize = 1_000_000;

/// The bytes to install for this program. On Unix they need no change.
pub fn as_screensaver(program: Vec<u8>) -> Result<Vec<u8>> {
    Ok(program)
}

/// Sets up XScreenSaver, if the user has it, to run `program`, and prints advice for other hosts.
pub fn install(program: &Path, receipt: &mut Receipt) -> Result<()> {
    fs::set_permissions(program, fs::Permissions::from_mode(0o755))?;
    let (path, form) = (dotfile_path()?, program.with_extension("xml"));
    write_if_changed(&form, xscreensaver_form::xml().as_bytes())?;
    if path.exists() || which::which("xscreensaver").is_ok() {
        select(&path, &command(program)?, receipt)?;
        let form = quoted(&form)?;
        print(format!(
            "For a form in its settings, run: sudo cp {form} /usr/share/xscreensaver/config/"
        ))?;
    } else {
        print("XScreenSaver is not installed. If you install it, run this again.")?;
    }
    let word = quoted(program)?;
    // The pattern matches the whole command line, so that a `tilesaver train` is not stopped too.
    let stop = format!("pkill -xf {}", shlex::try_quote(&format!("{} screen", program.display()))?);
    let (start_word, stop_word) = (format!("{word} screen &"), shlex::try_quote(&stop)?);
    let start_word = shlex::try_quote(&start_word)?;
    print(format!(
        "
For sway, add to ~/.config/sway/config:
    exec swayidle timeout 300 {start_word} resume {stop_word}

For Hyprland, add to ~/.config/hypr/hypridle.conf:
    listener {{
        timeout = 300
        on-timeout = {word} screen
        on-resume = {stop}
    }}

For xsecurelock, lock with:
    XSECURELOCK_SAVER={word} xsecurelock

To see it now, run: {word} screen"
    ))
    .map(drop)
}

/// Makes `command` the only program that the dotfile at `path` runs.
fn select(path: &Path, command: &str, receipt: &mut Receipt) -> Result<()> {
    let old = read(path)?;
    let file = Dotfile(old.clone().unwrap_or_default());
    if file.runs(command) {
        return print(format!("{} already runs tilesaver.", path.display())).map(drop);
    }
    // An earlier `install` may have left its entry in the file, and `uninstall` must not put that
    // entry back.
    let earlier = Dotfile(receipt.before(DOTFILE).flatten().unwrap_or_default().into());
    receipt.record(DOTFILE, old.map(|text| Dotfile(text).without(command, &earlier).0))?;
    write(path, &file.with(command))?;
    print(format!(
        "Changed {}: tilesaver is in `programs`, and `mode` and `selected` choose it.",
        path.display()
    ))
    .map(drop)
}

/// Takes `program` out of the dotfile, and removes its form. A dotfile that has not been edited
/// since the install is restored exactly.
pub fn uninstall(program: &Path, receipt: &Receipt) -> Result<()> {
    let (path, command) = (dotfile_path()?, command(program)?);
    if let Some(now) = read(&path)?.filter(|now| now.contains(&command)) {
        let before = receipt.before(DOTFILE);
        let earlier = || Dotfile(before.flatten().unwrap_or_default().into());
        if before.is_none() || earlier().with(&command).0 != now {
            write(&path, &Dotfile(now).without(&command, &earlier()))?;
            print(format!(
                "Took tilesaver out of {}, and kept your later changes.",
                path.display()
            ))?;
        } else if before == Some(None) {
            remove(&path)?;
        } else {
            write(&path, &earlier())?;
            print(format!("Put {} back as it was.", path.display()))?;
        }
    }
    remove(&program.with_extension("xml"))
}

fn dotfile_path() -> Result<PathBuf> {
    Ok(dirs::home_dir().context("this user has no home folder")?.join(DOTFILE))
}

/// The text by which the dotfile names the program, with a character for each byte as in [`read`].
/// A quoted path gets `env` before it, because XScreenSaver takes a leading quote for a title.
fn command(program: &Path) -> Result<String> {
    let word = quoted(program)?;
    ensure!(!word.contains(['\\', '\n']), "XScreenSaver cannot run a program at {word}");
    let command = if word.contains(['\'', '"']) { format!("env {word}") } else { word };
    Ok(command.bytes().map(char::from).collect())
}

/// The path as one word of a shell command.
fn quoted(path: &Path) -> Result<String> {
    let text = path.to_str().with_context(|| format!("{} is not in UTF-8", path.display()))?;
    Ok(shlex::try_quote(text)?.into())
}

/// Reads a file, if it exists, as one character for each byte, so that text in any encoding is
/// written back as it was.
fn read(path: &Path) -> Result<Option<String>> {
    let bytes = path.exists().then(|| whole_file(path, MAX_BYTES)).transpose()?;
    Ok(bytes.map(|bytes| bytes.into_iter().map(char::from).collect()))
}

/// Writes a dotfile as one byte for each character, which reverses [`read`].
fn write(path: &Path, file: &Dotfile) -> Result<()> {
    folders::write(path, &file.0.chars().map(|character| character as u8).collect::<Vec<_>>())
}
