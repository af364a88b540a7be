//! The AI: evaluators that say how good a board is, and the expectimax search that uses them.
#![deny(unsafe_code)]

pub mod eval;
pub mod prefetch;
pub mod prospect;
pub mod search;
