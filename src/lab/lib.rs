//! Native only: batches of games and their statistics.
#![deny(unsafe_code)]

mod batch;
#[cfg(feature = "gpu")]
pub mod gpu;
mod report;
pub mod train;

pub use batch::{Batch, OnGame, Played, Starts};
pub use report::{Estimate, Report};
