//! The root of a search: one job for each move and each tile that can follow it.

use super::walk::Walk;
use super::{Branch, Depth, Reach, Thoughts};
use crate::eval::Evaluator;
use crate::game::{Position, Tree};

/// A search with its game and evaluator hidden. The dynamic call stays outside the hot loop.
pub trait Thinker {
    /// Forgets earlier games, so that a game depends on its seed alone.
    fn forget(&mut self);

    fn begin(&mut self, position: &Position, depth: Depth);

    /// Goes on until `job_limit` jobs are done in all, or about `work` more is spent.
    /// Returns the work spent: slides, times the evaluator's cost.
    fn advance(&mut self, job_limit: u32, work: u64) -> u64;

    fn thoughts(&self) -> &Thoughts;

    /// A whole search at once.
    fn think(&mut self, position: &Position, depth: Depth) -> &Thoughts {
        self.begin(position, depth);
        self.advance(u32::MAX, u64::MAX);
        self.thoughts()
    }
}

pub struct Search<T: Tree, E> {
    walk: Walk<T, E>,
    options: [T::Node; 4],
    reach: Reach,
    /// The root move that the walk is below.
    walking: Option<usize>,
    thoughts: Thoughts,
}

impl<T: Tree, E: Evaluator<T>> Search<T, E> {
    pub fn new(tree: T, evaluator: E) -> Self {
        Search {
            walk: Walk::new(tree, evaluator),
            options: Default::default(),
            reach: Reach::default(),
            walking: None,
            thoughts: Thoughts::default(),
        }
    }

    /// Returns false when the job had to pause.
    fn run_job(&mut self, index: usize, slide_limit: u64) -> bool {
        let slid = self.options[index];
        let (value, weight) = if self.reach.plies == 1 {
            (self.walk.evaluator.value(slid), 1)
        } else {
            if self.walking.replace(index) != Some(index) {
                self.walk.start(slid, self.reach);
            }
            let Some(outcome) = self.walk.next_outcome(slide_limit) else { return false };
            (outcome.value, outcome.weight)
        };
        if let Some(branch) = &mut self.thoughts.branches[index] {
            branch.finish_job(value, weight);
        }
        true
    }
}

impl<T: Tree, E: Evaluator<T>> Thinker for Search<T, E> {
    fn forget(&mut self) {
        self.walk.cache.clear();
    }

    fn begin(&mut self, position: &Position, depth: Depth) {
        let tree = self.walk.tree;
        let (options, legal) = tree.slides(tree.root(position, E::CEILING));
        let reach = depth.reach();
        let jobs = |slid| if reach.plies == 1 { 1 } else { tree.outcomes(slid).0.count() as u32 };
        let branches = std::array::from_fn(|index| {
            (legal >> index & 1 != 0).then(|| Branch::new(jobs(options[index])))
        });
        (self.options, self.reach, self.walking) = (options, reach, None);
        self.walk.slides = 4;
        self.thoughts = Thoughts { branches, plies: reach.plies, slides: self.walk.slides };
    }

    fn advance(&mut self, job_limit: u32, work: u64) -> u64 {
        let slides_before = self.walk.slides;
        let slide_limit = slides_before.saturating_add(work.div_ceil(E::COST.into()));
        let mut jobs_wanted = job_limit.saturating_sub(self.thoughts.jobs_done());
        while jobs_wanted > 0
            && let Some(direction) = self.thoughts.current()
            && self.run_job(direction as usize, slide_limit)
        {
            jobs_wanted -= 1;
        }
        self.thoughts.slides = self.walk.slides;
        (self.walk.slides - slides_before) * u64::from(E::COST)
    }

    fn thoughts(&self) -> &Thoughts {
        &self.thoughts
    }
}
