//! The walk below one root move, on an explicit stack so that it can pause.

use tilesaver_game::Tree;

use super::cache::{Cache, EXACT, Key, Thoroughness};
use super::{CERTAIN, Reach};
use crate::eval::{Evaluator, Guide, Value, mean};

/// With a guide, an outcome this many times less likely than the cut-off is only guessed at.
const GUESSED_RARITY: u32 = 8;

/// A board after a slide, part-way through its outcomes.
struct Frame<T: Tree> {
    slid: T::Node,
    key: Key,
    thoroughness: Thoroughness,
    /// Own moves left below each option.
    plies: u8,
    likelihood_per_weight: u32,
    outcomes: T::Outcomes,
    total_weight: u32,
    sum: i64,
    /// The outcome in hand: its weight (0 for none), its slides, those still to try, the best yet.
    weight: u32,
    options: [T::Node; 4],
    untried: u32,
    best: Value,
    /// What the guide, if there is one, expects of each slide.
    guesses: [Value; 4],
}

impl<T: Tree> Frame<T> {
    /// Takes the next slide to try. A guide puts the most hopeful first, and passes over the rest
    /// once they are far behind.
    #[inline(always)]
    fn next_option(&mut self, guide: Option<&dyn Guide<T>>) -> Option<T::Node> {
        if self.untried == 0 {
            return None;
        }
        let mut direction = self.untried.trailing_zeros() as usize & 3;
        if let Some(guide) = guide {
            let untried = (0..4).filter(|direction| self.untried >> direction & 1 == 1);
            direction = untried.max_by_key(|&direction| self.guesses[direction])?;
            if self.guesses[direction] < guide.least_hopeful(self.best) {
                self.untried = 0;
                return None;
            }
        }
        self.untried ^= 1 << direction;
        Some(self.options[direction])
    }
}

/// A finished job: one outcome of the root move, and the best reply to it.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub weight: u32,
    pub value: Value,
}

pub struct Walk<T: Tree, E> {
    pub tree: T,
    pub evaluator: E,
    pub cache: Cache,
    /// Slides tried, legal or not.
    pub slides: u64,
    cut_off: u32,
    stack: Vec<Frame<T>>,
}

impl<T: Tree, E: Evaluator<T>> Walk<T, E> {
    pub fn new(tree: T, evaluator: E) -> Self {
        Walk { tree, evaluator, cache: Cache::default(), slides: 0, cut_off: 0, stack: Vec::new() }
    }

    /// Starts on the board after a root move. `reach` has at least two plies.
    pub fn start(&mut self, slid: T::Node, reach: Reach) {
        self.cache.prepare_for(reach);
        self.cut_off = reach.cut_off;
        self.stack.clear();
        self.stack.reserve(reach.plies.into());
        self.push(slid, reach.plies - 1, CERTAIN);
    }

    /// Works on the root move's next outcome. `None` means paused at `slide_limit`.
    pub fn next_outcome(&mut self, slide_limit: u64) -> Option<Outcome> {
        loop {
            let at_root = self.stack.len() == 1;
            let frame = self.stack.last_mut().expect("the root frame is never popped");
            let likelihood = frame.likelihood_per_weight * frame.weight;
            let is_leaf = frame.plies == 0 || likelihood < self.cut_off;
            let mut deeper = None;
            let guide = self.evaluator.guide().filter(|_| self.cut_off != 0);
            while let Some(slid) = frame.next_option(guide) {
                let key = Key::new(T::key(slid), frame.plies);
                let value = if is_leaf {
                    self.evaluator.value(slid)
                } else if let Some(value) =
                    self.cache.get(key, thoroughness(likelihood, self.cut_off))
                {
                    value
                } else if frame.plies == 1 && guide.is_none() {
                    let value = self.evaluator.one_ply(self.tree, slid, &mut self.slides);
                    self.cache.put(key, EXACT, value);
                    value
                } else {
                    deeper = Some((slid, frame.plies));
                    break;
                };
                frame.best = frame.best.max(value);
            }
            if let Some((slid, plies)) = deeper {
                self.push(slid, plies, likelihood);
                continue;
            }

            let weight = std::mem::take(&mut frame.weight);
            if at_root && weight != 0 {
                return Some(Outcome { weight, value: frame.best });
            }
            frame.sum += i64::from(frame.best) * i64::from(weight);
            if self.slides >= slide_limit {
                return None;
            }
            if let Some((node, weight)) = frame.outcomes.next() {
                (frame.options, frame.untried) = self.tree.slides(node);
                (frame.weight, frame.best) = (weight, self.evaluator.dead());
                self.slides += 4;
                if let Some(guide) = guide.filter(|_| frame.untried != 0) {
                    if frame.likelihood_per_weight * weight < self.cut_off / GUESSED_RARITY {
                        (frame.best, frame.untried) = (guide.best_guess(frame.slid, node), 0);
                        continue;
                    }
                    frame.guesses = guide.guesses(frame.slid, node, &frame.options, frame.untried);
                }
                if frame.plies > 0 {
                    for slid in frame.options {
                        self.cache.prefetch(Key::new(T::key(slid), frame.plies));
                    }
                }
            } else {
                let value = mean(frame.sum, frame.total_weight);
                self.cache.put(frame.key, frame.thoroughness, value);
                self.stack.pop();
                let parent = self.stack.last_mut().expect("no job is asked for past the last");
                parent.best = parent.best.max(value);
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, slid: T::Node, plies: u8, likelihood: u32) {
        let (outcomes, total_weight) = self.tree.outcomes(slid);
        self.stack.push(Frame {
            slid,
            key: Key::new(T::key(slid), plies),
            thoroughness: thoroughness(likelihood, self.cut_off),
            plies: plies - 1,
            likelihood_per_weight: likelihood / total_weight,
            outcomes,
            total_weight,
            sum: 0,
            weight: 0,
            options: Default::default(),
            untried: 0,
            best: 0,
            guesses: [0; 4],
        });
    }
}

/// In steps of a factor of 8, about what one unlikely tile costs: finer steps only lose hits.
#[inline(always)]
fn thoroughness(likelihood: u32, cut_off: u32) -> Thoroughness {
    match cut_off {
        0 => EXACT,
        _ => ((cut_off.leading_zeros() - likelihood.leading_zeros()) / 3).min(EXACT - 1),
    }
}
