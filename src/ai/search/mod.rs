//! Expectimax that can stop anywhere and go on, with the same result however it is sliced.

mod auto;
mod cache;
mod depth;
mod jobs;
mod last_stand;
mod player;
mod playout;
mod thoughts;
mod turns;
mod walk;

pub use depth::{CERTAIN, Depth, Reach};
pub use jobs::{Search, Thinker};
pub use last_stand::prefer_later_losses;
pub use player::{Player, PlayerKind};
pub use playout::{Playout, signature};
pub use thoughts::{Branch, Thoughts};
pub use walk::Outcome;
