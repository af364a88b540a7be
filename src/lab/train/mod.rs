//! Training a network by self-play.

pub mod checkpoint;
pub mod neural;
pub mod tuples;

pub use neural::NeuralTraining;
use tilesaver_ai::eval::Network;
use tilesaver_game::{GameKind, Seed};
pub use tuples::TupleTraining;

/// A callback that is told the moves played so far, and says whether training should pause. Any
/// thread may call it.
pub type ShouldPause<'a> = &'a (dyn Fn(u64) -> bool + Sync);

/// A training run. It trains either an n-tuple network or a neural network.
pub enum Training {
    Tuples(TupleTraining),
    Neural(Box<NeuralTraining>),
}

impl Training {
    pub fn game(&self) -> GameKind {
        match self {
            Training::Tuples(run) => run.spec.game,
            Training::Neural(run) => run.neural().game,
        }
    }

    pub fn seed(&self) -> Seed {
        match self {
            Training::Tuples(run) => run.seed,
            Training::Neural(run) => run.seed,
        }
    }

    /// The moves played in this run, without those of a network that it started from.
    pub fn moves(&self) -> u64 {
        match self {
            Training::Tuples(run) => run.moves(),
            Training::Neural(run) => run.moves,
        }
    }

    /// Plays and learns on every thread of the current rayon pool, until the run has `goal` moves
    /// or it is told to pause.
    pub fn learn(&mut self, goal: u64, should_pause: ShouldPause) -> std::io::Result<()> {
        match self {
            Training::Tuples(run) => run.learn(goal, should_pause)?,
            Training::Neural(run) => run.learn(goal, should_pause),
        }
        Ok(())
    }

    /// The network as it stands, without the rounding that fits it into a file.
    pub fn snapshot(&self) -> Network {
        match self {
            Training::Tuples(run) => run.snapshot(),
            Training::Neural(run) => run.snapshot(),
        }
    }

    /// The most faithful network file that fits the size limit.
    pub fn export(&self) -> Vec<u8> {
        match self {
            Training::Tuples(run) => tuples::export(run),
            Training::Neural(run) => run.export(),
        }
    }
}
