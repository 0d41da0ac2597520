//! Asking for bytes before they are needed.
//!
//! Each length in a list says where the next one lies, so the processor cannot load ahead by itself,
//! and waits for the cache at every element.

#![allow(unsafe_code)]

/// How far ahead to ask.
const AHEAD: usize = 1024;

/// Hints that the bytes some way after `pos` will soon be read. They need not exist.
#[inline(always)]
pub(super) fn ahead_of(bytes: &[u8], pos: usize) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let address = bytes.as_ptr().wrapping_add(pos).wrapping_add(AHEAD);
        // SAFETY: a prefetch reads nothing and never faults, and the `cfg` requires its feature.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) };
    }
    let _ = (bytes, pos, AHEAD);
}
