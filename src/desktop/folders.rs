//! The folders in which this user's files are kept, by each system's conventions.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tilesaver_os::{could_not_write, replace_file};

/// The folder of the settings file.
pub fn config() -> Result<PathBuf> {
    ours(dirs::config_dir())
}

/// The folder of the saved games and of `install`'s receipt.
pub fn state() -> Result<PathBuf> {
    ours(dirs::state_dir().or_else(dirs::data_local_dir))
}

/// The folder of the installed program.
pub fn data() -> Result<PathBuf> {
    ours(dirs::data_local_dir())
}

/// tilesaver's own folder within one of the user's.
fn ours(folder: Option<PathBuf>) -> Result<PathBuf> {
    Ok(folder.context("this user has no home folder")?.join("tilesaver"))
}

/// Writes a file whole or not at all, and makes its folder if that is missing.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| replace_file(path, bytes));
    written.with_context(|| could_not_write(path))
}
