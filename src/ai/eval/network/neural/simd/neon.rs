//! The forward pass with Arm's NEON.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::super::{Activations, Input, Neural, WEIGHT_BITS};
use super::forward::{self, Register};

#[target_feature(enable = "neon")]
pub fn forward(neural: &Neural, input: &Input, activations: &mut Activations) {
    forward::forward::<[[[int16x8_t; 2]; 2]; 2]>(neural, input, activations);
}

impl Register for int16x8_t {
    #[inline(always)]
    fn repeated(pair: i32) -> Self {
        unsafe { cast(vdupq_n_s32(pair)) }
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        unsafe { vaddq_s16(self, other) }
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        unsafe { vsubq_s16(self, other) }
    }

    #[inline(always)]
    fn relu(self) -> Self {
        unsafe { vmaxq_s16(self, vdupq_n_s16(0)) }
    }

    #[inline(always)]
    fn nonzero_pairs(self) -> u32 {
        unsafe { vaddvq_u32(vandq_u32(vcgtzq_s32(cast(self)), cast([1_u32, 2, 4, 8]))) }
    }

    #[inline(always)]
    fn add_products(self, inputs: Self, weights: Self) -> Self {
        unsafe {
            let low = vmull_s16(vget_low_s16(inputs), vget_low_s16(weights));
            cast(vaddq_s32(cast(self), vpaddq_s32(low, vmull_high_s16(inputs, weights))))
        }
    }

    #[inline(always)]
    fn narrowed(self, other: Self) -> Self {
        unsafe {
            const BITS: i32 = WEIGHT_BITS as i32;
            vqshrn_high_n_s32::<BITS>(vqshrn_n_s32::<BITS>(cast(self)), cast(other))
        }
    }
}
