//! `cargo xtask`: builds, opens, tests and packages tilesaver.

mod build;
mod bundle;
mod checks;
mod hosts;
mod installs;
mod package;
mod settings;
mod shell;
mod tools;

use std::env;

use anyhow::{Result, bail};

const USAGE: &str = "usage: cargo xtask TASK

  open      build the saver and open it
  build     build only; www/index.html then works from file://
  test      install what the tests need and run every check
  package   write dist/: the single files, the hosts' folders and the npm tarball
  installs  install the npm package and the crate outside the checkout, and run them
  animation film the README's animation, and take the hosts' preview
  measure   take the browser figures of docs/performance.md; names pick some of them";

fn main() -> std::process::ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let Err(error) = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) else {
        return std::process::ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    std::process::ExitCode::FAILURE
}

fn run(arguments: &[&str]) -> Result<()> {
    env::set_current_dir(shell::root())?;
    match arguments {
        ["open"] => build::build().map(|()| open()),
        ["build"] => build::build(),
        ["test"] => checks::run_all(),
        ["package"] => package::package(),
        ["installs"] => installs::check_all(),
        ["animation"] => checks::film_animation(),
        ["measure", names @ ..] => checks::measure(names),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("there is no task `{}`\n\n{USAGE}", arguments.join(" ")),
    }
}

fn open() {
    let page = shell::root().join("www").join("index.html");
    let has_display = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME", "BROWSER"]
            .iter()
            .any(|name| env::var_os(name).is_some_and(|value| !value.is_empty()));
    if !has_display || opener::open_browser(&page).is_err() {
        eprintln!("No browser could be opened here. Open this file in one:");
    }
    println!("{}", page.display());
}
