//! The expectimax search. It can pause anywhere and go on, with the same result however it is
//! sliced.
//!
//! A [`Player`] makes a [`Thinker`], which searches one position at a time and reports its
//! [`Thoughts`]. `jobs` runs the root of the search, and `walk` the tree below it.

mod alternating;
mod auto;
mod depth;
mod jobs;
mod later_losses;
mod player;
mod playout;
mod solved;
mod thoughts;
mod transpositions;
mod walk;

pub use depth::{CERTAIN, Depth, Reach};
pub use jobs::Thinker;
pub use later_losses::prefer_later_losses;
pub use player::{LearnedPlayer, Player, PlayerKind, heuristic_thinker};
pub use playout::{Playout, signature};
pub use thoughts::{Branch, Thoughts};
pub use walk::JobResult;
