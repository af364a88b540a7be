//! This crate's tests, as one program so that they link once.

mod neural;
mod report;
mod tuples;
