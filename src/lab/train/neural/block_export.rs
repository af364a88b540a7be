//! The export of a block network: its section of a file, in the room that the other parts leave.
//!
//! The section holds the differences from the tight network, which the block network began as. A
//! feature's differences are rounded the more coarsely, the more seldom it is active. The grain goes
//! by the inverse square root of its use, which gives the least squared error for a size.

use tilesaver_ai::eval::network::Learnable;
use tilesaver_ai::eval::network::file::{MAX_BYTES, Sections};
use tilesaver_ai::eval::network::neural::features::FEATURES;
use tilesaver_ai::eval::network::neural::file::coded;
use tilesaver_ai::eval::network::neural::{Activations, Kernel, Neural, SURE};
use tilesaver_game::{ClassicTree, GameKind, Seed, Tree};

use super::block_stretches::BlockStretches;
use super::environment::{Curriculum, Environment, best_of};
use super::schedule::GROUP_SIZE;

/// The most bytes of the section. With 6 MB for the other networks, it leaves 0.8 MB for tables.
const MOST_BYTES: usize = 1_200_000;
/// A run is refused if it has less room than this, which even the largest dense layers fit into.
pub const LEAST_BYTES: usize = 900_000;
/// What format 4 adds to a file besides the sections, and the room to keep for a forecast.
const SPARE_BYTES: usize = 32;
/// The moves of each game of a group that are played to count the uses of the features.
const COUNTED_MOVES: usize = 400;
/// The grain of a feature that is never used is 2 to the power of half of one of these. The last
/// makes every difference 0.
const HALF_BITS: std::ops::Range<u32> = 8..52;

/// The bytes that a file with these sections has for a block network, in place of any that it has.
pub fn room(file: &[u8], sections: &Sections) -> usize {
    (MAX_BYTES + sections.block.len()).saturating_sub(file.len() + SPARE_BYTES).min(MOST_BYTES)
}

/// The section for `block`, as exact as fits in `room` bytes.
pub fn section(block: &Neural, tight: &Neural, room: usize) -> Vec<u8> {
    let uses = uses(block);
    let rounded = |half_bits: u32| {
        let mut differences = block.clone();
        let strips = differences.embeddings.iter_mut().zip(&tight.embeddings);
        for ((own, base), uses) in strips.zip(uses.iter().cycle()) {
            let grain = (1_u32 << (half_bits.saturating_sub((uses + 1).ilog2()) / 2)) as f32;
            for (number, &base) in own.0.iter_mut().zip(&base.0) {
                let difference = (f32::from(*number) - f32::from(base)) / grain;
                *number = ((difference.round_ties_even() * grain) as i16).max(-i16::MAX);
            }
        }
        coded(&differences)
    };
    let choices: Vec<_> = HALF_BITS.collect();
    let finest = choices.partition_point(|&half_bits| rounded(half_bits).len() > room);
    rounded(choices[finest.min(choices.len() - 1)])
}

/// How often each feature is active in the afterstates that the network weighs as it practises.
fn uses(block: &Neural) -> Vec<u32> {
    let (tree, activations) = (ClassicTree::shared(), &mut Activations::new(Kernel::widest()));
    let environment = Environment { tree, game: GameKind::Classic, random: Seed(0).random() };
    let (mut curriculum, mut uses) = (BlockStretches::new(environment), vec![0; FEATURES]);
    for game in (0..GROUP_SIZE).cycle().take(GROUP_SIZE * COUNTED_MOVES) {
        let (options, legal) = tree.slides(curriculum.transition(game).outcome);
        let values = std::array::from_fn(|direction| {
            (legal >> direction & 1 == 1).then(|| {
                let input = block.forward(options[direction], 0, 0, activations);
                input.features.iter().for_each(|&feature| uses[usize::from(feature)] += 1);
                ClassicTree::chance(options[direction], &input, &activations.outputs) as f32
                    / SURE as f32
            })
        });
        curriculum.follow(game, options[best_of(values)]);
    }
    uses
}
