//! Solving an endgame of 2048 exactly, and choosing the part of the solution that a table keeps.
//!
//! `solver` works out the chances, in an array that `index` lays out. `games` plays the endgame by
//! them, for `selection` to find the afterstates that matter, and to judge a player.

mod games;
mod index;
mod selection;
mod solver;

pub use games::{Judgement, judge_player, judge_table};
pub use selection::select;
pub use solver::Solver;
