//! The thinker of an alternating network: searches that take turns in one game of 2048.

use tilesaver_game::{ClassicTree, Packed, Position, Tree};

use super::walk::JobResult;
use super::{Depth, Thinker, Thoughts};
use crate::eval::Margins;
use crate::eval::network::{block, is_tight};

const ROOMY: usize = 0;
const TIGHT: usize = 1;
const BLOCK: usize = 2;

/// Hands each position to one of its searches, by the kind of board. The root alone decides, so
/// values on two searches' scales are never compared.
pub struct Alternating {
    /// The search for roomy boards, the one for tight boards, and perhaps one for the block.
    thinkers: Vec<Box<dyn Thinker>>,
    /// The index of the search that has the current position.
    current: usize,
    is_advising: bool,
}

impl Alternating {
    pub fn new(
        roomy: Box<dyn Thinker>,
        tight: Box<dyn Thinker>,
        block: Option<Box<dyn Thinker>>,
    ) -> Alternating {
        let mut thinkers = vec![roomy, tight];
        thinkers.extend(block);
        Alternating { thinkers, current: ROOMY, is_advising: false }
    }

    /// Whether a board goes to the block's search. People play the snake, which that search would
    /// count against them, so it advises only those who have a block already.
    fn wants_block(&self, position: &Position) -> bool {
        let board = ClassicTree::shared().root(position, Packed::TOP_RANK);
        if self.is_advising { block::is_standing(board) } else { block::is_within_reach(board) }
    }
}

impl Thinker for Alternating {
    fn forget(&mut self) {
        self.thinkers.iter_mut().for_each(|thinker| thinker.forget());
    }

    fn set_advising(&mut self, is_advising: bool) {
        self.is_advising = is_advising;
    }

    fn begin(&mut self, position: &Position, depth: Depth) {
        self.current = match &position.board {
            _ if self.thinkers.len() > BLOCK && self.wants_block(position) => BLOCK,
            board if is_tight(board) => TIGHT,
            _ => ROOMY,
        };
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
