//! The native tests, as one program so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod bench;
mod check;
mod cli;
mod control;
mod explain;
#[cfg(feature = "gpu")]
mod gpu;
mod inputs;
#[cfg(all(feature = "screen", target_os = "linux"))]
mod install;
mod moments;
mod network;
mod neural;
mod neural_training;
mod notation;
mod panel;
mod picture;
mod plain;
mod plain_threes;
mod rules;
mod save;
#[cfg(feature = "screen")]
mod screen;
mod search;
mod settings;
mod show;
#[cfg(unix)]
mod stopping;
mod stretches;
mod support;
mod theme;
mod threes;
mod training;
