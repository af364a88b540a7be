//! The forward pass with WebAssembly's simd128.

use std::arch::wasm32::*;

use super::super::{Activations, Input, Neural, WEIGHT_BITS};
use super::forward::{self, Register};

#[target_feature(enable = "simd128")]
pub fn forward(neural: &Neural, input: &Input, activations: &mut Activations) {
    forward::forward::<[[[v128; 2]; 2]; 2]>(neural, input, activations);
}

impl Register for v128 {
    #[inline(always)]
    fn repeated(pair: i32) -> Self {
        i32x4_splat(pair)
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        i16x8_add(self, other)
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        i16x8_sub(self, other)
    }

    #[inline(always)]
    fn relu(self) -> Self {
        i16x8_max(self, i16x8_splat(0))
    }

    #[inline(always)]
    fn nonzero_pairs(self) -> u32 {
        i32x4_bitmask(i32x4_gt(self, i32x4_splat(0))).into()
    }

    #[inline(always)]
    fn add_products(self, inputs: Self, weights: Self) -> Self {
        i32x4_add(self, i32x4_dot_i16x8(inputs, weights))
    }

    #[inline(always)]
    fn narrowed(self, other: Self) -> Self {
        i16x8_narrow_i32x4(i32x4_shr(self, WEIGHT_BITS), i32x4_shr(other, WEIGHT_BITS))
    }
}
