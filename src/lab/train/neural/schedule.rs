//! The training schedule of a neural network: batch size, learning rate and optimiser settings.
//!
//! A step plays one move in every game, and updates the weights once. The games come in groups, so
//! the number of groups sets the batch size.

/// The games in a group, which one thread plays side by side. There are few enough of them for the
/// matrices of their minibatch to stay in a core's cache.
pub const GROUP_SIZE: usize = 256;
const MOST_GROUPS: u64 = 16;

/// The experience that a block network starts with. It starts as a copy of a network that knows
/// only the snake, so it needs nearly the rate of a new one, but not the smallest batches.
pub const BLOCK_HEAD_START: u64 = 24_000_000;

/// The learning rate of a network that knows nothing yet.
const FIRST_RATE: f32 = 0.0012;
/// The rate rises from 0 over this many steps, because the optimisers start with no history, after
/// a resume too.
const WARM_UP_STEPS: f32 = 200.0;
/// The share of the learning rate that applies to the vector which a feature has to itself. The
/// vectors of factors, which features share, see far more boards and get the full rate.
pub const OWN_RATE_SHARE: f32 = 0.5;

/// Adam's β₁, and Muon's momentum: the share of the running mean of gradients that a step keeps.
pub const MOMENTUM: f32 = 0.9;
/// Adam's β₂: the same for the running mean of squared gradients.
const SQUARE_MOMENTUM: f32 = 0.99;
/// Decoupled weight decay, as in AdamW. In the embeddings it keeps the accumulator well inside the
/// range of a 16-bit number.
pub const EMBEDDING_DECAY: f32 = 0.05;
pub const DENSE_DECAY: f32 = 0.1;

/// The number of groups in a step, for a network that has learned from `experience` moves.
///
/// Each step carries the effect of a lost game back by only one move, so a young network gains most
/// from many small batches. An older one gains more from large batches, which are less noisy. The
/// number grows as the square root of the experience, and reaches 2 after about a million moves.
pub fn groups(experience: u64) -> usize {
    (experience >> 18).isqrt().clamp(1, MOST_GROUPS) as usize
}

/// The learning rate after `steps` steps since the run started or resumed.
///
/// It falls linearly to 0 at the run's goal, counted over the network's whole life. So the more a
/// network knew at the start of a run, the lower the rate at which that run starts.
pub fn rate(steps: usize, experience: u64, moves_left: u64) -> f32 {
    let left = moves_left as f32;
    let warmth = ((steps + 1) as f32 / WARM_UP_STEPS).min(1.0);
    FIRST_RATE * warmth * left / (left + experience as f32)
}

/// The weight of the latest squared gradient in Adam's running mean. The first updates take a plain
/// mean, which does the work of Adam's bias correction.
#[inline(always)]
pub fn freshness(updates: f32) -> f32 {
    updates.recip().max(1.0 - SQUARE_MOMENTUM)
}
