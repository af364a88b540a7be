//! Installing on Unix: XScreenSaver is set up, and the lines that other hosts need are printed.
//! XScreenSaver's configuration is the dotfile, `~/.xscreensaver`, and its form is the XML file
//! that describes our settings to it.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use tilesaver_os::input::whole_file;
use tilesaver_os::{link_target, print};

use super::dotfile::Dotfile;
use super::recipes::Desktop;
use super::{Receipt, remove, write_if_changed};
use crate::{folders, xscreensaver_form};

pub const PROGRAM_NAME: &str = "tilesaver";
const DOTFILE: &str = ".xscreensaver";
const MAX_BYTES: usize = 1_000_000;
/// A full disk cuts a write short at a multiple of this size.
const BLOCK_BYTES: usize = 1024;

/// The bytes to install for this program. On Unix they need no change.
pub fn as_screensaver(program: Vec<u8>) -> Result<Vec<u8>> {
    Ok(program)
}

/// The files that are written here, besides the program.
pub fn other_files(program: &Path) -> Result<Vec<PathBuf>> {
    Ok(vec![dotfile_path()?, form_path(program)])
}

/// Sets up XScreenSaver, if the user has it, to run `program`, and prints this desktop's recipe.
pub fn install(program: &Path, receipt: &mut Receipt, joins: bool) -> Result<()> {
    fs::set_permissions(program, fs::Permissions::from_mode(0o755))?;
    let (path, form, desktop) = (dotfile_path()?, form_path(program), Desktop::current());
    write_if_changed(&form, xscreensaver_form::xml().as_bytes())?;
    let suits_xscreensaver = matches!(desktop, None | Some(Desktop::X11));
    if path.exists() || which::which("xscreensaver").is_ok() {
        edit_dotfile(&path, &command(program)?, receipt, joins)?;
        let form = quoted(&form)?;
        print(match suits_xscreensaver {
            true => format!(
                "For a form in XScreenSaver's settings, run: sudo cp {form} /usr/share/xscreensaver/config/"
            ),
            false => {
                "That counts only where XScreenSaver runs. This desktop has another way.".into()
            }
        })?;
    } else if suits_xscreensaver || joins {
        print(
            "XScreenSaver is not installed, so nothing starts tilesaver yet. If you install it, run this again.",
        )?;
    }
    let word = quoted(program)?;
    let desktops = if desktop.is_some() { desktop.as_slice() } else { &Desktop::ALL };
    print(format!("\n{}\n", recipes(program, desktops)?))?;
    print(format!("To see it now:          {word} screen"))?;
    print(format!("To change its settings: {word} screen --edit"))?;
    if desktop.is_some() {
        print(format!("For other desktops:     {word} install --recipes"))?;
    }
    Ok(())
}

/// The recipes by which these desktops start `program`.
pub fn recipes(program: &Path, desktops: &[Desktop]) -> Result<String> {
    let recipes = desktops.iter().map(|desktop| desktop.recipe(text_of(program)?));
    Ok(recipes.collect::<Result<Vec<_>>>()?.join("\n\n"))
}

/// Makes `command` the only program that the dotfile at `path` runs, or with `joins` one of them.
fn edit_dotfile(path: &Path, command: &str, receipt: &mut Receipt, joins: bool) -> Result<()> {
    let now = read(path)?;
    let original = now.as_ref().and_then(|now| without_us(now, command, receipt));
    let old = match &now {
        Some(now) if !is_cut_short(now, command, receipt) => now.clone(),
        _ => original.clone().unwrap_or_default(),
    };
    let new = match joins {
        true => old.clone().joined_by(command),
        false if old.runs(command) => old.clone(),
        false => old.clone().with(command),
    };
    let name = path.display();
    if now.is_some_and(|now| now.0 == new.0) {
        print(format!("{name} already {} tilesaver.", if joins { "lists" } else { "runs" }))?;
    } else {
        receipt.record(DOTFILE, original.map(|file| file.0))?;
        write(path, &new)?;
        let choice = if joins { "" } else { ", and `mode` and `selected` choose it" };
        print(format!("Changed {name}: tilesaver is in `programs`{choice}."))?;
    }
    let how_to_join = "run `tilesaver uninstall`, and then `tilesaver install --add`";
    if !joins && old.rotates() {
        print(format!(
            "It replaces XScreenSaver's random rotation. To join that instead, {how_to_join}."
        ))?;
    } else if joins && new.runs(command) {
        print(format!(
            "It is the only saver that runs. To join a rotation that `install` replaced, {how_to_join}."
        ))?;
    } else if joins && !new.rotates() {
        print(
            "XScreenSaver's mode is not random, so it runs tilesaver only if you choose that in its settings.",
        )?;
    }
    Ok(())
}

