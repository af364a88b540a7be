//! This crate's tests, as one program so that they link once.

mod burn_in;
#[cfg(unix)]
mod dotfile;
mod host;
mod raster;
mod settings_file;
