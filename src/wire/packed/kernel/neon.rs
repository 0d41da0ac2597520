//! The vector kernel's instructions on aarch64, where two registers stand for one vector.
//!
//! This file is compiled only if NEON is enabled for the whole program, which is all that the
//! intrinsics need.

#![allow(unsafe_code)]

use core::arch::aarch64::*;

use zerocopy::transmute;

use super::output::{Decoded, Lanes};
use super::vector::{self, Vector, WINDOW};

pub(crate) fn name() -> &'static str {
    "neon"
}

#[inline(never)]
pub(super) fn decode<const SIZE: usize, const ZIGZAG: bool>(
    rest: &[u8],
    len: usize,
    lanes: &mut Lanes,
) -> Decoded {
    // SAFETY: NEON is enabled.
    unsafe {
        match vector::decode_short::<Neon, SIZE, ZIGZAG>(rest, len, lanes) {
            Some(decoded) => decoded,
            None => vector::decode::<Neon, SIZE, ZIGZAG>(rest, len, lanes),
        }
    }
}

#[derive(Clone, Copy)]
struct Neon([uint32x4_t; 2]);

impl Neon {
    #[inline(always)]
    fn zip(self, other: Self, apply: impl Fn(uint32x4_t, uint32x4_t) -> uint32x4_t) -> Self {
        Self([apply(self.0[0], other.0[0]), apply(self.0[1], other.0[1])])
    }

    #[inline(always)]
    fn map(self, apply: impl Fn(uint32x4_t) -> uint32x4_t) -> Self {
        Self([apply(self.0[0]), apply(self.0[1])])
    }
}

impl Vector for Neon {
    #[inline(always)]
    unsafe fn high_bits(bytes: &[u8; WINDOW]) -> u64 {
        let [a, b, c]: [int8x16_t; 3] = transmute!(*bytes);
        let weights: uint8x16_t = transmute!([0x8040_2010_0804_0201_u64; 2]);
        // SAFETY: NEON is enabled.
        unsafe {
            // Each byte with its high bit set becomes its bit of the mask, and neighbours add up.
            let bit = |bytes| vandq_u8(vcltzq_s8(bytes), weights);
            let fours = vpaddq_u8(vpaddq_u8(bit(a), bit(b)), vpaddq_u8(bit(c), vdupq_n_u8(0)));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    unsafe fn gather(bytes: &[u8; 16], pattern: &[u8; 32]) -> Self {
        let (bytes, [a, b]): (uint8x16_t, [uint8x16_t; 2]) =
            (transmute!(*bytes), transmute!(*pattern));
        // SAFETY: NEON is enabled.
        let halves = unsafe { [vqtbl1q_u8(bytes, a), vqtbl1q_u8(bytes, b)] };
        Self(transmute!(halves))
    }

    #[inline(always)]
    fn join(self) -> (Self, Self) {
        // SAFETY: NEON is enabled.
        unsafe {
            let last_bytes = self.map(|bytes| vbicq_u32(vdupq_n_u32(0x8080_8080), bytes));
            let joined = self.zip(last_bytes, |bytes, last_bytes| {
                // This masks off the bytes after the varint's end. `avx2.rs` works an example.
                let kept = vsubq_u32(last_bytes, vdupq_n_u32(1));
                let groups = vandq_u32(vandq_u32(bytes, vdupq_n_u32(0x7f7f_7f7f)), kept);
                let groups = vreinterpretq_u16_u32(groups);
                let pairs =
                    vreinterpretq_u32_u16(vsliq_n_u16::<7>(groups, vshrq_n_u16::<8>(groups)));
                vsliq_n_u32::<14>(pairs, vshrq_n_u32::<16>(pairs))
            });
            (joined, last_bytes.map(|last_bytes| vceqzq_u32(last_bytes)))
        }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: NEON is enabled.
        self.zip(other, |a, b| unsafe { vandq_u32(a, b) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: NEON is enabled.
        self.zip(other, |a, b| unsafe { vorrq_u32(a, b) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: NEON is enabled.
        self.zip(other, |a, b| unsafe { veorq_u32(a, b) })
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        // SAFETY: NEON is enabled.
        self.map(|lanes| unsafe { vshlq_n_u32::<BITS>(lanes) })
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        // SAFETY: NEON is enabled.
        self.map(|lanes| unsafe { vshrq_n_u32::<BITS>(lanes) })
    }

    #[inline(always)]
    fn is_odd(self) -> Self {
        // SAFETY: NEON is enabled.
        self.map(|lanes| unsafe { vtstq_u32(lanes, vdupq_n_u32(1)) })
    }

    #[inline(always)]
    fn to_bytes(self) -> [u8; 32] {
        transmute!(self.0)
    }

    #[inline(always)]
    fn interleave(self, high: Self) -> [u8; 64] {
        let ([a, b], [c, d]) = (self.0, high.0);
        // SAFETY: NEON is enabled.
        let quarters = unsafe {
            [
                vzip1q_u32(a, c),
                vzip2q_u32(a, c),
                vzip1q_u32(b, d),
                vzip2q_u32(b, d),
            ]
        };
        transmute!(quarters)
    }
}
