//! Writing to standard output and standard error, which may have closed.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

/// Writes a line to standard error. Unlike `eprintln!`, it ignores a failure to write, since there
/// is nowhere left to report one.
pub fn note(text: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Writes a command's result to standard output. It is no error if the reader has gone, as `head`
/// does when it has seen enough.
pub fn print(text: impl std::fmt::Display) -> Result<ExitCode> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe && !is_hangup(&error) => {
            Err(error.into())
        }
        _ => Ok(ExitCode::SUCCESS),
    }
}

/// Whether an error means that the terminal has closed, which Unix reports as EIO.
pub fn is_hangup(error: &io::Error) -> bool {
    cfg!(unix) && error.raw_os_error() == Some(libc::EIO)
}
