//! The native tests, as one program so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod check;
mod cli;
#[cfg(feature = "gpu")]
mod gpu;
mod network;
mod notation;
mod picture;
mod plain;
mod plain_threes;
mod rules;
mod save;
mod search;
mod settings;
mod show;
mod support;
mod theme;
mod threes;
mod training;
