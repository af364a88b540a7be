//! The weights being learned, shared between threads without locks: a lost update is only noise.

use std::io;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use memmap2::MmapMut;

use crate::eval::network::features::{FEATURES, WEIGHTS};
use crate::eval::network::{Network, UNITS_PER_MOVE};
use crate::game::GameKind;

pub type FeatureList = [u32; FEATURES];

/// An `f32` that threads may race on.
#[repr(transparent)]
pub struct Shared(AtomicU32);

impl Shared {
    #[inline(always)]
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    #[inline(always)]
    pub fn set(&self, value: f32) {
        self.0.store(value.to_bits(), Relaxed);
    }
}

/// The weights in moves, and after them for each the sum of its errors and of their sizes.
pub struct Weights {
    cells: *const Shared,
    _memory: MmapMut,
}

// SAFETY: `cells` points into the map that the struct owns, and is only used as atomics.
#[expect(unsafe_code)]
unsafe impl Sync for Weights {}

impl Weights {
    pub const CELLS: usize = 3 * WEIGHTS;

    pub fn zeros() -> io::Result<Weights> {
        let mut memory = MmapMut::map_anon(Self::CELLS * size_of::<Shared>())?;
        // Lookups land all over 140 MB, which misses the TLB on small pages. A refusal costs only time.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Weights { cells: memory.as_mut_ptr().cast(), _memory: memory })
    }

    #[expect(unsafe_code)]
    #[inline(always)]
    pub fn cells(&self) -> &[Shared] {
        // SAFETY: the map is page-aligned, zeroed and this long, and lives as long as `self`.
        unsafe { std::slice::from_raw_parts(self.cells, Self::CELLS) }
    }

    #[inline(always)]
    pub fn values(&self) -> &[Shared] {
        &self.cells()[..WEIGHTS]
    }

    #[inline(always)]
    fn errors(&self) -> &[[Shared; 2]] {
        self.cells()[WEIGHTS..].as_chunks().0
    }

    /// How much has been learned through a weight: roughly, how often it is used.
    pub fn experience(&self, index: usize) -> f32 {
        self.errors()[index][1].get()
    }

    #[inline(always)]
    pub fn sum(&self, features: &FeatureList) -> f32 {
        let mut sums = [0.0; 4];
        for (index, &feature) in features.iter().enumerate() {
            sums[index % 4] += self.values()[feature as usize].get();
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }

    /// Starts fetching what [`Self::learn`] will need.
    #[inline(always)]
    pub fn prefetch(&self, features: &FeatureList) {
        for &feature in features {
            let address = self.errors().as_ptr().wrapping_add(feature as usize);
            #[cfg(target_arch = "x86_64")]
            #[expect(unsafe_code)]
            // SAFETY: a prefetch reads nothing, and every x86-64 has SSE.
            unsafe {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
                    address.cast(),
                );
            }
            let _ = address;
        }
    }

    /// Moves the sum towards `target`, and returns where it gets to. By temporal coherence, a
    /// weight whose errors have mostly cancelled out has settled, and moves less.
    #[inline(always)]
    pub fn learn(&self, features: &FeatureList, target: f32) -> f32 {
        let before = self.sum(features);
        let error = target - before;
        let (share, mut moved) = (error / FEATURES as f32, 0.0);
        for &feature in features {
            let (weight, [sum, sizes]) =
                (&self.values()[feature as usize], &self.errors()[feature as usize]);
            let step = share * (sum.get().abs() + 1e-6) / (sizes.get() + 1e-6);
            weight.set(weight.get() + step);
            sum.set(sum.get() + error);
            sizes.set(sizes.get() + error.abs());
            moved += step;
        }
        before + moved
    }

    /// The network as it stands, without the losses of the file.
    pub fn snapshot(&self, game: GameKind) -> Network {
        Network::new(
            game,
            self.values()
                .iter()
                .map(|weight| (weight.get() * UNITS_PER_MOVE).round() as i16)
                .collect(),
        )
    }
}
