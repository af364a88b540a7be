//! Teaching a network's neural part: Q-learning on thousands of games side by side.
//!
//! The games are played with the same whole numbers as any other. Only the corrections are worked
//! out in floating point, on a finer copy of the weights that is rounded after every step.

mod coach;
mod dense;
mod embeddings;
mod environment;
mod export;
mod factors;
mod minibatch;
mod self_play;
mod tight_stretches;
mod whole_games;

use std::sync::Arc;

use coach::Coach;
use dense::DenseLayers;
use embeddings::Embeddings;
use minibatch::{GROUP_SIZE, Minibatch};
use rayon::prelude::*;
use self_play::Group;
use tilesaver_ai::eval::Network;
use tilesaver_ai::eval::network::file::{FileError, Loader, Sections};
use tilesaver_ai::eval::network::neural::{Architecture, Neural};
use tilesaver_game::{GameKind, Seed};

use super::ShouldPause;

/// A step of learning takes a move from each game of at most this many groups.
const MOST_GROUPS_A_STEP: u64 = 16;
/// The learning rate of a network that knows nothing yet.
const FIRST_RATE: f32 = 0.0012;
/// The optimisers start with no history, after a resume too, and need some before they can be trusted.
const WARM_UP_STEPS: f32 = 200.0;

/// The shape and the horizon of a new neural part. An n-tuple part takes much of a file's room, and
/// as a coach it answers for what lies far ahead.
fn design(network: &Network) -> (Architecture, u16) {
    let (width, horizon) = match (network.game, &network.tuples) {
        (_, None) => (8, 256),
        (GameKind::Classic, Some(_)) => (6, 160),
        (GameKind::Threes, Some(_)) => (3, 256),
    };
    (Architecture { width, hidden: 1 }, horizon)
}

/// The network in a file, and its n-tuple part as a file of its own.
fn loaded(file: &[u8], game: GameKind) -> Result<(Network, Vec<u8>), FileError> {
    let tuple_file = Sections::of(file, game)?.tuple_file.into();
    Ok((Loader::new(file, game)?.finish(), tuple_file))
}

pub struct NeuralTraining {
    pub seed: Seed,
    pub moves: u64,
    network: Network,
    /// The network's n-tuple part as a file, or nothing. Training leaves that part as it is.
    tuple_file: Vec<u8>,
    embeddings: Embeddings,
    layers: DenseLayers,
    /// These three are empty until the first step.
    coach: Option<Arc<Coach>>,
    groups: Vec<Box<dyn Group>>,
    minibatches: Vec<Minibatch>,
    steps: usize,
}

impl NeuralTraining {
    pub fn new(game: GameKind, seed: Seed) -> NeuralTraining {
        Self::starting_from(Network { game, tuples: None, neural: None }, Vec::new(), seed)
    }

    /// A network that has only an n-tuple part gets a neural part.
    pub fn from_file(file: &[u8], game: GameKind, seed: Seed) -> Result<NeuralTraining, FileError> {
        let (network, tuple_file) = loaded(file, game)?;
        Ok(Self::starting_from(network, tuple_file, seed))
    }

    /// Puts another file's n-tuple part in the place of its own, before the first step. Returns
    /// false, and changes nothing, if that file has none.
    pub fn take_coach(&mut self, file: &[u8]) -> Result<bool, FileError> {
        let (coach, tuple_file) = loaded(file, self.network.game)?;
        if coach.tuples.is_none() {
            return Ok(false);
        }
        (self.network.tuples, self.tuple_file) = (coach.tuples, tuple_file);
        Ok(true)
    }

