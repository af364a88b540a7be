//! This crate's tests, as one program so that they link once.

#[cfg(feature = "gpu")]
mod gpu;
mod neural;
mod report;
mod tuples;
