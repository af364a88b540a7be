//! What every native front end needs from the operating system: files, the console, signals, the
//! local time and random seeds.

mod console;
mod files;
pub mod input;
mod local_time;
mod stop;

pub use console::{is_hangup, note, print};
pub use files::{could_not_write, create_file, draft_of, link_target, replace_file};
pub use local_time::LocalTime;
pub use stop::Stop;
use tilesaver_game::Seed;

/// A seed from the system's source of random numbers.
pub fn random_seed() -> Result<Seed, getrandom::Error> {
    getrandom::u64().map(Seed)
}
