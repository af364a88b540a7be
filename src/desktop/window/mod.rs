//! The show in native windows: its own, or one that a screensaver host lends it.

#[cfg(unix)]
pub mod in_x11_window;
mod monitor;
pub mod own_windows;
#[cfg(windows)]
mod preview;
mod wake;

pub use monitor::ShowSetup;
