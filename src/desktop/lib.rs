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
