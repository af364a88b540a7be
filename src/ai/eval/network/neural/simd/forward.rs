//! The forward pass, written once for every kind of register.

use bytemuck::{Pod, cast, cast_slice};

use super::super::dense::Dense;
use super::super::features::{ACTIVE_FEATURES, FEATURES, FeatureList};
use super::super::{Activations, Architecture, Block, LANES, Neural, WEIGHT_BITS};
use crate::prefetch::prefetch;

/// A SIMD register, seen as 16-bit words or as 32-bit sums. All addition wraps.
pub trait Register: Pod {
    /// The number of 32-bit sums that the register holds.
    const SUMS: usize = size_of::<Self>() / 4;

    /// A register with this pair of words in every 32 bits.
    fn repeated(pair: i32) -> Self;
    fn add_words(self, other: Self) -> Self;
    fn subtract_words(self, other: Self) -> Self;
    fn relu(self) -> Self;
    /// A bit for each pair of words in which either is not 0. No word may be negative.
    fn nonzero_pairs(self) -> u32;
    /// Adds to each sum the dot product of a pair of inputs and a pair of weights.
    fn add_products(self, inputs: Self, weights: Self) -> Self;
    /// Drops [`WEIGHT_BITS`] bits of each sum in both registers, and saturates it to a word. The
    /// result takes four words from each register in turn.
    fn narrowed(self, other: Self) -> Self;
}

/// Two registers act as one of twice the size. Nested pairs make a register as large as a block, so
/// the forward pass needs no loop within a block.
impl<R: Register> Register for [R; 2] {
    #[inline(always)]
    fn repeated(pair: i32) -> Self {
        [R::repeated(pair); 2]
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        [self[0].add_words(other[0]), self[1].add_words(other[1])]
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        [self[0].subtract_words(other[0]), self[1].subtract_words(other[1])]
    }

    #[inline(always)]
    fn relu(self) -> Self {
        [self[0].relu(), self[1].relu()]
    }

    #[inline(always)]
    fn nonzero_pairs(self) -> u32 {
        self[0].nonzero_pairs() | self[1].nonzero_pairs() << R::SUMS
    }

    #[inline(always)]
    fn add_products(self, inputs: Self, weights: Self) -> Self {
        [self[0].add_products(inputs[0], weights[0]), self[1].add_products(inputs[1], weights[1])]
    }

    #[inline(always)]
    fn narrowed(self, other: Self) -> Self {
        [self[0].narrowed(other[0]), self[1].narrowed(other[1])]
    }
}

// SAFETY: a block is 128 bytes of plain numbers, with no padding.
unsafe impl bytemuck::Zeroable for Block {}
// SAFETY: any 128 bytes are a valid block, and a block has no padding.
unsafe impl Pod for Block {}

const PAIRS_A_BLOCK: usize = LANES / 2;
const MOST_PAIRS: usize = Architecture::LARGEST.width * PAIRS_A_BLOCK;

/// The forward pass. `B` is a register as large as a block.
#[inline(always)]
pub fn forward<B: Register>(
    neural: &Neural,
    features: &FeatureList,
    activations: &mut Activations,
) {
    accumulate::<B>(neural, features, activations);
    let mut units = &mut activations.units[..];
    let mut nonzero = [0; MOST_PAIRS];
    for layer in &neural.layers {
        let (inputs, rest) = units.split_at_mut(layer.inputs / LANES);
        let nonzero = list_nonzero_pairs::<B>(inputs, &mut nonzero);
        let pairs = cast_slice(inputs);
        if layer.outputs < LANES {
            activations.outputs = cast(group_sums::<B>(layer, 0, pairs, nonzero));
        }
        for (index, block) in rest[..layer.outputs / LANES].iter_mut().enumerate() {
            let low = rounded(group_sums::<B>(layer, 2 * index, pairs, nonzero));
            let high = rounded(group_sums::<B>(layer, 2 * index + 1, pairs, nonzero));
            *block = cast(low.narrowed(high).relu());
        }
        units = rest;
    }
}

