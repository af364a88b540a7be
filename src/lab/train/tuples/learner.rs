//! One thread's self-play: greedy episodes, each learned backwards by TD(λ).

use std::sync::{Mutex, PoisonError};

use tilesaver_ai::eval::network::Learnable;
use tilesaver_ai::eval::network::tuples::features::{FeatureExtractor, FeatureList};
use tilesaver_game::{Packed, Random, Seed, draw_weighted};

use super::TupleTraining;
use super::starts::Starts;
use super::syllabus::Syllabus;

/// How much of a target is the real outcome, against the next board's estimate.
const LAMBDA: f32 = 0.5;
/// Late in a long run, smaller steps let the noise in the weights average out.
const SETTLING_FROM_MOVE: u64 = 3_000_000_000;
const SETTLING_PACE: f32 = 0.25;

pub struct Learner<'a, T: Learnable> {
    training: &'a TupleTraining,
    tree: T,
    features: FeatureExtractor,
    syllabus: Syllabus,
    random: Random,
    candidates: Vec<(usize, FeatureList)>,
    path: Vec<(usize, FeatureList)>,
    stage_entries: Vec<T::Node>,
}

impl<'a, T: Learnable> Learner<'a, T> {
    pub fn new(training: &'a TupleTraining, tree: T, syllabus: Syllabus, seed: Seed) -> Self {
        let (features, random) = (FeatureExtractor::shared(training.layout), seed.random());
        Learner {
            training,
            tree,
            features,
            syllabus,
            random,
            candidates: Vec::new(),
            path: Vec::new(),
            stage_entries: Vec::new(),
        }
    }

    /// Returns the moves played.
    pub fn episode(&mut self, starts: &Mutex<Starts<T::Node>>) -> u64 {
        let starts = || starts.lock().unwrap_or_else(PoisonError::into_inner);
        let (stage, node) = starts().pick(&mut self.random).unwrap_or_else(|| {
            let opening = self.training.layout.game.rules().opening(None, &mut self.random);
            (0, self.tree.root(&opening, Packed::TOP_RANK))
        });
        let has_died = self.play(node);
        let refunds: Vec<f32> = {
            let mut starts = starts();
            starts.record(stage, &self.stage_entries, has_died, &mut self.random);
            (stage..=stage + self.stage_entries.len())
                .map(|stage| self.syllabus.refund(stage, starts.death_rate(stage)))
                .collect()
        };
        self.learn(has_died, &refunds);
        self.path.len() as u64
    }

    /// Returns whether the game was lost before the episode's end.
    fn play(&mut self, mut node: T::Node) -> bool {
        self.path.clear();
        self.stage_entries.clear();
        while self.path.len() < self.syllabus.episode_moves {
            let Some(slid) = self.best_slide(node) else { return true };
            let (outcomes, total) = self.tree.outcomes(slid);
            node = draw_weighted(outcomes, total, &mut self.random);
            self.path.push(self.features.of(T::board_between(slid, node)));
            if self.path.len().is_multiple_of(self.syllabus.stage_moves) {
                self.stage_entries.push(node);
            }
        }
        false
    }

    fn best_slide(&mut self, node: T::Node) -> Option<T::Node> {
        let parts = &self.training.parts;
        let (options, legal) = self.tree.slides(node);
        // All lookups start before any is needed, so that they wait for memory together.
        self.candidates.clear();
        let mut ends = [0; 4];
        for (index, slid) in options.into_iter().enumerate() {
            if legal >> index & 1 != 0 {
                for board in T::boards_after(slid) {
                    let (part, features) = self.features.of(board);
                    parts[part].prefetch_values(&features);
                    self.candidates.push((part, features));
                }
            }
            ends[index] = self.candidates.len();
        }
        let (mut best, mut start) = ((f32::MIN, None), 0);
        for (slid, end) in options.into_iter().zip(ends) {
            let boards = &self.candidates[std::mem::replace(&mut start, end)..end];
            let sum: f32 = boards.iter().map(|(part, features)| parts[*part].sum(features)).sum();
            // A blocked slide has no boards, and its mean compares as false.
            let mean = sum / boards.len() as f32;
            best = std::hint::select_unpredictable(mean > best.0, (mean, Some(slid)), best);
        }
        best.1
    }

    /// `refunds` has one for each stage of the episode.
    fn learn(&self, has_died: bool, refunds: &[f32]) {
        let parts = &self.training.parts;
        let pace = if self.training.moves() < SETTLING_FROM_MOVE { 1.0 } else { SETTLING_PACE };
        let one_move_before = |index: usize, value: f32| {
            self.syllabus.one_move_before(value, refunds[index / self.syllabus.stage_moves])
        };
        let (path, mut target) = match self.path.split_last() {
            Some(((part, last), earlier)) if !has_died => {
                (earlier, one_move_before(earlier.len(), parts[*part].sum(last)))
            }
            _ => (&self.path[..], 0.0),
        };
        for (index, (part, features)) in path.iter().enumerate().rev() {
            let (next_part, next) = &path[index.saturating_sub(2)];
            parts[*next_part].prefetch_all(next);
            let estimate = parts[*part].learn(features, target, pace);
            target = one_move_before(index, LAMBDA * target + (1.0 - LAMBDA) * estimate);
        }
    }
}
