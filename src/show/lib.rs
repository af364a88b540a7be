//! The show: an AI that plays one game after another, and now and then stops to explain.
//!
//! A front end owns a [`Show`]. It tells the show how much time has passed, sends it [`Command`]s,
//! and draws the [`Scene`] that comes out. The show knows no platform and is handed its clock, so a
//! test can play an hour of it in a second.
//!
//! ```
//! use tilesaver_game::Seed;
//! use tilesaver_show::{Command, STOPPED_CLOCK, Settings, Show};
//!
//! let mut show = Show::new(Settings::default(), Seed(1));
//! show.apply(Command::OneMove { is_explained: false }, STOPPED_CLOCK);
//! show.advance(16.0, STOPPED_CLOCK);
//! assert_eq!(show.scene().game.moves, 1);
//! assert!(show.scene().is_paused);
//! ```
#![deny(unsafe_code)]

mod ai;
mod appearance;
mod bars;
mod cadence;
mod caption;
mod cascade;
mod command;
pub mod controls;
mod director;
mod driver;
mod effects;
mod hindsight;
mod live_session;
mod mode;
mod moments;
mod person;
pub mod picture;
mod playback;
mod recorded;
mod save;
mod scene;
mod session;
pub mod settings;
mod slicer;
mod tally;
mod tempo;
pub mod theme;
mod tiles;
pub mod timeline;
pub mod tree;
mod wall;
mod wander;

pub use appearance::Preferences;
pub use cadence::Cadence;
pub use caption::{Caption, Tone};
pub use command::Command;
pub use driver::DriverKind;
pub use live_session::Event;
pub use person::{Judgement, LastMove};
pub use playback::Show;
pub use save::SaveError;
pub use scene::{
    Aside, Flood, Focus, Heading, Leads, MomentKind, NewTile, PanelRow, Phase, Scene, SceneKind,
    Status,
};
pub use session::Session;
pub use settings::Settings;
pub use slicer::{Clock, STOPPED_CLOCK};
pub use tally::{Summary, Tally};
pub use tiles::Tile;
pub use timeline::Timeline;
pub use wall::Wall;
