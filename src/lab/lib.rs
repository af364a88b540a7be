//! The native tools for measuring and making players: batches of games with their statistics, the
//! training of networks, the solving of endgames, and the search on a GPU.
#![deny(unsafe_code)]

mod batch;
pub mod calibration;
#[cfg(feature = "gpu")]
pub mod gpu;
mod report;
pub mod solve;
pub mod train;

pub use batch::{Batch, OnGame, Played, Starts};
pub use report::{Estimate, Report};
