//! This crate's tests, as one program so that they link once.

mod calibration;
mod endgames;
mod network;
mod neural;
mod search;
mod stretches;
mod threes;
