//! Finds the checkout, and starts cargo and npm for the tasks.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell};

/// The checkout's folder. The path that `cargo run` gives at run time is preferred to the compiled
/// one, because it stays right if the folder is moved.
pub fn root() -> PathBuf {
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).parent().expect("xtask is inside the checkout").into()
}

/// A cargo command without the variables that describe xtask's own package. Build scripts watch
/// those variables, so passing them on would cause needless rebuilds.
pub fn cargo(sh: &Shell) -> Cmd<'_> {
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let own =
        names.filter(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"));
    own.fold(sh.cmd("cargo"), Cmd::env_remove)
}

/// Prints and runs a cargo command, whose arguments are separated by spaces.
pub fn run_cargo(sh: &Shell, arguments: &str) -> Result<()> {
    eprintln!("$ cargo {arguments}");
    Ok(cargo(sh).args(arguments.split(' ')).run()?)
}

/// The path of npm. On Windows npm is a `.cmd` file, which only a search of the PATH finds.
pub fn npm() -> Result<PathBuf> {
    let advice = "this needs Node 20.19 or later, with npm; see https://nodejs.org";
    which::which("npm").map_err(|_| anyhow::anyhow!(advice))
}
