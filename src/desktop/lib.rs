//! The native screensaver: its painter, its windows, its saved games, and installing it.

mod folders;
pub mod host;
pub mod install;
mod keeper;
pub mod notice;
pub mod raster;
pub mod settings_file;
mod settings_template;
mod slot;
pub mod snapshot;
pub mod window;
mod xscreensaver_form;

use tilesaver_show::Command;

/// What every native show is told. A screensaver has no input to wait for, so its picture wanders as
/// soon as it has opened in the middle and a host has faded it in.
const WANDER: Command = Command::WanderAfter(Some(5000.0));
