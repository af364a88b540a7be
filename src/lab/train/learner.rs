//! One thread's self-play: greedy episodes, each learned backwards by TD(λ).

use std::sync::{Mutex, PoisonError};

use super::Training;
use super::starts::Starts;
use super::weights::FeatureList;
use crate::eval::network::Learnable;
use crate::eval::network::features::Features;
use crate::game::{GameKind, Packed, Random, Seed, draw_weighted};

/// How much of a target is the real outcome, against the next board's estimate.
const LAMBDA: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Syllabus {
    /// Moves this far ahead count about a third.
    pub horizon: f32,
    pub episode_moves: usize,
    pub stage_moves: usize,
    pub stages: usize,
}

impl Syllabus {
    pub fn of(game: GameKind) -> Syllabus {
        match game {
            GameKind::Classic => {
                Syllabus { horizon: 8000.0, episode_moves: 1000, stage_moves: 116, stages: 136 }
            }
            GameKind::Threes => {
                Syllabus { horizon: 1000.0, episode_moves: 300, stage_moves: 20, stages: 80 }
            }
        }
    }
}

pub struct Learner<'a, T: Learnable> {
    training: &'a Training,
    tree: T,
    features: Features,
    syllabus: Syllabus,
    random: Random,
    candidates: Vec<FeatureList>,
    path: Vec<FeatureList>,
    stage_entries: Vec<T::Node>,
}

impl<'a, T: Learnable> Learner<'a, T> {
    pub fn new(training: &'a Training, tree: T, syllabus: Syllabus, seed: Seed) -> Self {
        let (features, random) = (Features::shared(training.game), seed.random());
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
            let opening = self.training.game.rules().opening(None, &mut self.random);
            (0, self.tree.root(&opening, Packed::TOP_RANK))
        });
        let has_died = self.play(node);
        starts().record(stage, &self.stage_entries, has_died, &mut self.random);
        self.learn(has_died);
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
        let weights = &self.training.weights;
        let (options, legal) = self.tree.slides(node);
        // All lookups start before any is needed, so that they wait for memory together.
        self.candidates.clear();
        let mut ends = [0; 4];
        for (index, slid) in options.into_iter().enumerate() {
            if legal >> index & 1 != 0 {
                for board in T::boards_after(slid) {
                    let features = self.features.of(board);
                    weights.prefetch_values(&features);
                    self.candidates.push(features);
                }
            }
            ends[index] = self.candidates.len();
        }
        let (mut best, mut start) = ((f32::MIN, None), 0);
        for (slid, end) in options.into_iter().zip(ends) {
            let boards = &self.candidates[std::mem::replace(&mut start, end)..end];
            let sum: f32 = boards.iter().map(|features| weights.sum(features)).sum();
            // A blocked slide has no boards, and its mean compares as false.
            let mean = sum / boards.len() as f32;
            best = std::hint::select_unpredictable(mean > best.0, (mean, Some(slid)), best);
        }
        best.1
    }

    fn learn(&self, has_died: bool) {
        let weights = &self.training.weights;
        let one_move_before = |value: f32| 1.0 + value * (1.0 - 1.0 / self.syllabus.horizon);
        let (path, mut target) = match self.path.split_last() {
            Some((last, earlier)) if !has_died => (earlier, one_move_before(weights.sum(last))),
            _ => (&self.path[..], 0.0),
        };
        for (index, features) in path.iter().enumerate().rev() {
            weights.prefetch_all(&path[index.saturating_sub(2)]);
            let estimate = weights.learn(features, target);
            target = one_move_before(LAMBDA * target + (1.0 - LAMBDA) * estimate);
        }
    }
}
