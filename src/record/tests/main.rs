//! This crate's tests, as one program so that they link once.

mod claims;
mod replays;
mod unfinished;
