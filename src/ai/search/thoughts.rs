//! What a search has found so far.

use tilesaver_game::Direction;

use crate::eval::{Value, mean};

/// One legal root move. It has a job for each tile that can follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Branch {
    pub jobs: u32,
    pub jobs_done: u32,
    sum: i64,
    weight: u32,
}

impl Branch {
    pub fn new(jobs: u32) -> Branch {
        Branch { jobs, ..Branch::default() }
    }

    pub fn finish_job(&mut self, value: Value, weight: u32) {
        self.jobs_done += 1;
        self.sum += i64::from(value) * i64::from(weight);
        self.weight += weight;
    }

    /// Replaces the average of a finished branch.
    pub fn settle(&mut self, value: Value) {
        (self.sum, self.weight) = (value.into(), 1);
    }

    /// The running average of the finished jobs, and in the end the move's value.
    pub fn value(&self) -> Option<Value> {
        (self.weight > 0).then(|| mean(self.sum, self.weight))
    }

    pub fn is_done(&self) -> bool {
        self.jobs_done == self.jobs
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Thoughts {
    /// `None` for a blocked direction.
    pub branches: [Option<Branch>; 4],
    pub plies: u8,
    /// Slides tried for this move, legal or not.
    pub slides: u64,
}

impl Thoughts {
    pub fn jobs(&self) -> u32 {
        self.branches.iter().flatten().map(|branch| branch.jobs).sum()
    }

    pub fn jobs_done(&self) -> u32 {
        self.branches.iter().flatten().map(|branch| branch.jobs_done).sum()
    }

    /// The direction being weighed; `None` once all are done.
    pub fn current(&self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| {
            self.branches[direction as usize].is_some_and(|branch| !branch.is_done())
        })
    }

    pub fn value(&self, direction: Direction) -> Option<Value> {
        self.branches[direction as usize]?.value()
    }

    /// The best direction so far, the first of equals; `None` when there is no value yet.
    pub fn best(&self) -> Option<Direction> {
        let best =
            Direction::ALL.into_iter().rev().max_by_key(|&direction| self.value(direction))?;
        self.value(best).map(|_| best)
    }
}
