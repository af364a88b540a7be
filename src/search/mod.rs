//! Expectimax that can stop anywhere and go on, with the same result however it is sliced.

mod cache;
mod depth;
mod jobs;
mod playout;
mod thoughts;
mod walk;

pub use depth::{CERTAIN, Depth, Reach};
pub use jobs::{Search, Thinker};
pub use playout::{Playout, signature};
pub use thoughts::{Branch, Thoughts};

use crate::eval::ClassicHeuristic;
use crate::game::ClassicTree;

pub fn heuristic_thinker() -> Box<dyn Thinker> {
    Box::new(Search::new(ClassicTree::shared(), ClassicHeuristic::shared()))
}