    fn starting_from(mut network: Network, tuple_file: Vec<u8>, seed: Seed) -> NeuralTraining {
        let (game, random) = (network.game, &mut seed.random());
        let (embeddings, layers) = match &network.neural {
            Some(neural) => (Embeddings::of(game, neural), DenseLayers::of(neural)),
            None => {
                let (architecture, horizon) = design(&network);
                network.neural = Some(Neural::zeros(game, architecture, horizon));
                (
                    Embeddings::random(game, architecture, random),
                    DenseLayers::random(&network, architecture, random),
                )
            }
        };
        let (groups, minibatches) = (Vec::new(), Vec::new());
        let mut run = NeuralTraining {
            seed,
            moves: 0,
            network,
            tuple_file,
            embeddings,
            layers,
            coach: None,
            groups,
            minibatches,
            steps: 0,
        };
        run.round_weights();
        run
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn neural(&self) -> &Neural {
        self.network.neural.as_ref().expect("a run starts by adding one")
    }

    pub fn tuple_file(&self) -> &[u8] {
        &self.tuple_file
    }

    /// The fine copy of every weight, in the order of a checkpoint.
    pub fn weights(&self) -> impl Iterator<Item = f32> {
        self.embeddings.weights().chain(self.layers.weights())
    }

    /// A run as a checkpoint holds it. `None` if the weights do not fit the network.
    pub fn restored(
        network: Network,
        tuple_file: Vec<u8>,
        seed: Seed,
        weights: &[f32],
    ) -> Option<NeuralTraining> {
        let mut run = Self::starting_from(network, tuple_file, seed);
        if run.weights().count() != weights.len()
            || !weights.iter().all(|weight| weight.is_finite())
        {
            return None;
        }
        let slots = run.embeddings.weights_mut().chain(run.layers.weights_mut());
        slots.zip(weights).for_each(|(slot, &weight)| *slot = weight);
        run.round_weights();
        Some(run)
    }

    pub(super) fn learn(&mut self, goal: u64, should_pause: ShouldPause) {
        while self.moves < goal && !should_pause(self.moves) {
            self.add_groups();
            self.step(self.rate(goal));
        }
    }

    /// News of a loss travels one move back with each step, so a young network gains most from many
    /// small steps. An older one gains more from large steps, which are less noisy.
    fn add_groups(&mut self) {
        let Neural { architecture, experience, .. } = *self.neural();
        let count = (experience >> 18).isqrt().clamp(1, MOST_GROUPS_A_STEP) as usize;
        let missing = count - self.groups.len();
        if missing > 0 {
            if self.coach.is_none() && self.network.parts_take_turns() {
                self.coach = self.network.tuples.clone().map(|tuples| Coach::new(tuples).into());
            }
            let (coach, seed) = (self.coach.as_ref(), self.seed.child(self.moves));
            self.groups.extend(self_play::groups(&self.network, coach, missing, seed));
            self.minibatches.resize_with(count, || Minibatch::new(architecture));
        }
    }

    /// Falls evenly to 0 at the goal, over the network's whole life: the more it knew at the start
    /// of this run, the less it is shaken up.
    fn rate(&self, goal: u64) -> f32 {
        let left = (goal - self.moves) as f32;
        let warmth = ((self.steps + 1) as f32 / WARM_UP_STEPS).min(1.0);
        FIRST_RATE * warmth * left / (left + self.neural().experience as f32)
    }

    fn step(&mut self, rate: f32) {
        self.groups.par_iter_mut().zip(&mut self.minibatches).with_max_len(1).for_each(
            |(group, minibatch)| {
                group.play(&self.network, minibatch);
                minibatch.backpropagate(&self.layers);
            },
        );
        let neural = self.network.neural.as_mut().expect("a run starts by adding one");
        rayon::join(
            || self.embeddings.learn(&self.minibatches, rate, &mut neural.embeddings),
            || self.layers.learn(&self.minibatches, rate),
        );
        self.layers.round_into(neural);
        let moves = (self.groups.len() * GROUP_SIZE) as u64;
        neural.experience = neural.experience.saturating_add(moves);
        (self.moves, self.steps) = (self.moves + moves, self.steps + 1);
    }

    fn round_weights(&mut self) {
        let neural = self.network.neural.as_mut().expect("a run starts by adding one");
        self.embeddings.round_into(&mut neural.embeddings);
        self.layers.round_into(neural);
    }
}
