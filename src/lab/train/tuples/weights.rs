//! The weights of one stage as they are learned. Threads share them without locks, as in Hogwild!,
//! since a lost update is only noise.
//!
//! Training adds two things that the finished network lacks. Each table has a helper table, which
//! is indexed by only four of the tuple's six cells (redundant encoding). And each weight has two
//! error sums, of its errors and of their absolute values, which set its own learning rate
//! (temporal coherence).

use std::io;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use memmap2::MmapMut;
use tilesaver_ai::eval::network::tuples::UNITS_PER_MOVE;
use tilesaver_ai::eval::network::tuples::features::{
    ACTIVE_FEATURES, FeatureList, SYMBOLS, TABLE_SIZE, TABLES, WEIGHTS,
};
use tilesaver_ai::prefetch::prefetch;

/// The number of weights in a helper table. Its four cells are the whole line of a hook-shaped
/// tuple, or a square of a 2x3 tuple. A helper's weight learns for 144 patterns at once, and is
/// added into theirs when the network is written.
const HELPER_SIZE: usize = SYMBOLS.pow(4);
/// The network's weights, and after them those of the helpers.
const LEARNED_WEIGHTS: usize = WEIGHTS + TABLES * HELPER_SIZE;
/// How many helper weights a board selects: one for each feature but the set of big tiles.
const HELPERS: usize = ACTIVE_FEATURES - 1;
/// The share of its error sums that a copy from [`Weights::promoted`] starts with.
const ERROR_SUMS_KEPT: f32 = 0.001;

/// The index of the helper's weight for a feature of this table.
#[inline(always)]
fn helper(table: usize, feature: u32) -> u32 {
    let index = feature - (table * TABLE_SIZE) as u32;
    // The first two tables are those of the hook, whose line is the top four digits of the index.
    let slot = if table < 2 { index / SYMBOLS.pow(2) as u32 } else { index % HELPER_SIZE as u32 };
    (WEIGHTS + table * HELPER_SIZE) as u32 + slot
}

/// The helpers' indices for a board's features. Those come in groups of seven, and each group uses
/// the same tables in the same order.
#[inline(always)]
fn helpers(features: &FeatureList) -> impl Iterator<Item = [u32; 7]> {
    features.as_chunks().0.iter().map(|&[a, b, c, d, e, f, g]| {
        [
            helper(0, a),
            helper(1, b),
            helper(2, c),
            helper(0, d),
            helper(1, e),
            helper(2, f),
            helper(3, g),
        ]
    })
}

/// An `f32` that threads may race on.
#[repr(transparent)]
pub struct AtomicF32(AtomicU32);

impl AtomicF32 {
    #[inline(always)]
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, value: f32) {
        self.0.store(value.to_bits(), Relaxed);
    }
}

/// One stage's weights, in units of moves. After them come two sums for each weight, which temporal
/// coherence needs: that of its errors, and that of their absolute values.
pub struct Weights {
    cells: *const AtomicF32,
    _memory: MmapMut,
}

// SAFETY: `cells` points into the map that the struct owns, and is only used as atomics.
#[expect(unsafe_code)]
unsafe impl Sync for Weights {}

impl Weights {
    /// How many numbers a stage holds: each weight and its two sums.
    pub const CELLS: usize = 3 * LEARNED_WEIGHTS;

    pub fn zeros() -> io::Result<Weights> {
        let mut memory = MmapMut::map_anon(Self::CELLS * size_of::<AtomicF32>())?;
        // Lookups land all over 140 MB, which misses the TLB on small pages. The result is ignored,
        // since training without huge pages is only slower.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Weights { cells: memory.as_mut_ptr().cast(), _memory: memory })
    }

    /// A copy for a later stage. It has the same weights and learning rates, but its error sums are
    /// scaled down, so that the rates soon adapt.
    pub fn promoted(&self) -> io::Result<Weights> {
        let copy = Weights::zeros()?;
        for (index, (new, old)) in copy.cells().iter().zip(self.cells()).enumerate() {
            new.set(old.get() * if index < LEARNED_WEIGHTS { 1.0 } else { ERROR_SUMS_KEPT });
        }
        Ok(copy)
    }

    /// All the numbers, in the order in which a checkpoint stores them.
    #[expect(unsafe_code)]
    #[inline(always)]
    pub fn cells(&self) -> &[AtomicF32] {
        // SAFETY: the map is page-aligned, zeroed and this long, and lives as long as `self`.
        unsafe { std::slice::from_raw_parts(self.cells, Self::CELLS) }
    }

    /// The weights, without their error sums.
    #[inline(always)]
    pub fn values(&self) -> &[AtomicF32] {
        &self.cells()[..LEARNED_WEIGHTS]
    }

    #[inline(always)]
    fn errors(&self) -> &[[AtomicF32; 2]] {
        self.cells()[LEARNED_WEIGHTS..].as_chunks().0
    }

    /// The sum of a weight's absolute errors, which tells roughly how often the weight is used.
    pub fn experience(&self, index: usize) -> f32 {
        self.errors()[index][1].get()
    }

    /// The value of a board with these features, in moves.
    #[inline(always)]
    pub fn sum(&self, features: &FeatureList) -> f32 {
        let weight = |feature: u32| self.values()[feature as usize].get();
        let mut sum = weight(features[ACTIVE_FEATURES - 1]);
        for (own, helpers) in features.as_chunks::<7>().0.iter().zip(helpers(features)) {
            let pair = |at: usize| weight(own[at]) + weight(helpers[at]);
            sum += (pair(0) + pair(1) + pair(2) + pair(3)) + (pair(4) + pair(5) + pair(6));
        }
        sum
    }

    /// A weight as the network holds it: with its helper's added, and in the network's units.
    pub fn with_helper(&self, index: usize) -> f32 {
        let table = index / TABLE_SIZE;
        let helper =
            (table < TABLES).then(|| self.values()[helper(table, index as u32) as usize].get());
        UNITS_PER_MOVE * (self.values()[index].get() + helper.unwrap_or(0.0))
    }

    /// Starts fetching what [`Self::sum`] will need, since training mostly waits for memory.
    #[inline(always)]
    pub fn prefetch_values(&self, features: &FeatureList) {
        features.iter().for_each(|&feature| prefetch(self.values(), feature as usize));
    }

    /// Starts fetching what [`Self::learn`] will need.
    #[inline(always)]
    pub fn prefetch_all(&self, features: &FeatureList) {
        self.prefetch_values(features);
        features.iter().for_each(|&feature| prefetch(self.errors(), feature as usize));
    }

    /// Moves the value of these features towards `target`, and returns the new value. This is
    /// temporal coherence learning: a weight whose errors have mostly cancelled out has settled,
    /// and moves less.
    #[inline(always)]
    pub fn learn(&self, features: &FeatureList, target: f32, learning_rate: f32) -> f32 {
        let before = self.sum(features);
        let error = target - before;
        let (share, mut moved) = (learning_rate * error / (ACTIVE_FEATURES + HELPERS) as f32, 0.0);
        let mut update = |feature: u32| {
            let (weight, [sum, sizes]) =
                (&self.values()[feature as usize], &self.errors()[feature as usize]);
            let step = share * (sum.get().abs() + 1e-6) / (sizes.get() + 1e-6);
            weight.set(weight.get() + step);
            sum.set(sum.get() + error);
            sizes.set(sizes.get() + error.abs());
            moved += step;
        };
        helpers(features).for_each(|helpers| helpers.into_iter().for_each(&mut update));
        features.iter().copied().for_each(update);
        before + moved
    }
}
