//! `cargo xtask`: builds, opens, tests and packages tilesaver.

mod archive;
mod build;
mod bundle;
mod checks;
mod downloads;
mod hosts;
mod installs;
mod native;
mod package;
mod plot;
mod programs;
mod settings;
mod shell;
mod site;
mod source;
mod statistics;
mod tools;

use std::env;

use anyhow::{Result, bail};

const USAGE: &str = "usage: cargo xtask TASK

  open      build the saver and open it
  build     build only; www/index.html then works from file://
  check     formatting, lints and native tests; installs nothing
  test      install what the tests need and run every check
  statistics
            run the slow tests, which play thousands of games
  package   write dist/: the single files, the hosts' folders, the npm tarball and the site
  program   write dist/programs: the native program and its archive, for this system or a Rust target
  hosts     run it under XScreenSaver, xsecurelock, sway and Wine, and in windowed browsers;
            `linux`, `wine` or `browsers` picks
  installs  install the npm package and the crate outside the checkout, and run them
  animation film the README's animation, and take the hosts' preview
  plot      draw docs/strength.svg from the tables of docs/strength.md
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
    let sh = &xshell::Shell::new()?;
    match arguments {
        ["open"] => build::build(sh).map(|()| open()),
        ["build"] => build::build(sh),
        ["check"] => checks::run_quick(sh),
        ["test"] => checks::run_all(sh),
        ["statistics"] => statistics::run(sh),
        ["package"] => package::package(sh),
        ["program", target @ ..] if target.len() < 2 => {
            package::program(sh, target.first().copied())
        }
        ["hosts", names @ ..] => native::run_hosts(sh, names),
        ["installs"] => installs::check_all(sh),
        ["animation"] => checks::film_animation(sh),
        ["plot"] => plot::draw(sh),
        ["measure", names @ ..] => checks::measure(sh, names),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("there is no task `{}`\n\n{USAGE}", arguments.join(" ")),
    }
}

/// Opens the built page in a browser if there is one, and prints the page's path.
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
