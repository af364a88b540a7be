//! The AI: evaluators that say how good a board is, the expectimax search that uses them, and the
//! explanation of a finished search.
#![deny(unsafe_code)]

pub mod eval;
pub mod explain;
pub mod prefetch;
pub mod search;
