//! Where this user's files go, by the customs of the system.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tilesaver_os::could_not_write;

pub fn config() -> Result<PathBuf> {
    ours(dirs::config_dir())
}

pub fn state() -> Result<PathBuf> {
    ours(dirs::state_dir().or_else(dirs::data_local_dir))
}

pub fn data() -> Result<PathBuf> {
    ours(dirs::data_local_dir())
}

fn ours(folder: Option<PathBuf>) -> Result<PathBuf> {
    Ok(folder.context("this user has no home folder")?.join("tilesaver"))
}

/// Makes the file's folder too. It writes in place, which keeps a link and the permissions.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.with_context(|| could_not_write(path))
}
