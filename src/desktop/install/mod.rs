//! `tilesaver install` and `uninstall`: the steps that every system shares. The rest is in
//! `unix.rs` and `windows.rs`.
//!
//! Either command may be killed at any point. Each file is replaced whole, and the receipt is
//! written before the change that it undoes and removed after it, so running either again is safe.

#[cfg(unix)]
pub mod dotfile;
mod receipt;
#[cfg(unix)]
mod recipes;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use receipt::Receipt;
use tilesaver_os::{draft_of, print};
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

use crate::{folders, settings_file, settings_template};

/// Makes this program the user's screensaver, and prints each change. With `joins`, it becomes one
/// of XScreenSaver's programs instead of the only one.
pub fn install(joins: bool) -> Result<ExitCode> {
    ensure!(
        !cfg!(target_os = "macos"),
        "macOS takes no program as a screensaver; use tilesaver.html with WebViewScreenSaver"
    );
    ensure!(cfg!(unix) || !joins, "--add is for XScreenSaver; Windows has no rotation to join");
    let (program, mut receipt) = (program_path()?, Receipt::load()?);
    remove_drafts(&program)?;
    let own = std::env::current_exe().and_then(fs::read).context("could not read this program")?;
    // The screensaver is a copy, so that the download can be moved or thrown away.
    write_if_changed(&program, &system::as_screensaver(own)?)?;
    let settings = settings_file::path()?;
    match settings_file::create()? {
        true => print(format!("Wrote {}, for your settings.", settings.display()))?,
        false => print(format!("Kept your settings in {}.", settings.display()))?,
    };
    system::install(&program, &mut receipt, joins)?;
    Ok(ExitCode::SUCCESS)
}

/// Prints how to start the screensaver on each Linux desktop, and changes nothing.
pub fn print_recipes() -> Result<ExitCode> {
    #[cfg(unix)]
    return print(unix::recipes(&program_path()?, &recipes::Desktop::ALL)?);
    #[cfg(windows)]
    anyhow::bail!("--recipes is for Linux desktops; on Windows, `install` does it all")
}

/// Undoes [`install`], and prints each change. Edited settings and saved games are kept.
pub fn uninstall() -> Result<ExitCode> {
    let (program, receipt, settings) = (program_path()?, Receipt::load()?, settings_file::path()?);
    remove_drafts(&program)?;
    let is_installed = program.exists() || receipt.exists();
    if is_installed {
        system::uninstall(&program, &receipt)?;
        let is_unedited =
            fs::read(&settings).is_ok_and(|file| settings_template::is_unedited(&file));
        if is_unedited && !settings.is_symlink() {
            remove(&settings)?;
        }
        receipt.remove()?;
        remove(&program)?;
    } else {
        print("tilesaver is not installed for this user.")?;
    }
    let mut folders = vec![folders::config()?, folders::data()?, folders::state()?];
    folders.dedup();
    for folder in folders {
        // Only an empty folder can be removed this way.
        if fs::remove_dir(&folder).is_err() && folder.exists() && is_installed {
            print(format!("Kept {}, which holds your settings or saved games.", folder.display()))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Removes the drafts that a killed `install` or `uninstall` may have left.
fn remove_drafts(program: &Path) -> Result<()> {
    let shared = [program.into(), settings_file::path()?, Receipt::path()?];
    for path in shared.into_iter().chain(system::other_files(program)?) {
        // There is seldom a draft, and one that stays does no harm.
        let _ = fs::remove_file(draft_of(&path));
    }
    Ok(())
}

fn program_path() -> Result<PathBuf> {
    Ok(folders::data()?.join(system::PROGRAM_NAME))
}

/// Writes a file and says so, unless the file is up to date.
fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    folders::write(path, bytes)?;
    print(format!("Wrote {}.", path.display())).map(drop)
}

/// Removes a file and says so, if the file exists.
fn remove(path: &Path) -> Result<()> {
    if path.exists() {
        fs::remove_file(path).with_context(|| format!("could not remove {}", path.display()))?;
        print(format!("Removed {}.", path.display()))?;
    }
    Ok(())
}
