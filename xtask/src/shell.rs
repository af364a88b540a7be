//! The checkout, and the shell that the tasks run in.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell};

/// The checkout. `cargo run` names it at run time, which stays right if the folder is moved.
pub fn root() -> PathBuf {
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).parent().expect("xtask is inside the checkout").into()
}

/// Build scripts watch the variables that describe a package, so passing on xtask's own would
/// rebuild their crates.
pub fn cargo(sh: &Shell) -> Cmd<'_> {
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let own =
        names.filter(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"));
    own.fold(sh.cmd("cargo"), Cmd::env_remove)
}

/// Runs cargo with arguments that are apart by spaces.
pub fn run_cargo(sh: &Shell, arguments: &str) -> Result<()> {
    eprintln!("$ cargo {arguments}");
    Ok(cargo(sh).args(arguments.split(' ')).run()?)
}

/// On Windows npm is a `.cmd` file, which only a search of the PATH finds.
pub fn npm() -> Result<PathBuf> {
    let advice = "this needs Node 20.19 or later, with npm; see https://nodejs.org";
    which::which("npm").map_err(|_| anyhow::anyhow!(advice))
}
