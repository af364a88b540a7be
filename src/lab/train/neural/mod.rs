//! Training a neural network by Q-learning, on thousands of games side by side.
//!
//! The games are divided into groups, each of which one thread plays. A step plays one move in
//! every game (`self_play`), backpropagates the errors (`minibatch`), and updates the weights
//! (`embeddings` and `dense`). `design` and `schedule` hold the hyperparameters.
//!
//! The training is quantisation-aware: its games are played by the same integer network as any
//! other game. The updates go to a floating-point master copy of the weights, which is rounded into
//! that network after every step.

mod block_export;
mod block_stretches;
mod coach;
mod companion;
mod dense;
mod design;
mod embeddings;
mod environment;
mod export;
mod factors;
mod minibatch;
mod schedule;
mod self_play;
mod tight_stretches;
mod whole_games;

use std::sync::Arc;

use coach::Coach;
use companion::Companion;
use dense::DenseLayers;
use design::Design;
use embeddings::Embeddings;
use minibatch::Minibatch;
use rayon::prelude::*;
use schedule::GROUP_SIZE;
use self_play::{Group, Learner};
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::{FileError, Loader, Sections};
use tilesaver_ai::eval::network::neural::Neural;
use tilesaver_game::{GameKind, Seed};

use super::ShouldPause;

/// Why a block network cannot be trained for a file.
#[derive(Debug, thiserror::Error)]
pub enum BlockError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("--block needs a network with an n-tuple part and a neural part")]
    OtherKind,
    #[error("the file has no room for a block network; solve its tables with fewer --boards")]
    NoRoom,
}

/// A training run of a neural network.
pub struct NeuralTraining {
    pub seed: Seed,
    /// The moves played in this run, without those of a network that it started from.
    pub moves: u64,
    /// The integer network, which plays the games.
    neural: Neural,
    companion: Companion,
    /// The companion's network file, or no bytes. A checkpoint includes it as it is.
    companion_file: Vec<u8>,
    /// `embeddings` and `layers` are the master copy of the weights.
    embeddings: Embeddings,
    layers: DenseLayers,
    /// The coach, the groups and their minibatches are made when a step first needs them. A
    /// checkpoint holds none of them.
    coach: Option<Arc<Coach>>,
    groups: Vec<Box<dyn Group>>,
    minibatches: Vec<Minibatch>,
    /// The steps since the run started or resumed.
    steps: usize,
}

impl NeuralTraining {
    /// A run that starts from random weights.
    pub fn new(game: GameKind, seed: Seed) -> NeuralTraining {
        Self::untrained(game, Companion::None, seed)
    }

    /// A run that goes on from a network file. If the file holds only an n-tuple network, the run
    /// trains a new neural network beside it.
    pub fn from_file(file: &[u8], game: GameKind, seed: Seed) -> Result<NeuralTraining, FileError> {
        let (network, companion_file) = loaded(file, game)?;
        let companion = Companion::of(network.tuples());
        let run = match network.neural() {
            Some(neural) => Self::continuing(neural.clone(), companion, seed),
            None => Self::untrained(game, companion, seed),
        };
        Ok(NeuralTraining { companion_file, ..run })
    }

    /// A run that teaches the block to a copy of the neural network in a file of 2048, or goes on with
    /// the file's block network.
    pub fn for_block(file: &[u8], seed: Seed) -> Result<NeuralTraining, BlockError> {
        let network = Loader::new(file, GameKind::Classic)?.finish();
        let Network::Alternating { tight, additions, .. } = &network else {
            return Err(BlockError::OtherKind);
        };
        if block_export::room(file, &Sections::of(file, GameKind::Classic)?)
            < block_export::LEAST_BYTES
        {
            return Err(BlockError::NoRoom);
        }
        let mut neural = Neural::clone(additions.block.as_ref().unwrap_or(tight));
        if additions.block.is_none() {
            neural.experience = schedule::BLOCK_HEAD_START;
        }
        let run = Self::continuing(neural, Companion::Block(network), seed);
        Ok(NeuralTraining { companion_file: file.into(), ..run })
    }

    /// A run as a checkpoint holds it. `neural` gives only the architecture, the horizon and the
    /// experience. Returns `None` if `companion_file` is damaged, or if the weights do not fit.
    pub(super) fn restored(
        neural: Neural,
        companion_file: &[u8],
        seed: Seed,
        weights: &[f32],
    ) -> Option<NeuralTraining> {
        let mut run = Self::continuing(neural, Companion::None, seed);
        if !companion_file.is_empty() {
            let network = Loader::new(companion_file, run.neural.game).ok()?.finish();
            run.companion_file = companion_file.into();
            run.companion = match network {
                Network::Alternating { .. } => Companion::Block(network),
                _ => Companion::of(network.tuples()),
            };
        }
        if run.weights().count() != weights.len()
            || !weights.iter().all(|weight| weight.is_finite())
        {
            return None;
        }
        let slots = run.embeddings.weights_mut().chain(run.layers.weights_mut());
        slots.zip(weights).for_each(|(slot, &weight)| *slot = weight);
        Some(run.with_weights_rounded())
    }

