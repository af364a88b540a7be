//! The show. It is handed the time and a clock, and describes what a painter should draw.
#![deny(unsafe_code)]

mod ai;
mod bars;
mod cadence;
mod caption;
mod director;
mod driver;
pub mod picture;
mod playback;
mod save;
mod session;
pub mod settings;
mod slicer;
mod tally;
mod tempo;
pub mod theme;
mod tiles;
pub mod timeline;
mod tour;

pub use bars::{Row, Status};
pub use cadence::Cadence;
pub use caption::{Caption, Tone};
pub use director::Moment;
pub use driver::Driver;
pub use playback::{Event, Phase, Preferences, Show};
pub use save::SaveError;
pub use session::Session;
pub use settings::Settings;
pub use slicer::Clock;
pub use tally::{Summary, Tally};
pub use tiles::Tile;
pub use timeline::Timeline;
pub use tour::{Mark, NewTile};
