//! Learning a network by self-play.

pub mod checkpoint;
mod export;
mod learner;
mod starts;
mod syllabus;
mod weights;

pub use export::export;
pub use weights::Weights;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::eval::network::features::WEIGHTS;
use crate::eval::network::{Layout, Learnable, Network};
use crate::game::{ClassicTree, GameKind, Seed, ThreesTree};
use learner::Learner;
use starts::Starts;
use syllabus::Syllabus;

/// From zero the endgame learns very slowly, so it first shares what the easier stages learn.
const MOVES_BEFORE_THE_ENDGAME: u64 = 1_200_000_000;

/// The state of a training run that a checkpoint keeps.
pub struct Training {
    pub layout: Layout,
    pub seed: Seed,
    pub moves: AtomicU64,
    pub parts: Vec<Weights>,
}

/// Plays and learns on every thread of the current rayon pool, until told to stop.
pub type Course<'a> = Box<dyn Fn(&(dyn Fn() -> bool + Sync)) + 'a>;

impl Training {
    pub fn new(game: GameKind, seed: Seed) -> std::io::Result<Training> {
        Training::with_layout(Layout { game, has_endgame: false }, seed)
    }

    fn with_layout(layout: Layout, seed: Seed) -> std::io::Result<Training> {
        let parts = (0..layout.parts()).map(|_| Weights::zeros()).collect::<Result<_, _>>()?;
        Ok(Training { layout, seed, moves: AtomicU64::new(0), parts })
    }

    /// After how many moves [`Self::add_endgame`] is due, if it still is.
    pub fn endgame_due(&self) -> Option<u64> {
        let is_missing = self.layout.game == GameKind::Classic && !self.layout.has_endgame;
        is_missing.then_some(MOVES_BEFORE_THE_ENDGAME)
    }

    /// Gives the endgame a copy of the weights, to go on learning by itself.
    pub fn add_endgame(&mut self) -> std::io::Result<()> {
        self.parts.push(self.parts[0].offshoot()?);
        self.layout.has_endgame = true;
        Ok(())
    }

    /// The network as it stands, without the losses of the file.
    pub fn snapshot(&self) -> Network {
        let weights = self
            .parts
            .iter()
            .flat_map(|part| (0..WEIGHTS).map(|index| part.with_helper(index).round() as i16));
        Network::new(self.layout, weights.collect())
    }

    pub fn moves(&self) -> u64 {
        self.moves.load(Ordering::Relaxed)
    }

    /// The course keeps its starting positions from one call to the next.
    pub fn course(&self) -> Course<'_> {
        match self.layout.game {
            GameKind::Classic => self.course_for(ClassicTree::shared()),
            GameKind::Threes => self.course_for(ThreesTree::shared()),
        }
    }

    fn course_for<T: Learnable<Node: Send> + Sync>(&self, tree: T) -> Course<'_> {
        let syllabus = Syllabus::of(self.layout);
        let starts = Mutex::new(Starts::new(syllabus));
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
