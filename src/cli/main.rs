//! The `tilesaver` command: it reads the arguments, runs a subcommand and gives the exit code.

mod addition;
mod bench;
mod calibrate;
mod check;
mod hint;
#[cfg(feature = "screen")]
mod hosted;
mod networks;
mod options;
mod review;
#[cfg(feature = "screen")]
mod screen;
mod solve;
mod terminal;
mod train;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
#[cfg(feature = "screen")]
use tilesaver_desktop::{host, install};
use tilesaver_game::{Board, Rules};
use tilesaver_os::note;

/// An AI plays 2048 and shows its thinking. With no command, it does so in this terminal.
#[derive(Parser)]
#[command(
    name = "tilesaver",
    version,
    args_conflicts_with_subcommands = true,
    args_override_self = true
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    watch: watch::Watch,
}

#[derive(Subcommand)]
enum Command {
    /// Play the show in this terminal; ? lists the keys, and ESC exits
    Watch(Box<watch::Watch>),
    /// Play the show as a screensaver: on every monitor until input comes, or in a host's window
    #[cfg(feature = "screen")]
    Screen(Box<screen::Screen>),
    /// Make it this user's screensaver, and say what was changed
    #[cfg(feature = "screen")]
    Install {
        /// Add it to XScreenSaver's list, and leave the mode and the selection alone
        #[arg(long, hide = cfg!(windows))]
        add: bool,
        /// Only print how each Linux desktop starts it, and change nothing
        #[arg(long, conflicts_with = "add", hide = cfg!(windows))]
        recipes: bool,
    },
    /// Put back what `install` changed
    #[cfg(feature = "screen")]
    Uninstall,
    /// Weigh the four moves on a board
    Hint(hint::Hint),
    /// Play a batch of games and report how they went
    Bench(bench::Bench),
    /// Say whether a 2048 score or replay can be real; exits 1 if it is unlikely or impossible
    Check(check::Check),
    /// Go through a 2048 replay with the learned player, and list its worst mistakes
    Review(review::Review),
    /// Train a network for the learned player by self-play
    Train(train::Train),
    /// Solve an endgame of 2048 exactly, and add its table to a network
    Solve(solve::Solve),
    /// Fit the chance of 32768 to a network, and check it on other games
    Calibrate(calibrate::Calibrate),
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    #[cfg(feature = "screen")]
    let arguments = host::as_command(arguments);
    let words: Vec<_> = arguments.into_iter().map(normalised).collect();
    #[cfg(feature = "screen")]
    let (arguments, bad_flags) =
        hosted::parse::<Arguments>(&words).unwrap_or_else(|error| error.exit());
    #[cfg(not(feature = "screen"))]
    let arguments = Arguments::parse_from(words);
    let outcome = match arguments.command.unwrap_or(Command::Watch(arguments.watch.into())) {
        Command::Watch(watch) => watch.run(),
        #[cfg(feature = "screen")]
        Command::Screen(screen) => screen.run(bad_flags),
        #[cfg(feature = "screen")]
        Command::Install { recipes: true, .. } => install::print_recipes(),
        #[cfg(feature = "screen")]
        Command::Install { add, .. } => install::install(add),
        #[cfg(feature = "screen")]
        Command::Uninstall => install::uninstall(),
        Command::Hint(hint) => hint.run(),
        Command::Bench(bench) => bench.run(),
        Command::Check(check) => check.run(),
        Command::Review(review) => review.run(),
        Command::Train(train) => train.run(),
        Command::Solve(solve) => solve.run(),
        Command::Calibrate(calibrate) => calibrate.run(),
    };
    outcome.unwrap_or_else(|error| {
        note(format!("error: {error:#}"));
        // This is also clap's code for a bad command line. `check` uses 1 for a claim that is not
        // plausible.
        ExitCode::from(2)
    })
}

/// Prepares an argument for clap. A long flag's name is put in lower case. A board that starts with
/// `-` for an empty cell gets a space before it, so that clap does not take it for a flag.
fn normalised(argument: OsString) -> OsString {
    let Some(text) = argument.to_str().filter(|text| text.starts_with('-')) else {
        return argument;
    };
    let name_length = text.find('=').unwrap_or(text.len());
    let is_flag = text.trim_start_matches('-').starts_with(char::is_alphabetic);
    match text {
        "-" | "--" => argument,
        _ if !is_flag => format!(" {text}").into(),
        _ if text.starts_with("--") => {
            (text[..name_length].to_lowercase() + &text[name_length..]).into()
        }
        _ => argument,
    }
}

/// A board as four lines of text, with a dot for each empty cell.
fn board_lines(rules: &dyn Rules, board: &Board) -> String {
    let cell =
        |&value: &u32| if value == 0 { format!("{:>7}", ".") } else { format!("{value:>7}") };
    let values = rules.tile_values(board);
    values.chunks(4).map(|row| row.iter().map(cell).collect()).collect::<Vec<String>>().join("\n")
}
