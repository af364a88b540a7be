//! The choice of the SIMD instructions that run the forward pass. All give the same result.

// The intrinsics in the modules below run only through a `Kernel`, which is made only once the
// processor is known to have them.
#![expect(unsafe_code)]

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32"))]
mod forward;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "wasm32")]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::{Activations, Input, Neural};

/// An implementation of the forward pass that this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel {
    pub name: &'static str,
    forward: unsafe fn(&Neural, &Input, &mut Activations),
}

impl Kernel {
    /// The forward pass without SIMD.
    pub const PLAIN: Kernel = Kernel { name: "plain", forward: super::plain::forward };

    /// The kernel for playing: AVX2, NEON or simd128, where there is one. AVX-512 would gain little
    /// here, and slows some processors' clocks.
    pub fn for_play() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") {
            return Kernel { name: "avx2", forward: x86::forward_avx2 };
        }
        #[cfg(target_arch = "aarch64")]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Kernel { name: "neon", forward: neon::forward };
        }
        #[cfg(target_arch = "wasm32")]
        return Kernel { name: "simd128", forward: simd128::forward };
        #[cfg(not(target_arch = "wasm32"))]
        Kernel::PLAIN
    }

    /// The kernel with the widest registers. It suits training, whose matrix products use them
    /// anyway.
    pub fn widest() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("bmi1") {
            return Kernel { name: "avx512", forward: x86::forward_avx512 };
        }
        Kernel::for_play()
    }

    #[inline(always)]
    pub(super) fn forward(self, neural: &Neural, input: &Input, activations: &mut Activations) {
        // SAFETY: a kernel is only made for a processor that has its instructions.
        unsafe { (self.forward)(neural, input, activations) }
    }
}
