//! The depth-first walk of the expectimax tree below one root move. It keeps its own stack, in
//! place of recursion, so that it can pause.
//!
//! An outcome is one new tile that can follow an afterstate, and a reply is a move after that tile.
//! A pruned search has a cut-off: it does not look below an outcome whose likelihood is lower. In
//! such a search, an evaluator that can estimate replies without searching them acts as a guide.

use tilesaver_game::{Direction, Tree};

use super::transpositions::{EXACT, Key, Thoroughness, TranspositionTable};
use super::{CERTAIN, Reach};
use crate::eval::{Evaluator, Guide, Value, mean};

/// With a guide, an outcome this many times less likely than the cut-off gets only an estimate.
const ESTIMATED_RARITY: u32 = 8;

const NO_REPLY: u8 = 4;

/// A chance node that is being searched: an afterstate, and the progress through its outcomes. The
/// frame also holds the max node of the current outcome, where the player picks a reply.
struct Frame<T: Tree> {
    afterstate: T::Node,
    /// What the afterstate's value will be stored under, and how deeply it will have been searched.
    key: Key,
    thoroughness: Thoroughness,
    /// The plies left below each reply.
    plies: u8,
    /// An outcome's likelihood, as seen from the root, is its weight times this.
    likelihood_per_weight: u32,
    /// The outcomes that are still to come.
    outcomes: T::Outcomes,
    total_weight: u32,
    /// The weighted sum of the finished outcomes' values.
    sum: i64,
    /// The weight of the current outcome, or 0 between two outcomes.
    weight: u32,
    /// The afterstate of each reply to the current outcome.
    replies: [T::Node; 4],
    /// A bit for each legal reply that is still to be tried.
    untried: u32,
    /// The index of the reply that is being tried.
    trying: u8,
    /// The value of the best reply so far, and its index. The index is [`NO_REPLY`] until one has been
    /// searched.
    best: Value,
    best_reply: u8,
    /// The guide's estimate of each reply, if there is a guide.
    estimates: [Value; 4],
}

impl<T: Tree> Frame<T> {
    /// Takes the next reply to try. A guide orders the replies by their estimates, and prunes all
    /// the rest once one is far behind the best value so far.
    #[inline(always)]
    fn next_reply(&mut self, guide: Option<&dyn Guide<T>>) -> Option<T::Node> {
        if self.untried == 0 {
            return None;
        }
        let mut direction = self.untried.trailing_zeros() as usize & 3;
        if let Some(guide) = guide {
            let untried = (0..4).filter(|direction| self.untried >> direction & 1 == 1);
            direction = untried.max_by_key(|&direction| self.estimates[direction])?;
            if self.estimates[direction] < guide.pruning_threshold(self.best) {
                self.untried = 0;
                return None;
            }
        }
        self.untried ^= 1 << direction;
        self.trying = direction as u8;
        Some(self.replies[direction])
    }

    /// Takes note of the value of the reply that was being tried.
    #[inline(always)]
    fn count_reply(&mut self, value: Value) {
        self.best_reply = if value > self.best { self.trying } else { self.best_reply };
        self.best = self.best.max(value);
    }
}

/// A finished job: the weight of one new tile after a root move, and the value of the best reply.
#[derive(Clone, Copy, Debug)]
pub struct JobResult {
    pub weight: u32,
    pub value: Value,
    /// The best reply. There is none if the game is lost, or if the tile was too rare to search.
    pub reply: Option<Direction>,
}

/// The state of the walk.
pub struct Walk<T: Tree, E> {
    pub tree: T,
    pub evaluator: E,
    pub transpositions: TranspositionTable,
    /// The slides tried in this search, legal or not.
    pub slides: u64,
    /// The likelihood below which a line is not followed, out of [`CERTAIN`]. 0 prunes nothing.
    cut_off: u32,
    stack: Vec<Frame<T>>,
}

impl<T: Tree, E: Evaluator<T>> Walk<T, E> {
    pub fn new(tree: T, evaluator: E) -> Self {
        Walk {
            tree,
            evaluator,
            transpositions: TranspositionTable::default(),
            slides: 0,
            cut_off: 0,
            stack: Vec::new(),
        }
    }

    /// Starts the walk at the afterstate of a root move. `reach` must have at least two plies.
    #[inline(always)]
    pub fn start(&mut self, afterstate: T::Node, reach: Reach) {
        self.transpositions.prepare_for(reach);
        self.cut_off = reach.cut_off;
        self.stack.clear();
        self.stack.reserve(reach.plies.into());
        self.push(afterstate, reach.plies - 1, CERTAIN);
    }