/// Adds half of the unit that narrowing drops, so that narrowing rounds to the nearest.
#[inline(always)]
fn rounded<B: Register>(sums: B) -> B {
    sums.add_products(B::repeated(1), B::repeated(1 << (WEIGHT_BITS - 1)))
}

/// Sums the features' embeddings in the accumulator, and applies ReLU. Boards that follow each
/// other in a search share most features, so this updates the last sum if fewer than half have
/// changed.
#[inline(always)]
fn accumulate<B: Register>(neural: &Neural, features: &FeatureList, activations: &mut Activations) {
    let (mut changes, mut count) = ([(0, 0); ACTIVE_FEATURES.next_power_of_two()], ACTIVE_FEATURES);
    if let Some(earlier) = &activations.features {
        count = 0;
        for (&old, &new) in earlier.iter().zip(features) {
            changes[count % changes.len()] = (old, new);
            count += usize::from(old != new);
        }
    }
    let strips: &[[B; FEATURES]] = cast_slice(&neural.embeddings).as_chunks().0;
    for ((strip, stored), units) in
        strips.iter().zip(&mut activations.accumulator).zip(&mut activations.units)
    {
        let mut sum = B::repeated(0);
        if 2 * count < ACTIVE_FEATURES {
            sum = cast(*stored);
            for &(old, new) in &changes[..count] {
                sum = sum.subtract_words(strip[usize::from(old)]);
                sum = sum.add_words(strip[usize::from(new)]);
                prefetch_in_next(strip, new);
            }
        } else {
            for &feature in features {
                sum = sum.add_words(strip[usize::from(feature)]);
                prefetch_in_next(strip, feature);
            }
        }
        (*stored, *units) = (cast(sum), cast(sum.relu()));
    }
    activations.features = Some(*features);
}

/// Prefetches a feature's block in the strip after this one. The embeddings are larger than a
/// core's cache, and waiting for them takes as long as all the arithmetic.
#[inline(always)]
fn prefetch_in_next<B: Register>(strip: &[B; FEATURES], feature: u16) {
    let (lines, first) = (cast_slice::<_, [u8; 64]>(strip), 2 * (FEATURES + usize::from(feature)));
    prefetch(lines, first);
    prefetch(lines, first + 1);
}

/// Lists the pairs of inputs in which either is not 0. After ReLU most inputs are 0, and their
/// weights need not be read.
#[inline(always)]
fn list_nonzero_pairs<'a, B: Register>(
    inputs: &[Block],
    list: &'a mut [u16; MOST_PAIRS],
) -> &'a [u16] {
    let mut count = 0;
    for (index, blocks) in inputs.chunks(2).enumerate() {
        let mut pairs = 0;
        for (half, &block) in blocks.iter().enumerate() {
            pairs |= u64::from(cast::<_, B>(block).nonzero_pairs()) << (half * PAIRS_A_BLOCK);
        }
        while pairs != 0 {
            list[count % MOST_PAIRS] =
                (2 * PAIRS_A_BLOCK * index) as u16 + pairs.trailing_zeros() as u16;
            (count, pairs) = (count + 1, pairs & (pairs - 1));
        }
    }
    &list[..count]
}

/// The weighted sums of one group of a layer's outputs, from the pairs of inputs in `nonzero`.
#[inline(always)]
fn group_sums<B: Register>(layer: &Dense, group: usize, pairs: &[i32], nonzero: &[u16]) -> B {
    let weights: &[B] = &cast_slice(&layer.weights)[group * pairs.len()..][..pairs.len()];
    let mut sums: B = cast(layer.biases[group]);
    for &pair in nonzero {
        let pair = usize::from(pair);
        sums = sums.add_products(B::repeated(pairs[pair]), weights[pair]);
    }
    sums
}
