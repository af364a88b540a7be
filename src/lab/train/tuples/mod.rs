//! Trains an n-tuple network by temporal-difference (TD) learning from self-play.
//!
//! A stage is one whole set of weights, as in multi-stage TD learning. A long run of 2048 has a
//! second stage for the endgame. A stretch is a fixed number of moves of a game, and episodes start
//! from every stretch.

mod curriculum;
mod export;
mod learner;
mod start_pool;
mod weights;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use curriculum::Curriculum;
pub use export::export;
use learner::Learner;
use start_pool::StartPool;
use tilesaver_ai::eval::network::tuples::features::WEIGHTS;
use tilesaver_ai::eval::network::tuples::{TupleSpec, Tuples};
use tilesaver_ai::eval::network::{Learnable, Network};
use tilesaver_game::{ClassicTree, GameKind, Seed, ThreesTree};
pub use weights::Weights;

use super::ShouldPause;

/// After how many moves a run of 2048 gives the endgame a stage of its own. That stage would learn
/// very slowly from weights of 0, so until then the endgame shares the weights of the easier
/// stretches.
const MOVES_BEFORE_THE_ENDGAME: u64 = 1_200_000_000;

/// A training run of an n-tuple network.
pub struct TupleTraining {
    pub spec: TupleSpec,
    pub seed: Seed,
    /// How many moves the run has played, on all threads together.
    pub moves: AtomicU64,
    /// The weights of each stage. The endgame's come second.
    pub stages: Vec<Weights>,
    self_play: SelfPlay,
}

/// The training loop for one game's tree. It plays and learns on every thread of the current rayon
/// pool until it is told to pause, and keeps its [`StartPool`] from one call to the next.
type SelfPlay = Box<dyn Fn(&TupleTraining, ShouldPause) + Sync>;

impl TupleTraining {
    /// A run with one stage, whose weights are all 0.
    pub fn new(game: GameKind, seed: Seed) -> std::io::Result<TupleTraining> {
        TupleTraining::with_spec(TupleSpec { game, has_endgame: false }, seed)
    }

    /// A run with the stages of `spec`, whose weights are all 0.
    pub(super) fn with_spec(spec: TupleSpec, seed: Seed) -> std::io::Result<TupleTraining> {
        let stages = (0..spec.stages()).map(|_| Weights::zeros()).collect::<Result<_, _>>()?;
        Ok(TupleTraining {
            spec,
            seed,
            moves: AtomicU64::new(0),
            stages,
            self_play: self_play(spec),
        })
    }

    /// After how many moves [`Self::add_endgame`] is due, or `None` if the run needs no further
    /// stage.
    fn endgame_due(&self) -> Option<u64> {
        let is_missing = self.spec.game == GameKind::Classic && !self.spec.has_endgame;
        is_missing.then_some(MOVES_BEFORE_THE_ENDGAME)
    }

    /// Adds the endgame's stage by weight promotion: it starts as a copy of the first stage, and
    /// goes on learning by itself.
    pub fn add_endgame(&mut self) -> std::io::Result<()> {
        self.stages.push(self.stages[0].promoted()?);
        self.spec.has_endgame = true;
        self.self_play = self_play(self.spec);
        Ok(())
    }

    /// The network as it stands, with its weights rounded but not compressed.
    pub(super) fn snapshot(&self) -> Network {
        let weights = self
            .stages
            .iter()
            .flat_map(|stage| (0..WEIGHTS).map(|index| stage.with_helper(index).round() as i16));
        Network::of_tuples(Tuples::new(self.spec, weights.collect()))
    }

    pub fn moves(&self) -> u64 {
        self.moves.load(Ordering::Relaxed)
    }

    /// Trains until the run has played `goal` moves, or is told to pause.
    pub(super) fn learn(&mut self, goal: u64, should_pause: ShouldPause) -> std::io::Result<()> {
        while self.moves() < goal && !should_pause(self.moves()) {
            if self.endgame_due().is_some_and(|due| self.moves() >= due) {
                self.add_endgame()?;
            }
            let until = goal.min(self.endgame_due().unwrap_or(u64::MAX));
            (self.self_play)(self, &|moves| moves >= until || should_pause(moves));
        }
        Ok(())
    }
}

fn self_play(spec: TupleSpec) -> SelfPlay {
    match spec.game {
        GameKind::Classic => self_play_on(ClassicTree::shared(), Curriculum::of(spec)),
        GameKind::Threes => self_play_on(ThreesTree::shared(), Curriculum::of(spec)),
    }
}

fn self_play_on<T: Learnable<Node: Send> + Sync>(tree: T, curriculum: Curriculum) -> SelfPlay {
    let starts = Mutex::new(StartPool::new(curriculum));
    Box::new(move |run, should_pause| {
        let seed = run.seed.child(run.moves());
        rayon::broadcast(|thread| {
            let mut learner =
                Learner::new(run, tree, curriculum, seed.child(thread.index() as u64));
            while !should_pause(run.moves()) {
                run.moves.fetch_add(learner.episode(&starts), Ordering::Relaxed);
            }
        });
    })
}
