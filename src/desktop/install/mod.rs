//! `tilesaver install` and `uninstall`: the steps that every system shares. The rest is in
//! `unix.rs` and `windows.rs`.

#[cfg(unix)]
pub mod dotfile;
mod receipt;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use receipt::Receipt;
use tilesaver_os::could_not_write;
use tilesaver_os::print;
use tilesaver_os::replace_file;
#[cfg(unix)]
use unix as system;
#[cfg(windows)]
use windows as system;

use super::folders;
use crate::settings_file;

/// Makes this program the user's screensaver, and prints each change.
pub fn install() -> Result<ExitCode> {
    ensure!(
        !cfg!(target_os = "macos"),
        "macOS takes no program as a screensaver; use tilesaver.html with WebViewScreenSaver"
    );
    let (program, mut receipt) = (program_path()?, Receipt::load()?);
    let own = std::env::current_exe().and_then(fs::read).context("could not read this program")?;
    // The screensaver is a copy, so that the download can be moved or thrown away.
    write_if_changed(&program, &system::as_screensaver(own)?)?;
    let settings = settings_file::path()?;
    match settings_file::create()? {
        true => print(format!("Wrote {}, for your settings.", settings.display()))?,
        false => print(format!("Kept your settings in {}.", settings.display()))?,
    };
    system::install(&program, &mut receipt)?;
    Ok(ExitCode::SUCCESS)
}

/// Undoes [`install`], and prints each change. Edited settings and saved games are kept.
pub fn uninstall() -> Result<ExitCode> {
    let (program, receipt, settings) = (program_path()?, Receipt::load()?, settings_file::path()?);
    if !program.exists() && !receipt.exists() {
        return print("tilesaver is not installed for this user.");
    }
    system::uninstall(&program, &receipt)?;
    receipt.remove()?;
    remove(&program)?;
    if fs::read(&settings).is_ok_and(|text| text == settings_file::template().as_bytes()) {
        remove(&settings)?;
    }
    for folder in [folders::data()?, folders::config()?, folders::state()?] {
        // Only an empty folder can be removed this way.
        if fs::remove_dir(&folder).is_err() && folder.exists() {
            print(format!("Kept {}, which holds your settings or saved games.", folder.display()))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn program_path() -> Result<PathBuf> {
    Ok(folders::data()?.join(system::PROGRAM_NAME))
}

/// Writes a file in the data folder and says so, unless the file is up to date. The file is
/// replaced by a new one, since a program that is running cannot be written to.
fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let written = fs::create_dir_all(folders::data()?).and_then(|()| replace_file(path, bytes));
    written.with_context(|| could_not_write(path))?;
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
