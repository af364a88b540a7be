//! One thread's self-play: greedy episodes, each learned backwards by TD(λ).

use std::sync::{Mutex, PoisonError};

use tilesaver_ai::eval::network::Learnable;
use tilesaver_ai::eval::network::tuples::features::{FeatureExtractor, FeatureList};
use tilesaver_game::{Packed, Random, Seed, draw_weighted};

use super::TupleTraining;
use super::curriculum::Curriculum;
use super::start_pool::StartPool;

/// The λ of TD(λ): how much of a target is the return that really followed, against the next
/// board's estimate.
const LAMBDA: f32 = 0.5;
/// The move of a run from which the learning rate drops. Smaller steps let the noise in the weights
/// average out.
const SETTLING_FROM_MOVE: u64 = 3_000_000_000;
/// The learning rate from then on. Before, it is 1.
const SETTLING_RATE: f32 = 0.25;

/// One thread's player, with the buffers that it reuses from episode to episode.
pub struct Learner<'a, T: Learnable> {
    training: &'a TupleTraining,
    tree: T,
    features: FeatureExtractor,
    curriculum: Curriculum,
    random: Random,
    /// The stage and the features of each board that the move in hand could lead to.
    candidates: Vec<(usize, FeatureList)>,
    /// The stage and the features of the board after each move of the episode.
    path: Vec<(usize, FeatureList)>,
    /// The positions at which the episode entered each further stretch.
    stretch_entries: Vec<T::Node>,
}

impl<'a, T: Learnable> Learner<'a, T> {
    pub fn new(training: &'a TupleTraining, tree: T, curriculum: Curriculum, seed: Seed) -> Self {
        let (features, random) = (FeatureExtractor::shared(training.spec), seed.random());
        Learner {
            training,
            tree,
            features,
            curriculum,
            random,
            candidates: Vec::new(),
            path: Vec::new(),
            stretch_entries: Vec::new(),
        }
    }

    /// Plays one episode and learns from it. It returns how many moves were played.
    pub fn episode(&mut self, starts: &Mutex<StartPool<T::Node>>) -> u64 {
        let starts = || starts.lock().unwrap_or_else(PoisonError::into_inner);
        let (stretch, node) = starts().pick(&mut self.random).unwrap_or_else(|| {
            let opening = self.training.spec.game.rules().opening(None, &mut self.random);
            (0, self.tree.root(&opening, Packed::TOP_RANK))
        });
        let has_died = self.play(node);
        let corrections: Vec<f32> = {
            let mut starts = starts();
            starts.record(stretch, &self.stretch_entries, has_died, &mut self.random);
            (stretch..=stretch + self.stretch_entries.len())
                .map(|stretch| {
                    self.curriculum.survival_correction(stretch, starts.death_rate(stretch))
                })
                .collect()
        };
        self.learn(has_died, &corrections);
        self.path.len() as u64
    }

    /// Plays greedily from `node`, and returns whether the game was lost before the episode's end.
    fn play(&mut self, mut node: T::Node) -> bool {
        self.path.clear();
        self.stretch_entries.clear();
        while self.path.len() < self.curriculum.episode_moves {
            let Some(afterstate) = self.best_slide(node) else { return true };
            let (outcomes, total) = self.tree.outcomes(afterstate);
            node = draw_weighted(outcomes, total, &mut self.random);
            self.path.push(self.features.of(T::board_between(afterstate, node)));
            if self.path.len().is_multiple_of(self.curriculum.stretch_moves) {
                self.stretch_entries.push(node);
            }
        }
        false
    }

    /// The afterstate that the weights value most, or `None` if no move is left.
    fn best_slide(&mut self, node: T::Node) -> Option<T::Node> {
        let stages = &self.training.stages;
        let (options, legal) = self.tree.slides(node);
        // All lookups start before any is needed, so that they wait for memory together.
        self.candidates.clear();
        let mut ends = [0; 4];
        for (index, afterstate) in options.into_iter().enumerate() {
            if legal >> index & 1 != 0 {
                for board in T::boards_after(afterstate) {
                    let (stage, features) = self.features.of(board);
                    stages[stage].prefetch_values(&features);
                    self.candidates.push((stage, features));
                }
            }
            ends[index] = self.candidates.len();
        }
        let (mut best, mut start) = ((f32::MIN, None), 0);
        for (afterstate, end) in options.into_iter().zip(ends) {
            let boards = &self.candidates[std::mem::replace(&mut start, end)..end];
            let sum: f32 =
                boards.iter().map(|(stage, features)| stages[*stage].sum(features)).sum();
            // A blocked slide has no boards, so its mean is NaN, which is never greater than the
            // best.
            let mean = sum / boards.len() as f32;
            best = std::hint::select_unpredictable(mean > best.0, (mean, Some(afterstate)), best);
        }
        best.1
    }

    /// Updates the weights for each board of the episode, last first, towards its λ-return.
    /// `corrections` has the survival correction for each stretch of the episode.
    fn learn(&self, has_died: bool, corrections: &[f32]) {
        let stages = &self.training.stages;
        let learning_rate =
            if self.training.moves() < SETTLING_FROM_MOVE { 1.0 } else { SETTLING_RATE };
        let backed_up = |index: usize, value: f32| {
            self.curriculum.backed_up(value, corrections[index / self.curriculum.stretch_moves])
        };
        let (path, mut target) = match self.path.split_last() {
            Some(((stage, last), earlier)) if !has_died => {
                (earlier, backed_up(earlier.len(), stages[*stage].sum(last)))
            }
            _ => (&self.path[..], 0.0),
        };
        for (index, (stage, features)) in path.iter().enumerate().rev() {
            // The weights of the board that is due two updates from now are fetched ahead.
            let (next_stage, next) = &path[index.saturating_sub(2)];
            stages[*next_stage].prefetch_all(next);
            let estimate = stages[*stage].learn(features, target, learning_rate);
            target = backed_up(index, LAMBDA * target + (1.0 - LAMBDA) * estimate);
        }
    }
}
