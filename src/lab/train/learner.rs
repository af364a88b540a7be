//! One thread's self-play: greedy episodes, each learned backwards by TD(λ).

use std::sync::{Mutex, PoisonError};

use rand::RngExt;

use super::Training;
use super::starts::Starts;
use super::weights::FeatureList;
use crate::eval::network::Learnable;
use crate::eval::network::features::Features;
use crate::game::{Packed, Random, Seed};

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

pub struct Learner<'a, T: Learnable> {
    training: &'a Training,
    tree: T,
    features: Features,
    syllabus: Syllabus,
    random: Random,
    path: Vec<FeatureList>,
    stage_entries: Vec<T::Node>,
}

impl<'a, T: Learnable> Learner<'a, T> {
    pub fn new(training: &'a Training, tree: T, syllabus: Syllabus, seed: Seed) -> Self {
        let (features, random) = (Features::shared(), seed.random());
        Learner {
            training,
            tree,
            features,
            syllabus,
            random,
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
            let (mut outcomes, total) = self.tree.outcomes(slid);
            let mut left = self.random.random_range(0..total);
            let is_drawn = |&(_, weight): &(T::Node, u32)| {
                left.checked_sub(weight).map(|rest| left = rest).is_none()
            };
            node = outcomes.find(is_drawn).expect("the weights add up to the total").0;
            self.path.push(self.features.of(T::board_between(slid, node)));
            if self.path.len().is_multiple_of(self.syllabus.stage_moves) {
                self.stage_entries.push(node);
            }
        }
        false
    }

    fn best_slide(&self, node: T::Node) -> Option<T::Node> {
        let (options, mut legal) = self.tree.slides(node);
        let mut best = (f32::MIN, None);
        while legal != 0 {
            let slid = options[legal.trailing_zeros() as usize & 3];
            legal &= legal - 1;
            let values = T::boards_after(slid)
                .map(|board| self.training.weights.sum(&self.features.of(board)));
            let (sum, count) =
                values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
            best = std::hint::select_unpredictable(
                sum / count > best.0,
                (sum / count, Some(slid)),
                best,
            );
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
            weights.prefetch(&path[index.saturating_sub(2)]);
            let estimate = weights.learn(features, target);
            target = one_move_before(LAMBDA * target + (1.0 - LAMBDA) * estimate);
        }
    }
}
