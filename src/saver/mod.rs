//! The show. It is handed the time and a clock, and describes what a painter should draw.

mod bars;
mod cadence;
mod driver;
pub mod picture;
mod save;
mod session;
pub mod settings;
mod show;
mod slicer;
mod tally;
mod tempo;
pub mod theme;
mod tiles;

pub use bars::{Bar, Status};
pub use cadence::Cadence;
pub use save::SaveError;
pub use session::Session;
pub use settings::Settings;
pub use show::{Event, Phase, Show};
pub use slicer::Clock;
pub use tally::{Summary, Tally};
pub use tiles::Tile;
