//! The root of a search, which is split into jobs: one for each legal move and each new tile that
//! can follow it. The show paces a search, and draws its progress, by these jobs.

use tilesaver_game::{Position, Tree};

use super::auto::Auto;
use super::depth::Pass;
use super::walk::{JobResult, Walk};
use super::{Branch, Depth, Reach, Thoughts, prefer_later_losses};
use crate::eval::{Evaluator, Margins, Tuning};

/// A search that can pause, with its game and evaluator hidden. Only these calls are dynamic, so
/// the hot loop pays nothing for that.
pub trait Thinker {
    /// Forgets all earlier searches. Called between games, it makes a game depend on its seed
    /// alone.
    fn forget(&mut self);

    /// Says whether the searches from now on are advice for a person. A player with a plan of its
    /// own then judges by the plan that the board shows.
    fn set_advising(&mut self, _is_advising: bool) {}

    /// Starts the search of a position, and abandons any other. [`Self::advance`] does the work.
    fn begin(&mut self, position: &Position, depth: Depth);

    /// Searches until `job_limit` jobs are done in all, or about `work` more is spent. Returns the
    /// work spent, which is the slides tried times the evaluator's cost.
    fn advance(&mut self, job_limit: u32, work: u64) -> u64;

    /// What the search has found so far.
    fn thoughts(&self) -> &Thoughts;

    /// The result of each job done so far: direction by direction, and within one, tile by tile.
    fn job_results(&self) -> &[JobResult];

    /// The gaps that count as slight and as serious between the values of the current search.
    fn margins(&self) -> Margins;

    /// Whether the values are those of the game's heuristic, which can be split into terms.
    fn has_terms(&self) -> bool {
        false
    }

    /// Runs a whole search at once.
    fn think(&mut self, position: &Position, depth: Depth) -> &Thoughts {
        self.begin(position, depth);
        self.advance(u32::MAX, u64::MAX);
        self.thoughts()
    }
}

/// The expectimax search of one game with one evaluator.
pub struct Search<T: Tree, E> {
    tuning: Tuning,
    walk: Walk<T, E>,
    /// The afterstate of each root move. `legal` has a bit for each that is legal.
    options: [T::Node; 4],
    legal: u32,
    pass: Pass,
    /// How far each root move is searched. A move that `auto` has dropped lags behind the pass.
    reaches: [Reach; 4],
    auto: Auto,
    /// The progress of the current pass. `thoughts` shows it only if that pass is the last.
    branches: [Option<Branch>; 4],
    /// The root move that the walk is below.
    walking: Option<usize>,
    thoughts: Thoughts,
    job_results: Vec<JobResult>,
}

impl<T: Tree, E: Evaluator<T>> Search<T, E> {
    pub fn new(tree: T, evaluator: E) -> Self {
        Search {
            tuning: evaluator.tuning(),
            walk: Walk::new(tree, evaluator),
            options: Default::default(),
            legal: 0,
            pass: Pass::default(),
            reaches: Default::default(),
            auto: Auto::default(),
            branches: [None; 4],
            walking: None,
            thoughts: Thoughts::default(),
            job_results: Vec::new(),
        }
    }

    fn begin_pass(&mut self, pass: Pass) {
        let tree = self.walk.tree;
        let jobs = |afterstate| {
            if pass.reach.plies == 1 { 1 } else { tree.outcomes(afterstate).0.count() as u32 }
        };
        self.branches = std::array::from_fn(|index| {
            (self.legal >> index & 1 != 0).then(|| Branch::new(jobs(self.options[index])))
        });
        for (index, reach) in self.reaches.iter_mut().enumerate() {
            if pass.dropped >> index & 1 == 0 {
                *reach = pass.reach;
            }
        }
        (self.pass, self.walking) = (pass, None);
        self.job_results.clear();
        self.thoughts = Thoughts {
            branches: self.branches,
            plies: pass.reach.plies,
            slides: self.walk.slides,
            is_solved: false,
        };
    }

    /// Works on the next job of the root move `index`. Returns false if the job had to pause.
    fn run_job(&mut self, index: usize, slide_limit: u64) -> bool {
        let afterstate = self.options[index];
        let result = if self.pass.reach.plies == 1 {
            JobResult { weight: 1, value: self.walk.evaluator.value(afterstate), reply: None }
        } else {
            if self.walking.replace(index) != Some(index) {
                self.walk.start(afterstate, self.reaches[index]);
            }
            let Some(result) = self.walk.next_job(slide_limit) else { return false };
            result
        };
        if let Some(branch) = &mut self.branches[index] {
            branch.finish_job(result.value, result.weight);
        }
        self.job_results.push(result);
        true
    }
}

impl<T: Tree, E: Evaluator<T>> Thinker for Search<T, E> {
    fn forget(&mut self) {
        self.walk.transpositions.clear();
    }

    fn begin(&mut self, position: &Position, depth: Depth) {
        let tree = self.walk.tree;
        (self.options, self.legal) =
            tree.slides(tree.root(position, self.walk.evaluator.ceiling(&position.board)));
        self.auto = Auto::new(&position.board);
        self.walk.slides = 4;
        self.begin_pass(depth.first_pass(&*self.tuning.strategy));
    }

    fn advance(&mut self, job_limit: u32, work: u64) -> u64 {
        let slides_before = self.walk.slides;
        let slide_limit = slides_before.saturating_add(work.div_ceil(self.tuning.cost.into()));
        let mut jobs_wanted = job_limit.saturating_sub(self.thoughts.jobs_done());
        while jobs_wanted > 0 {
            match self
                .branches
                .iter()
                .position(|branch| branch.is_some_and(|branch| !branch.is_done()))
            {
                Some(index) if self.run_job(index, slide_limit) => {
                    jobs_wanted -= u32::from(self.pass.is_last)
                }
                None if !self.pass.is_last => {
                    let (probe, slides) = (self.pass, self.walk.slides);
                    let pass = self.auto.next_pass(probe, &self.branches, slides, &self.tuning);
                    self.begin_pass(pass);
                }
                _ => break,
            }
        }
        if self.pass.is_last {
            self.thoughts.branches = self.branches;
            if self.thoughts.current().is_none() {
                let (tree, dead) = (self.walk.tree, self.walk.evaluator.dead());
                prefer_later_losses(
                    tree,
                    self.options,
                    &mut self.thoughts.branches,
                    self.pass.reach.plies,
                    dead,
                );
            }
        }
        self.thoughts.slides = self.walk.slides;
        (self.walk.slides - slides_before) * u64::from(self.tuning.cost)
    }

    fn thoughts(&self) -> &Thoughts {
        &self.thoughts
    }

    fn job_results(&self) -> &[JobResult] {
        &self.job_results
    }

    fn margins(&self) -> Margins {
        self.tuning.margins
    }

    fn has_terms(&self) -> bool {
        E::HAS_TERMS
    }
}
