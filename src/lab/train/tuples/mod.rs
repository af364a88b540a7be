//! Teaching a network's n-tuple part, by temporal differences.

mod export;
mod learner;
mod starts;
mod syllabus;
mod weights;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

pub use export::export;
use learner::Learner;
use starts::Starts;
use syllabus::Syllabus;
use tilesaver_ai::eval::network::tuples::features::WEIGHTS;
use tilesaver_ai::eval::network::tuples::{TupleSpec, Tuples};
use tilesaver_ai::eval::network::{Learnable, Network};
use tilesaver_game::{ClassicTree, GameKind, Seed, ThreesTree};
pub use weights::Weights;

use super::ShouldPause;

/// From zero the endgame learns very slowly, so it first shares what the easier stages learn.
const MOVES_BEFORE_THE_ENDGAME: u64 = 1_200_000_000;

pub struct TupleTraining {
    pub layout: TupleSpec,
    pub seed: Seed,
    pub moves: AtomicU64,
    pub parts: Vec<Weights>,
    course: Course,
}

/// Plays and learns on every thread of the current rayon pool, until told to pause. It keeps its
/// starting positions from one call to the next.
type Course = Box<dyn Fn(&TupleTraining, ShouldPause) + Sync>;

impl TupleTraining {
    pub fn new(game: GameKind, seed: Seed) -> std::io::Result<TupleTraining> {
        TupleTraining::with_layout(TupleSpec { game, has_endgame: false }, seed)
    }

    pub(super) fn with_layout(layout: TupleSpec, seed: Seed) -> std::io::Result<TupleTraining> {
        let parts = (0..layout.stages()).map(|_| Weights::zeros()).collect::<Result<_, _>>()?;
        Ok(TupleTraining { layout, seed, moves: AtomicU64::new(0), parts, course: course(layout) })
    }

    /// After how many moves [`Self::add_endgame`] is due, if it still is.
    fn endgame_due(&self) -> Option<u64> {
        let is_missing = self.layout.game == GameKind::Classic && !self.layout.has_endgame;
        is_missing.then_some(MOVES_BEFORE_THE_ENDGAME)
    }

    /// Gives the endgame a copy of the weights, to go on learning by itself.
    pub fn add_endgame(&mut self) -> std::io::Result<()> {
        self.parts.push(self.parts[0].offshoot()?);
        self.layout.has_endgame = true;
        self.course = course(self.layout);
        Ok(())
    }

    pub(super) fn snapshot(&self) -> Network {
        let weights = self
            .parts
            .iter()
            .flat_map(|part| (0..WEIGHTS).map(|index| part.with_helper(index).round() as i16));
        Network::of_tuples(Tuples::new(self.layout, weights.collect()))
    }

    pub fn moves(&self) -> u64 {
        self.moves.load(Ordering::Relaxed)
    }

    pub(super) fn learn(&mut self, goal: u64, should_pause: ShouldPause) -> std::io::Result<()> {
        while self.moves() < goal && !should_pause(self.moves()) {
            if self.endgame_due().is_some_and(|due| self.moves() >= due) {
                self.add_endgame()?;
            }
            let until = goal.min(self.endgame_due().unwrap_or(u64::MAX));
            (self.course)(self, &|moves| moves >= until || should_pause(moves));
        }
        Ok(())
    }
}

fn course(layout: TupleSpec) -> Course {
    match layout.game {
        GameKind::Classic => course_for(ClassicTree::shared(), Syllabus::of(layout)),
        GameKind::Threes => course_for(ThreesTree::shared(), Syllabus::of(layout)),
    }
}

fn course_for<T: Learnable<Node: Send> + Sync>(tree: T, syllabus: Syllabus) -> Course {
    let starts = Mutex::new(Starts::new(syllabus));
    Box::new(move |run, should_pause| {
        let seed = run.seed.child(run.moves());
        rayon::broadcast(|thread| {
            let mut learner = Learner::new(run, tree, syllabus, seed.child(thread.index() as u64));
            while !should_pause(run.moves()) {
                run.moves.fetch_add(learner.episode(&starts), Ordering::Relaxed);
            }
        });
    })
}