    /// Replaces the run's n-tuple network with the one in `file`. This must come before the first
    /// step. Returns false, and changes nothing, if that file has no n-tuple network.
    pub fn take_coach(&mut self, file: &[u8]) -> Result<bool, FileError> {
        let (network, companion_file) = loaded(file, self.neural.game)?;
        let Some(tuples) = network.tuples() else { return Ok(false) };
        (self.companion, self.companion_file) = (Companion::of(Some(tuples)), companion_file);
        Ok(true)
    }

    fn untrained(game: GameKind, companion: Companion, seed: Seed) -> NeuralTraining {
        let (design, random) = (Design::beside(&companion), &mut seed.random());
        let neural = Neural::zeros(game, design.architecture, design.horizon);
        let run = NeuralTraining {
            embeddings: Embeddings::random(game, design.architecture, random),
            layers: DenseLayers::random(&design, random),
            ..Self::continuing(neural, companion, seed)
        };
        run.with_weights_rounded()
    }

    fn continuing(neural: Neural, companion: Companion, seed: Seed) -> NeuralTraining {
        NeuralTraining {
            seed,
            moves: 0,
            embeddings: Embeddings::of(&neural),
            layers: DenseLayers::of(&neural),
            neural,
            companion,
            companion_file: Vec::new(),
            coach: None,
            groups: Vec::new(),
            minibatches: Vec::new(),
            steps: 0,
        }
    }

    /// Rounds the master copy of the weights into the integer network.
    fn with_weights_rounded(mut self) -> NeuralTraining {
        self.embeddings.round_into(&mut self.neural.embeddings);
        self.layers.round_into(&mut self.neural);
        self
    }

    pub fn neural(&self) -> &Neural {
        &self.neural
    }

    /// The file of the run's n-tuple network, or of the networks that a block network will join. It
    /// has no bytes if the neural network learns alone.
    pub fn companion_file(&self) -> &[u8] {
        &self.companion_file
    }

    /// Whether the run trains a block network.
    pub fn is_for_block(&self) -> bool {
        matches!(self.companion, Companion::Block(_))
    }

    /// The master copy of every weight, in the order of a checkpoint.
    pub fn weights(&self) -> impl Iterator<Item = f32> {
        self.embeddings.weights().chain(self.layers.weights())
    }

    pub(super) fn snapshot(&self) -> Network {
        let Companion::Block(network) = &self.companion else {
            return Network::of_neural(self.neural.clone(), self.companion.tuples());
        };
        let mut network = network.clone();
        if let Network::Alternating { additions, .. } = &mut network {
            additions.block = Some(self.neural.clone().into());
        }
        network
    }

    pub(super) fn learn(&mut self, goal: u64, should_pause: ShouldPause) {
        while self.moves < goal && !should_pause(self.moves) {
            self.add_groups();
            self.step(schedule::rate(self.steps, self.neural.experience, goal - self.moves));
        }
    }

    /// Starts the groups that the schedule calls for and the run still lacks.
    fn add_groups(&mut self) {
        let count = schedule::groups(self.neural.experience);
        let missing = count - self.groups.len();
        if missing > 0 {
            if let Companion::Coach(tuples) = &self.companion {
                self.coach.get_or_insert_with(|| Coach::new(tuples.clone()).into());
            }
            let learner = Learner { neural: &self.neural, companion: &self.companion };
            let (coach, seed) = (self.coach.as_ref(), self.seed.child(self.moves));
            self.groups.extend(self_play::groups(learner, coach, missing, seed));
            self.minibatches.resize_with(count, || Minibatch::new(self.neural.architecture));
        }
    }

    /// Plays one move in every game, and updates the weights once.
    fn step(&mut self, rate: f32) {
        let learner = Learner { neural: &self.neural, companion: &self.companion };
        self.groups.par_iter_mut().zip(&mut self.minibatches).with_max_len(1).for_each(
            |(group, minibatch)| {
                group.play(learner, minibatch);
                minibatch.backpropagate(self.layers.matrices());
            },
        );
        rayon::join(
            || self.embeddings.learn(&self.minibatches, rate, &mut self.neural.embeddings),
            || self.layers.learn(&self.minibatches, rate),
        );
        self.layers.round_into(&mut self.neural);
        let moves = (self.groups.len() * GROUP_SIZE) as u64;
        self.neural.experience = self.neural.experience.saturating_add(moves);
        (self.moves, self.steps) = (self.moves + moves, self.steps + 1);
    }
}

/// The network in a file, and its n-tuple network as a file of its own.
fn loaded(file: &[u8], game: GameKind) -> Result<(Network, Vec<u8>), FileError> {
    let companion_file = Sections::of(file, game)?.tuple_file.into();
    Ok((Loader::new(file, game)?.finish(), companion_file))
}
