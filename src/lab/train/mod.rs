//! Learning a network by self-play.

pub mod checkpoint;
mod export;
mod learner;
mod starts;
mod weights;

pub use export::export;
pub use weights::Weights;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::eval::network::Learnable;
use crate::game::{ClassicTree, GameKind, Seed, ThreesTree};
use learner::{Learner, Syllabus};
use starts::Starts;

/// The state of a training run that a checkpoint keeps.
pub struct Training {
    pub game: GameKind,
    pub seed: Seed,
    pub moves: AtomicU64,
    pub weights: Weights,
}

/// Plays and learns on every thread of the current rayon pool, until told to stop.
pub type Course<'a> = Box<dyn Fn(&(dyn Fn() -> bool + Sync)) + 'a>;

impl Training {
    pub fn new(game: GameKind, seed: Seed) -> std::io::Result<Training> {
        Ok(Training { game, seed, moves: AtomicU64::new(0), weights: Weights::zeros()? })
    }

    pub fn moves(&self) -> u64 {
        self.moves.load(Ordering::Relaxed)
    }

    /// The course keeps its starting positions from one call to the next.
    pub fn course(&self) -> Course<'_> {
        match self.game {
            GameKind::Classic => self.course_for(ClassicTree::shared()),
            GameKind::Threes => self.course_for(ThreesTree::shared()),
        }
    }

    fn course_for<T: Learnable<Node: Send> + Sync>(&self, tree: T) -> Course<'_> {
        let syllabus = Syllabus::of(self.game);
        let starts = Mutex::new(Starts::new(syllabus.stages));
        Box::new(move |should_stop| {
            let seed = self.seed.child(self.moves());
            rayon::broadcast(|thread| {
                let mut learner =
                    Learner::new(self, tree, syllabus, seed.child(thread.index() as u64));
                while !should_stop() {
                    self.moves.fetch_add(learner.episode(&starts), Ordering::Relaxed);
                }
            });
        })
    }
}
