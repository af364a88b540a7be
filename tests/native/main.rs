//! The tests that run the `tilesaver` command, as one program so that they link once.

mod additions;
mod bench;
mod check;
mod cli;
#[cfg(unix)]
mod files;
#[cfg(feature = "gpu")]
mod gpu;
mod hint;
mod inputs;
#[cfg(all(feature = "screen", target_os = "linux"))]
mod install;
mod network;
mod neural_training;
#[cfg(all(feature = "screen", target_os = "linux"))]
mod recipes;
mod review;
#[cfg(feature = "screen")]
mod screen;
#[cfg(unix)]
mod stopping;
mod threes;
mod training;
