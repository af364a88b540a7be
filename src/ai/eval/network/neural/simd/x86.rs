//! The forward pass with AVX2 and with AVX-512.

use std::arch::x86_64::*;

use super::super::{Activations, Input, Neural, WEIGHT_BITS};
use super::forward::{self, Register};

#[target_feature(enable = "avx2,bmi1")]
pub fn forward_avx2(neural: &Neural, input: &Input, activations: &mut Activations) {
    forward::forward::<[[__m256i; 2]; 2]>(neural, input, activations);
}

#[target_feature(enable = "avx512bw,bmi1")]
pub fn forward_avx512(neural: &Neural, input: &Input, activations: &mut Activations) {
    forward::forward::<[__m512i; 2]>(neural, input, activations);
}

impl Register for __m256i {
    #[inline(always)]
    fn repeated(pair: i32) -> Self {
        unsafe { _mm256_set1_epi32(pair) }
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        unsafe { _mm256_add_epi16(self, other) }
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        unsafe { _mm256_sub_epi16(self, other) }
    }

    #[inline(always)]
    fn relu(self) -> Self {
        unsafe { _mm256_max_epi16(self, _mm256_setzero_si256()) }
    }

    #[inline(always)]
    fn nonzero_pairs(self) -> u32 {
        unsafe {
            let is_nonzero = _mm256_cmpgt_epi32(self, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(is_nonzero)) as u32
        }
    }

    #[inline(always)]
    fn add_products(self, inputs: Self, weights: Self) -> Self {
        unsafe { _mm256_add_epi32(self, _mm256_madd_epi16(inputs, weights)) }
    }

    #[inline(always)]
    fn narrowed(self, other: Self) -> Self {
        unsafe {
            const BITS: i32 = WEIGHT_BITS as i32;
            _mm256_packs_epi32(_mm256_srai_epi32::<BITS>(self), _mm256_srai_epi32::<BITS>(other))
        }
    }
}

impl Register for __m512i {
    #[inline(always)]
    fn repeated(pair: i32) -> Self {
        unsafe { _mm512_set1_epi32(pair) }
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        unsafe { _mm512_add_epi16(self, other) }
    }

    #[inline(always)]
    fn subtract_words(self, other: Self) -> Self {
        unsafe { _mm512_sub_epi16(self, other) }
    }

    #[inline(always)]
    fn relu(self) -> Self {
        unsafe { _mm512_max_epi16(self, _mm512_setzero_si512()) }
    }

    #[inline(always)]
    fn nonzero_pairs(self) -> u32 {
        unsafe { _mm512_test_epi32_mask(self, self).into() }
    }

    #[inline(always)]
    fn add_products(self, inputs: Self, weights: Self) -> Self {
        unsafe { _mm512_add_epi32(self, _mm512_madd_epi16(inputs, weights)) }
    }

    #[inline(always)]
    fn narrowed(self, other: Self) -> Self {
        unsafe {
            _mm512_packs_epi32(
                _mm512_srai_epi32::<WEIGHT_BITS>(self),
                _mm512_srai_epi32::<WEIGHT_BITS>(other),
            )
        }
    }
}