/// Takes `program` out of the dotfile, and removes its form.
pub fn uninstall(program: &Path, receipt: &Receipt) -> Result<()> {
    remove(&form_path(program))?;
    let is_full = |error: &anyhow::Error| {
        let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
        matches!(kind, Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded))
    };
    match restore_dotfile(program, receipt) {
        // Removing the program makes room, unless it is the one that is running.
        Err(error)
            if is_full(&error) && program.canonicalize().ok() != std::env::current_exe().ok() =>
        {
            remove(program).and_then(|()| restore_dotfile(program, receipt))
        }
        outcome => outcome,
    }
}

fn restore_dotfile(program: &Path, receipt: &Receipt) -> Result<()> {
    let Some(now) = read(&dotfile_path()?)? else { return Ok(()) };
    let (path, command) = (dotfile_path()?, command(program)?);
    // If the dotfile is a link, it was one before the install, and only its target was made.
    let Some(original) = without_us(&now, &command, receipt) else {
        return remove(&link_target(&path));
    };
    if original.0 != now.0 {
        write(&path, &original)?;
        print(match receipt.before(DOTFILE) == Some(Some(&original.0)) {
            true => format!("Put {} back as it was.", path.display()),
            false => format!("Took tilesaver out of {}, and kept the rest.", path.display()),
        })?;
    }
    Ok(())
}

/// The dotfile as it would be with no install, or `None` if there would be none. One that has not
/// been edited since comes back exactly.
fn without_us(now: &Dotfile, command: &str, receipt: &Receipt) -> Option<Dotfile> {
    let before = receipt.before(DOTFILE).flatten().map(|text| Dotfile(text.into()));
    if our_texts(command, receipt).contains(&now.0) || is_cut_short(now, command, receipt) {
        return before;
    }
    Some(now.clone().without(command, &before.unwrap_or_default()))
}

/// Each text that installing, with and without `--add`, makes of the dotfile in the receipt.
fn our_texts(command: &str, receipt: &Receipt) -> Vec<String> {
    let Some(before) = receipt.before(DOTFILE) else { return vec![] };
    let before = Dotfile(before.unwrap_or_default().into());
    let joined = before.clone().joined_by(command);
    vec![before.with(command).0, joined.clone().with(command).0, joined.0]
}

/// Whether the dotfile is what remains of a write that failed. Earlier versions wrote it in place,
/// and the receipt then holds the only whole copy.
fn is_cut_short(now: &Dotfile, command: &str, receipt: &Receipt) -> bool {
    let before = receipt.before(DOTFILE).flatten().map(String::from);
    let mut texts = our_texts(command, receipt).into_iter().chain(before);
    now.0.chars().count().is_multiple_of(BLOCK_BYTES)
        && texts.any(|text| text != now.0 && text.starts_with(&now.0))
}

fn form_path(program: &Path) -> PathBuf {
    program.with_extension("xml")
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
    Ok(shlex::try_quote(text_of(path)?)?.into())
}

fn text_of(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("{} is not in UTF-8", path.display()))
}

/// Reads a file, if it exists, as one character for each byte, so that text in any encoding is
/// written back as it was.
fn read(path: &Path) -> Result<Option<Dotfile>> {
    ensure!(path.is_file() || !path.exists(), "{} is not a plain file", path.display());
    let bytes = path.exists().then(|| whole_file(path, MAX_BYTES)).transpose()?;
    Ok(bytes.map(|bytes| Dotfile(bytes.into_iter().map(char::from).collect())))
}

/// Writes a dotfile as one byte for each character, which reverses [`read`].
fn write(path: &Path, file: &Dotfile) -> Result<()> {
    folders::write(path, &file.0.chars().map(|character| character as u8).collect::<Vec<_>>())
}
