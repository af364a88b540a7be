//! Writing to standard output and standard error, which may have closed.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

/// A line on stderr, if that is still open. `eprintln!` would panic.
pub fn note(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Prints a result. A reader that has seen enough, such as `head`, is no error.
pub fn print(text: impl std::fmt::Display) -> Result<ExitCode> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe && !is_hangup(&error) => {
            Err(error.into())
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// A terminal that has closed answers with EIO.
pub fn is_hangup(error: &io::Error) -> bool {
    cfg!(unix) && error.raw_os_error() == Some(libc::EIO)
}
