//! This crate's tests, as one program so that they link once.

#[cfg(unix)]
mod dotfile;
mod host;
mod raster;
mod settings_file;
