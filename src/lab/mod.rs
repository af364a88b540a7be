//! Native only: batches of games and their statistics.

mod batch;
mod report;
pub mod train;

pub use batch::{Batch, Played};
pub use report::{Estimate, Report};
