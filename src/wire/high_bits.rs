//! The high bits of 16, 32 or 64 bytes as one mask, the first byte's in the lowest bit.
//!
//! They tell ASCII from the rest, and where varints end. Bytes that start `96 01 05 ac 02` give a mask
//! that ends in the bits `01001`.

#![allow(unsafe_code)]

/// How many bytes one mask covers.
pub(crate) const WINDOW: usize = 32;

#[inline(always)]
pub(super) fn double_mask(bytes: &[u8; 2 * WINDOW]) -> u64 {
    let [low, high]: [[u8; WINDOW]; 2] = zerocopy::transmute!(*bytes);
    u64::from(mask(&low)) | (u64::from(mask(&high)) << WINDOW)
}

#[inline(always)]
pub(crate) fn mask(bytes: &[u8; WINDOW]) -> u32 {
    let [low, high]: [[u8; 16]; 2] = zerocopy::transmute!(*bytes);
    half_mask(low) | (half_mask(high) << 16)
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline(always)]
pub(super) fn half_mask(bytes: [u8; 16]) -> u32 {
    let vector: core::arch::x86_64::__m128i = zerocopy::transmute!(bytes);
    // SAFETY: the intrinsic needs only SSE2, which this function's `cfg` requires.
    unsafe { core::arch::x86_64::_mm_movemask_epi8(vector) as u32 }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(super) use portable_half_mask as half_mask;

/// The same without vector instructions. The multiplication adds up eight shifted copies of a word, so
/// that its eight high bits land side by side in the top byte.
#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
pub(super) fn portable_half_mask(bytes: [u8; 16]) -> u32 {
    let words: [[u8; 8]; 2] = zerocopy::transmute!(bytes);
    let masks = words.map(|word| {
        let high = u64::from_le_bytes(word) & super::varint::HIGH_BITS;
        (high.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
    });
    u16::from_le_bytes(masks).into()
}
