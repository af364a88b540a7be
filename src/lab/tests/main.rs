//! This crate's tests, as one program so that they link once.

mod block;
#[cfg(feature = "gpu")]
mod gpu;
mod neural;
mod report;
mod solve;
mod tuples;