    /// Works on the root move's next outcome, which is one job. Returns `None` if it paused because
    /// `slides` had reached `slide_limit`. The caller must stop once every outcome has had its job.
    #[inline(always)]
    pub fn next_job(&mut self, slide_limit: u64) -> Option<JobResult> {
        loop {
            let at_root = self.stack.len() == 1;
            let frame = self.stack.last_mut().expect("the root frame is never popped");
            let likelihood = frame.likelihood_per_weight * frame.weight;
            let is_leaf = frame.plies == 0 || likelihood < self.cut_off;
            let plies = frame.plies;
            let mut deeper = None;
            let guide = self.evaluator.guide().filter(|_| self.cut_off != 0);
            // The max node: value the replies, until one needs a frame of its own.
            while let Some(afterstate) = frame.next_reply(guide) {
                let key = Key::new(T::key(afterstate), plies);
                let value = if is_leaf {
                    self.evaluator.value(afterstate)
                } else if let Some(value) =
                    self.transpositions.get(key, thoroughness(likelihood, self.cut_off))
                {
                    value
                } else if plies == 1 && guide.is_none() {
                    let value = self.evaluator.one_ply(self.tree, afterstate, &mut self.slides);
                    self.transpositions.put(key, EXACT, value);
                    value
                } else {
                    deeper = Some(afterstate);
                    break;
                };
                frame.count_reply(value);
            }
            if let Some(afterstate) = deeper {
                self.push(afterstate, plies, likelihood);
                continue;
            }

            // The chance node: count the finished outcome, and go on to the next or back to the
            // parent.
            let weight = std::mem::take(&mut frame.weight);
            if at_root && weight != 0 {
                let reply = Direction::ALL.get(usize::from(frame.best_reply)).copied();
                return Some(JobResult { weight, value: frame.best, reply });
            }
            frame.sum += i64::from(frame.best) * i64::from(weight);
            if self.slides >= slide_limit {
                return None;
            }
            if let Some((node, weight)) = frame.outcomes.next() {
                (frame.replies, frame.untried) = self.tree.slides(node);
                (frame.weight, frame.best, frame.best_reply) =
                    (weight, self.evaluator.dead(), NO_REPLY);
                self.slides += 4;
                if let Some(guide) = guide.filter(|_| frame.untried != 0) {
                    if frame.likelihood_per_weight * weight < self.cut_off / ESTIMATED_RARITY {
                        frame.best = guide.estimate_best_reply(frame.afterstate, node);
                        frame.untried = 0;
                        continue;
                    }
                    frame.estimates = guide.estimate_replies(
                        frame.afterstate,
                        node,
                        &frame.replies,
                        frame.untried,
                    );
                }
                if frame.plies > 0 {
                    for afterstate in frame.replies {
                        self.transpositions.prefetch(Key::new(T::key(afterstate), frame.plies));
                    }
                }
            } else {
                let value = mean(frame.sum, frame.total_weight);
                self.transpositions.put(frame.key, frame.thoroughness, value);
                self.stack.pop();
                let parent = self.stack.last_mut().expect("no job is asked for past the last");
                parent.count_reply(value);
            }
        }
    }

    /// Begins a chance node. `plies` is the number of moves still to be searched from `afterstate`.
    #[inline(always)]
    fn push(&mut self, afterstate: T::Node, plies: u8, likelihood: u32) {
        let (outcomes, total_weight) = self.tree.outcomes(afterstate);
        self.stack.push(Frame {
            afterstate,
            key: Key::new(T::key(afterstate), plies),
            thoroughness: thoroughness(likelihood, self.cut_off),
            plies: plies - 1,
            likelihood_per_weight: likelihood / total_weight,
            outcomes,
            total_weight,
            sum: 0,
            weight: 0,
            replies: Default::default(),
            untried: 0,
            trying: 0,
            best: 0,
            best_reply: NO_REPLY,
            estimates: [0; 4],
        });
    }
}

/// The logarithm to base 8 of `likelihood` over `cut_off`. Each new tile divides a likelihood by
/// very roughly 8, so this tells how many more the search will follow. A smaller base would tell
/// more values apart, and so only lose hits in the table.
#[inline(always)]
fn thoroughness(likelihood: u32, cut_off: u32) -> Thoroughness {
    match cut_off {
        0 => EXACT,
        _ => ((cut_off.leading_zeros() - likelihood.leading_zeros()) / 3).min(EXACT - 1),
    }
}
