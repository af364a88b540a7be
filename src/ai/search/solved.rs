//! The thinker that plays from the tables of solved endgames where they apply, and searches
//! elsewhere.
//!
//! A table has only the afterstates that good play visits, and none in which a big tile has moved.
//! So a shallow search, the check, looks at every move first. It values the moves that the table
//! lacks, and if one of those is clearly the best, the table is left aside for a full search.

use std::sync::Arc;

use tilesaver_game::{ClassicTree, Direction, Packed, Position, Tree};

use super::walk::JobResult;
use super::{Branch, Depth, Thinker, Thoughts};
use crate::eval::network::endgame::Table;
use crate::eval::network::{TIGHT_TOP_VALUE, is_tight};
use crate::eval::{Margins, Value};

/// How far the check must put a move that the table lacks ahead of the table's best, for the full
/// search to take over. It is wide, because the check errs far more often than the table: at 1/200,
/// the endgame of 256 is lost nearly four times as often.
const DOUBT: Value = TIGHT_TOP_VALUE / 10;

/// A search with tables in front of it.
pub struct Solved {
    search: Box<dyn Thinker>,
    tables: Arc<Vec<Table>>,
    /// The progress on a solved position. It is out of date unless `is_solved` is set in it.
    thoughts: Thoughts,
    /// The check's jobs, with each move's values shifted so that their mean is the move's value.
    /// They are handed out one by one, so that the show can pace them like any others.
    jobs: Vec<JobResult>,
    /// The work of the check, until a call of `advance` has reported it.
    unreported_work: u64,
}

impl Solved {
    pub fn new(search: Box<dyn Thinker>, tables: Arc<Vec<Table>>) -> Solved {
        Solved {
            search,
            tables,
            thoughts: Thoughts::default(),
            jobs: Vec::new(),
            unreported_work: 0,
        }
    }

    /// Prepares the thoughts and the jobs of a solved position. Returns `None` for any other.
    fn look_up(&mut self, position: &Position, depth: Depth) -> Option<()> {
        // Only on a tight board is the search sure to have values on the tables' scale.
        if self.tables.is_empty() || !is_tight(&position.board) {
            return None;
        }
        let board = ClassicTree::shared().root(position, Packed::TOP_RANK);
        let mut tables = self.tables.iter().map(|table| table.values(board));
        let exact = tables.find(|values| values.iter().any(Option::is_some))?;
        let best = (0..4).rev().max_by_key(|&direction| exact[direction])?;

        self.search.begin(position, if depth == Depth::Fixed(1) { depth } else { Depth::Fixed(2) });
        self.unreported_work = self.search.advance(u32::MAX, u64::MAX);
        let (check, mut jobs) = (*self.search.thoughts(), self.search.job_results());
        let (best_exact, best_checked) = (exact[best]?, check.value(Direction::ALL[best])?);

        self.jobs.clear();
        self.thoughts = Thoughts { branches: [None; 4], ..check };
        for (direction, branch) in check.branches.into_iter().enumerate() {
            let Some(branch) = branch else { continue };
            let checked = branch.value()?;
            let value = match exact[direction] {
                Some(value) => value,
                None if checked > best_checked + DOUBT => return None,
                // The move is as far behind the table's best, in proportion, as the check found it.
                None => {
                    let scaled = i64::from(best_exact) * i64::from(checked.min(best_checked - 1));
                    (scaled / i64::from(best_checked.max(1))).max(0) as Value
                }
            };
            let own_jobs = jobs.split_off(..branch.jobs as usize)?;
            let mut unshifted = Branch::new(branch.jobs);
            own_jobs.iter().for_each(|job| unshifted.finish_job(job.value, job.weight));
            let shift = value - unshifted.value()?;
            for job in own_jobs {
                self.jobs.push(JobResult { value: job.value + shift, ..*job });
            }
            self.thoughts.branches[direction] = Some(Branch::new(branch.jobs));
        }
        // Where the table sees no way on, the search may still find one by moving a big tile.
        (best_exact > 0).then_some(())
    }
}

impl Thinker for Solved {
    fn forget(&mut self) {
        self.search.forget();
    }

    fn set_advising(&mut self, is_advising: bool) {
        self.search.set_advising(is_advising);
    }

    fn begin(&mut self, position: &Position, depth: Depth) {
        self.unreported_work = 0;
        self.thoughts.is_solved = self.look_up(position, depth).is_some();
        if !self.thoughts.is_solved {
            self.search.begin(position, depth);
        }
    }

    fn advance(&mut self, job_limit: u32, work: u64) -> u64 {
        let check_work = std::mem::take(&mut self.unreported_work);
        if !self.thoughts.is_solved {
            return check_work + self.search.advance(job_limit, work);
        }
        for job in
            self.jobs.iter().take(job_limit as usize).skip(self.thoughts.jobs_done() as usize)
        {
            let mut branches = self.thoughts.branches.iter_mut().flatten();
            if let Some(branch) = branches.find(|branch| !branch.is_done()) {
                branch.finish_job(job.value, job.weight);
            }
        }
        check_work
    }

    fn thoughts(&self) -> &Thoughts {
        if self.thoughts.is_solved { &self.thoughts } else { self.search.thoughts() }
    }

    fn job_results(&self) -> &[JobResult] {
        match self.thoughts.is_solved {
            true => &self.jobs[..self.thoughts.jobs_done() as usize],
            false => self.search.job_results(),
        }
    }

    fn margins(&self) -> Margins {
        self.search.margins()
    }
}
