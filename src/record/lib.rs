//! Scores and replays that people claim, and whether they can be true.
#![deny(unsafe_code)]

mod bounds;
pub mod claim;
mod fours;
mod luck;
pub mod referee;
pub mod replay;
