//! The vector kernel's instructions on x86-64.

#![allow(unsafe_code)]

use core::arch::x86_64::*;

use zerocopy::transmute;

use super::output::{Decoded, Lanes};
use super::portable;
use super::vector::{self, Vector, WINDOW};
use crate::wire::cpu::{has_avx2, is_known_to_have_avx2};

pub(crate) fn name() -> &'static str {
    if has_avx2() { "avx2" } else { portable::name() }
}

#[inline(always)]
pub(super) fn decode<const SIZE: usize, const ZIGZAG: bool>(
    rest: &[u8],
    len: usize,
    lanes: &mut Lanes,
) -> Decoded {
    if is_known_to_have_avx2() {
        // SAFETY: the processor has the features, as was just checked.
        return unsafe { decode_with_avx2::<SIZE, ZIGZAG>(rest, len, lanes) };
    }
    detect_and_decode::<SIZE, ZIGZAG>(rest, len, lanes)
}

#[cold]
#[inline(never)]
fn detect_and_decode<const SIZE: usize, const ZIGZAG: bool>(
    rest: &[u8],
    len: usize,
    lanes: &mut Lanes,
) -> Decoded {
    if has_avx2() {
        // SAFETY: the processor has the features, as was just checked.
        unsafe { decode_with_avx2::<SIZE, ZIGZAG>(rest, len, lanes) }
    } else {
        portable::decode::<SIZE, ZIGZAG>(rest, len, lanes)
    }
}

/// # Safety
///
/// The processor must have AVX2, BMI1, BMI2 and POPCNT.
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
unsafe fn decode_with_avx2<const SIZE: usize, const ZIGZAG: bool>(
    rest: &[u8],
    len: usize,
    lanes: &mut Lanes,
) -> Decoded {
    // SAFETY: the caller vouches for the processor.
    unsafe {
        match vector::decode_short::<Avx2, SIZE, ZIGZAG>(rest, len, lanes) {
            Some(decoded) => decoded,
            None => decode_any::<SIZE, ZIGZAG>(rest, len, lanes),
        }
    }
}

/// Out of line, so that a short run saves no registers.
///
/// # Safety
///
/// As for [`decode_with_avx2`].
#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
unsafe fn decode_any<const SIZE: usize, const ZIGZAG: bool>(
    rest: &[u8],
    len: usize,
    lanes: &mut Lanes,
) -> Decoded {
    // SAFETY: the caller vouches for the processor.
    unsafe { vector::decode::<Avx2, SIZE, ZIGZAG>(rest, len, lanes) }
}

// INVARIANT: if one exists, the processor has AVX2. Only the unsafe `gather` makes one without
// having one.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    #[inline(always)]
    unsafe fn high_bits(bytes: &[u8; WINDOW]) -> u64 {
        let [a, b, last]: [[u8; 16]; 3] = transmute!(*bytes);
        let (first, last): (__m256i, __m128i) = (transmute!([a, b]), transmute!(last));
        // SAFETY: the caller vouches for the processor.
        let (low, high) = unsafe { (_mm256_movemask_epi8(first), _mm_movemask_epi8(last)) };
        u64::from(low as u32) | (u64::from(high as u32) << 32)
    }

    #[inline(always)]
    unsafe fn gather(bytes: &[u8; 16], pattern: &[u8; 32]) -> Self {
        let (bytes, pattern): (__m128i, __m256i) = (transmute!(*bytes), transmute!(*pattern));
        // SAFETY: the caller vouches for the processor.
        Self(unsafe { _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytes), pattern) })
    }

    #[inline(always)]
    fn join(self) -> (Self, Self) {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let last_bytes = _mm256_andnot_si256(self.0, _mm256_set1_epi8(-0x80));
            // `last_bytes` has the high bit of each byte that could end a varint, and the lowest of them
            // does. Subtracting one sets all bits below that, and above it leaves only high bits, which
            // are dropped anyway. For `96 01 05 ac`, it turns `00 80 80 00` into `ff 7f 80 00`.
            let kept = _mm256_add_epi32(last_bytes, _mm256_set1_epi32(-1));
            let groups = _mm256_and_si256(_mm256_and_si256(self.0, _mm256_set1_epi8(0x7f)), kept);
            // Two multiply-adds: byte pairs by 1 and 2^7, and then their sums by 1 and 2^14.
            let pairs = _mm256_maddubs_epi16(_mm256_set1_epi16(0x8001_u16 as i16), groups);
            (
                Self(_mm256_madd_epi16(pairs, _mm256_set1_epi32(0x4000_0001))),
                Self(_mm256_cmpeq_epi32(last_bytes, _mm256_setzero_si256())),
            )
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: `self` proves that the processor has AVX2.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: `self` proves that the processor has AVX2.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: `self` proves that the processor has AVX2.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        // SAFETY: `self` proves that the processor has AVX2.
        Self(unsafe { _mm256_slli_epi32::<BITS>(self.0) })
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        // SAFETY: `self` proves that the processor has AVX2.
        Self(unsafe { _mm256_srli_epi32::<BITS>(self.0) })
    }

    #[inline(always)]
    fn is_odd(self) -> Self {
        // SAFETY: `self` proves that the processor has AVX2.
        Self(unsafe { _mm256_srai_epi32::<31>(self.shift_left::<31>().0) })
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 32] {
        transmute!(self.0)
    }

    #[inline(always)]
    fn interleave(self, high: Self) -> [u8; 64] {
        // SAFETY: `self` proves that the processor has AVX2.
        let halves = unsafe {
            // Unpacking works within each half of a register, so the middle quarters change places.
            let a = _mm256_unpacklo_epi32(self.0, high.0);
            let b = _mm256_unpackhi_epi32(self.0, high.0);
            [
                _mm256_permute2x128_si256::<0x20>(a, b),
                _mm256_permute2x128_si256::<0x31>(a, b),
            ]
        };
        transmute!(halves)
    }
}
