//! The thinker of an alternating network: two searches that take turns in one game of 2048.

use tilesaver_game::Position;

use super::walk::JobResult;
use super::{Depth, Thinker, Thoughts};
use crate::eval::Margins;
use crate::eval::network::is_tight;

/// Hands each position to one of two searches, by whether its board is tight. The root alone
/// decides, so values on the two searches' scales are never compared.
pub struct Alternating {
    /// The search for roomy boards, and then the one for tight boards.
    thinkers: [Box<dyn Thinker>; 2],
    /// The index of the search that has the current position.
    current: usize,
}

impl Alternating {
    pub fn new(roomy: Box<dyn Thinker>, tight: Box<dyn Thinker>) -> Alternating {
        Alternating { thinkers: [roomy, tight], current: 0 }
    }
}

impl Thinker for Alternating {
    fn forget(&mut self) {
        self.thinkers.iter_mut().for_each(|thinker| thinker.forget());
    }

    fn begin(&mut self, position: &Position, depth: Depth) {
        self.current = is_tight(&position.board).into();
        self.thinkers[self.current].begin(position, depth);
    }

    fn advance(&mut self, job_limit: u32, work: u64) -> u64 {
        self.thinkers[self.current].advance(job_limit, work)
    }

    fn thoughts(&self) -> &Thoughts {
        self.thinkers[self.current].thoughts()
    }

    fn job_results(&self) -> &[JobResult] {
        self.thinkers[self.current].job_results()
    }

    fn margins(&self) -> Margins {
        self.thinkers[self.current].margins()
    }
}
