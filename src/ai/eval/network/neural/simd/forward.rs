//! The forward pass, written once for every kind of register.

use std::hint::select_unpredictable;

use bytemuck::{Pod, cast, cast_slice};
use tilesaver_game::Packed;

use super::super::dense::Dense;
use super::super::features::{ACTIVE_FEATURES, FEATURES};
use super::super::{
    Accumulator, Activations, Architecture, Block, Input, LANES, Neural, WEIGHT_BITS,
};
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
pub fn forward<B: Register>(neural: &Neural, input: &Input, activations: &mut Activations) {
    accumulate::<B>(neural, input, activations);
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

/// Sums the features' embeddings in an accumulator, and applies ReLU. Boards that lie close in a
/// search share most features, so this starts from the sum of the nearest recent board if fewer
/// than half have changed.
#[inline(always)]
fn accumulate<B: Register>(neural: &Neural, input: &Input, activations: &mut Activations) {
    let Activations { recent, oldest, units, .. } = activations;
    let nearest = nearest(recent, input.board);
    let (mut changes, mut count) = ([(0, 0); ACTIVE_FEATURES.next_power_of_two()], 0);
    for (&old, &new) in recent[nearest].features.iter().zip(&input.features) {
        changes[count % changes.len()] = (old, new);
        count += usize::from(old != new);
    }
    let strips: &[[B; FEATURES]] = cast_slice(&neural.embeddings).as_chunks().0;
    for (index, (strip, units)) in strips.iter().zip(units).enumerate() {
        let mut sum = B::repeated(0);
        if 2 * count < ACTIVE_FEATURES {
            sum = cast(recent[nearest].sums[index]);
            for &(old, new) in &changes[..count] {
                sum = sum.subtract_words(strip[usize::from(old)]);
                sum = sum.add_words(strip[usize::from(new)]);
                prefetch_in_next(strip, new);
            }
        } else {
            for &feature in &input.features {
                sum = sum.add_words(strip[usize::from(feature)]);
                prefetch_in_next(strip, feature);
            }
        }
        (recent[*oldest].sums[index], *units) = (cast(sum), cast(sum.relu()));
    }
    (recent[*oldest].board, recent[*oldest].features) = (input.board, input.features);
    *oldest = (*oldest + 1) % recent.len();
}

/// The index of the accumulator whose board has the most cells in common with `board`.
#[inline(always)]
fn nearest(accumulators: &[Accumulator], board: Packed) -> usize {
    let mut nearest = (0, 0);
    for (index, accumulator) in accumulators.iter().enumerate() {
        let same_cells = Packed(accumulator.board.0 ^ board.0).empty_bits().count_ones();
        nearest = select_unpredictable(same_cells > nearest.0, (same_cells, index), nearest);
    }
    nearest.1
}

/// Prefetches a feature's block in the strip after this one. The embeddings are larger than a
/// core's cache, and waiting for them takes as long as all the arithmetic.
#[inline(always)]
fn prefetch_in_next<B: Register>(strip: &[B; FEATURES], feature: u16) {
    let (lines, first) = (cast_slice::<_, [u8; 64]>(strip), 2 * (FEATURES + usize::from(feature)));
    prefetch(lines, first);
    prefetch(lines, first + 1);
}

/// For each number of four bits, the places of the bits that are set. Each place is a 16-bit word,
/// and the lowest comes first.
const PLACES_OF_BITS: [u64; 16] = {
    let (mut table, mut bits) = ([0; 16], 1_usize);
    while bits < 16 {
        table[bits] = table[bits & (bits - 1)] << 16 | bits.trailing_zeros() as u64;
        bits += 1;
    }
    table
};

/// Lists the pairs of inputs in which either is not 0. After ReLU many inputs are 0, and their
/// weights need not be read.
///
/// To avoid branches, each step looks at four pairs and writes four words. The next step overwrites
/// those that were not needed.
#[inline(always)]
fn list_nonzero_pairs<'a, B: Register>(
    inputs: &[Block],
    list: &'a mut [u16; MOST_PAIRS],
) -> &'a [u16] {
    const IN_EACH_WORD: u64 = 0x0001_0001_0001_0001;
    let (mut count, mut first_pair) = (0, 0);
    for &block in inputs {
        let pairs = cast::<_, B>(block).nonzero_pairs();
        for step in 0..PAIRS_A_BLOCK / 4 {
            let bits = pairs >> (4 * step) & 15;
            let words: [u16; 4] = cast(first_pair + PLACES_OF_BITS[bits as usize]);
            list[count..count + 4].copy_from_slice(&words);
            count += bits.count_ones() as usize;
            first_pair += 4 * IN_EACH_WORD;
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
