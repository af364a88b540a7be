//! Being asked to stop, by a signal or by a reader that has gone away.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::TERM_SIGNALS;

/// A flag that asks a long command to finish its work and exit.
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Installs the signal handlers. From now on SIGINT, SIGTERM, SIGQUIT and SIGHUP only set the
    /// flag, however often they come.
    pub fn on_signals() -> io::Result<Stop> {
        let flag = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, flag.clone())?;
        }
        // A command under `nohup` is meant to outlive its terminal.
        #[cfg(unix)]
        if !ignores_hangups() {
            signal_hook::flag::register(signal_hook::consts::SIGHUP, flag.clone())?;
        }
        Ok(Stop(flag))
    }

    pub fn is_asked(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Writes a line to standard error, and sets the flag if the write fails, as it does when the
    /// reader has gone.
    pub fn say(&self, line: impl Display) {
        if writeln!(io::stderr(), "{line}").is_err() {
            self.0.store(true, Ordering::Relaxed);
        }
    }
}

/// Whether the process was started with SIGHUP ignored, as `nohup` starts it.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
