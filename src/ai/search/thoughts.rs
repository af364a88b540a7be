//! What a search has found so far.

use tilesaver_game::Direction;

use crate::eval::{Value, mean};

/// The progress of the search of one legal root move, which has a job for each tile that can
/// follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Branch {
    pub jobs: u32,
    pub jobs_done: u32,
    /// The weighted sum of the finished jobs' values. `weight` is their total weight.
    sum: i64,
    weight: u32,
}

impl Branch {
    pub fn new(jobs: u32) -> Branch {
        Branch { jobs, ..Branch::default() }
    }

    /// Adds a finished job's value, with the weight of its tile.
    pub fn finish_job(&mut self, value: Value, weight: u32) {
        self.jobs_done += 1;
        self.sum += i64::from(value) * i64::from(weight);
        self.weight += weight;
    }

    /// Replaces the value of a finished branch.
    pub fn settle(&mut self, value: Value) {
        (self.sum, self.weight) = (value.into(), 1);
    }

    /// The weighted mean of the finished jobs, which in the end is the move's value. `None` until a
    /// job has finished.
    pub fn value(&self) -> Option<Value> {
        (self.weight > 0).then(|| mean(self.sum, self.weight))
    }

    pub fn is_done(&self) -> bool {
        self.jobs_done == self.jobs
    }
}

/// What a search has found so far about the four moves of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thoughts {
    /// The branch of each direction, or `None` where the direction is blocked.
    pub branches: [Option<Branch>; 4],
    /// The depth of the current pass.
    pub plies: u8,
    /// The slides tried in this search, legal or not.
    pub slides: u64,
    /// Whether the best move and its value come from the table of a solved endgame.
    pub is_solved: bool,
}

impl Thoughts {
    pub fn jobs(&self) -> u32 {
        self.branches.iter().flatten().map(|branch| branch.jobs).sum()
    }

    pub fn jobs_done(&self) -> u32 {
        self.branches.iter().flatten().map(|branch| branch.jobs_done).sum()
    }

    /// The direction that is being searched, or `None` once all are done.
    pub fn current(&self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| {
            self.branches[direction as usize].is_some_and(|branch| !branch.is_done())
        })
    }

    /// A direction's value so far, or `None` if it is blocked or has no finished job.
    pub fn value(&self, direction: Direction) -> Option<Value> {
        self.branches[direction as usize]?.value()
    }

    /// The best direction so far, and the first of equals. `None` while no direction has a value.
    pub fn best(&self) -> Option<Direction> {
        let best =
            Direction::ALL.into_iter().rev().max_by_key(|&direction| self.value(direction))?;
        self.value(best).map(|_| best)
    }
}
