//! The show in native windows: its own, or one that a screensaver host lends it.
//!
//! `x11` speaks to an X server directly, because a screensaver there needs what no toolkit offers:
//! any depth, every kind of monitor, and input that another program has grabbed. `toolkit` uses
//! winit for Wayland, Windows and macOS. Both run a `WindowShow` in each window.

mod setup;
mod surface;
mod toolkit;
mod wake;
mod window_show;
#[cfg(unix)]
mod x11;

use anyhow::Result;
pub use setup::ShowSetup;

const NO_DISPLAY: &str = "could not open the display, which `--snapshot` does not need";

/// Where the show is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Windows of its own, one on each monitor, until input comes.
    Monitors,
    /// X11's root window.
    Root,
    /// The window that a host has named in the environment.
    Hosted(u64),
    /// A window that was named on the command line, as hosts do for their previews.
    Preview(u64),
}

/// Plays the show until it is dismissed, a signal comes, or its window or display has gone.
pub fn play(setup: &ShowSetup, target: Target) -> Result<()> {
    match target {
        #[cfg(unix)]
        Target::Monitors if is_x11_desktop() => x11::own_windows::play(setup),
        #[cfg(unix)]
        Target::Root | Target::Hosted(_) | Target::Preview(_) => x11::hosted::play(setup, target),
        #[cfg(not(unix))]
        Target::Hosted(parent) | Target::Preview(parent) => toolkit::play(setup, Some(parent)),
        _ => toolkit::play(setup, None),
    }
}

/// Whether the desktop is X11's. A Wayland desktop may offer X11 as well, but only Wayland's own
/// windows get its monitors and its input.
#[cfg(unix)]
fn is_x11_desktop() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "macos") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET")
}
