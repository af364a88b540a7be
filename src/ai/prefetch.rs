//! Software prefetching: asking the processor for memory before it is needed.

/// Starts fetching an item into the processor's cache on x86-64, and does nothing elsewhere.
/// `index` may lie past the end of `items`.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code)]
    // SAFETY: a prefetch reads nothing, and every x86-64 has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}
