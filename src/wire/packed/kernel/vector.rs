//! Decoding varints eight at a time, on any processor that can shuffle bytes.
//!
//! A varint starts after each byte whose high bit is clear, so one mask of high bits says where all
//! of them start. A *step* takes the varints that start within eight bytes:
//!
//! ```text
//! bytes    96 01 05 ac 02 07 08 09 | 0a ...
//! starts   1  0  1  1  0  1  1  1             one of 256 rows of PATTERNS
//! gather   [96 01 05 ac] [05 ac 02 07] [ac 02 07 08] ...   four bytes from each start
//! cut      [16 01 00 00] [05 00 00 00] [2c 02 00 00] ...   zeros after the varint's last byte
//! join     150           5             300           ...   seven bits from each byte
//! ```
//!
//! All eight lanes are stored, and as many are kept as there were starts: six here. That count is all
//! that a step needs from the one before it, and no step branches.
//!
//! Four bytes hold 28 bits. If some varint nearby is longer, the step gathers the next four bytes of
//! every varint too, and if need be the two after those, and shifts them in.

#![allow(unsafe_code)]

use super::output::{Decoded, Lanes, Output};
use super::portable;

/// How many bytes four steps cover.
const STRIDE: usize = 32;
/// How many bytes they load. The last step starts at byte 24, and for the longest varints it loads 16
/// bytes from 8 further on.
pub(super) const WINDOW: usize = STRIDE + 16;

/// Eight lanes of 32 bits. Having one proves that the processor has the instructions.
pub(super) trait Vector: Copy {
    /// The high bit of each byte, the first in the lowest bit.
    ///
    /// # Safety
    ///
    /// The processor must have the instructions.
    unsafe fn high_bits(bytes: &[u8; WINDOW]) -> u64;

    /// The bytes at the positions in `pattern`.
    ///
    /// # Safety
    ///
    /// The processor must have the instructions.
    unsafe fn gather(bytes: &[u8; 16], pattern: &[u8; 32]) -> Self;

    /// Reads each lane as the first four bytes of a varint. Gives their 28 bits, and all ones in
    /// the lanes whose varint goes on.
    fn join(self) -> (Self, Self);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shift_left<const BITS: i32>(self) -> Self;
    fn shift_right<const BITS: i32>(self) -> Self;

    /// All ones in the lanes that are odd.
    fn is_odd(self) -> Self;

    /// The lanes.
    fn to_bytes(self) -> [u8; 32];

    /// Lanes of 64 bits, from their low and their high halves.
    fn interleave(self, high: Self) -> [u8; 64];
}

/// For each set of starts within eight bytes, the positions of the four bytes from each start.
static PATTERNS: Patterns = {
    let mut rows = [[0; 32]; 256];
    let mut starts = 0;
    while starts < 256 {
        let (mut left, mut at) = (starts, 0);
        while left != 0 {
            rows[starts][at] = (left.trailing_zeros() + at as u32 % 4) as u8;
            at += 1;
            if at % 4 == 0 {
                left &= left - 1;
            }
        }
        starts += 1;
    }
    Patterns(rows)
};

#[repr(align(32))]
struct Patterns([[u8; 32]; 256]);

/// As [`decode`], with no loop, if the run fits a stride and has no varint of more than four bytes.
///
/// # Safety
///
/// The processor must have the instructions of `V`.
#[inline(always)]
pub(super) unsafe fn decode_short<V: Vector, const SIZE: usize, const ZIGZAG: bool>(
    rest: &[u8],
    len: usize,
    lanes: &mut Lanes,
) -> Option<Decoded> {
    let window = rest.first_chunk().filter(|_| len <= STRIDE)?;
    let inside = ((1_u64 << len) - 1) as u32;
    // SAFETY: the caller vouches for the processor.
    let continuing = unsafe { V::high_bits(window) } as u32 & inside;
    let two = continuing & (continuing >> 1);
    if two & (two >> 2) != 0 {
        return None;
    }
    let mut out = Output::new(lanes);
    // SAFETY: the caller vouches for the processor, and the output is empty.
    unsafe { steps::<V, SIZE, ZIGZAG, 1>(window, !(continuing << 1) & inside, len, &mut out) };
    Some(out.finish(len))
}

/// Gives lanes of `SIZE` bytes, as [`super::decode`] describes.
///
/// # Safety
///
/// The processor must have the instructions of `V`.
#[inline(always)]
pub(super) unsafe fn decode<V: Vector, const SIZE: usize, const ZIGZAG: bool>(
    rest: &[u8],
    len: usize,
    lanes: &mut Lanes,
) -> Decoded {
    // `carry` is 1 if the first byte of this stride continues a varint of the one before.
    let (mut out, mut pos, mut carry) = (Output::new(lanes), 0, 0);
    while let Some(window) = rest.get(pos..).and_then(<[u8]>::first_chunk) {
        let inside = (1 << (len - pos).min(WINDOW)) - 1;
        // SAFETY: the caller vouches for the processor.
        let continuing = unsafe { V::high_bits(window) } & inside;
        let starts = (!((continuing << 1) | carry) & inside) as u32;
        // Four continuing bytes in a row mean a varint of more than four bytes, and eight one of more
        // than eight.
        let two = continuing & (continuing >> 1);
        let four = two & (two >> 2);
        // SAFETY: the caller vouches for the processor. The output has room for a lane for each of
        // `STRIDE` bytes: it is empty at first, and the loop ends once it has less.
        unsafe {
            if four == 0 {
                steps::<V, SIZE, ZIGZAG, 1>(window, starts, STRIDE, &mut out);
            } else if SIZE == 4 || four & (four >> 4) == 0 {
                steps::<V, SIZE, ZIGZAG, 2>(window, starts, STRIDE, &mut out);
            } else {
                steps::<V, SIZE, ZIGZAG, 3>(window, starts, STRIDE, &mut out);
            }
        }
        pos += STRIDE;
        if pos >= len {
            return out.finish(len);
        }
        carry = (continuing >> (STRIDE - 1)) & 1;
        if !out.has_room(STRIDE * SIZE) || rest.len() - pos < WINDOW {
            // The last varint may end beyond the stride. It was decoded whole, so skip its rest.
            pos += (continuing >> (STRIDE - 1)).trailing_ones() as usize;
            return out.finish(pos.min(len));
        }
    }
    portable::finish::<SIZE, ZIGZAG>(rest, pos, len, out)
}

/// Decodes the varints at `starts` within the first `len` bytes. It reads only the first `4 * GATHERS`
/// bytes of each, so the caller picks `GATHERS` by the longest varint and by the size of a lane.
///
/// # Safety
///
/// The processor must have the instructions of `V`, and `out` room for `STRIDE` lanes.
#[inline(always)]
unsafe fn steps<V: Vector, const SIZE: usize, const ZIGZAG: bool, const GATHERS: usize>(
    window: &[u8; WINDOW],
    starts: u32,
    len: usize,
    out: &mut Output<'_>,
) {
    for step in 0..STRIDE / 8 {
        // This tests the length and not the starts, as the processor knows that much earlier, and so
        // loses little if it has predicted the branch wrongly.
        if step > 0 && len <= 8 * step {
            return;
        }
        let starts = (starts >> (8 * step)) as u8;
        let pattern = &PATTERNS.0[usize::from(starts)];
        let part = |nth: usize| {
            window[8 * step + 4 * nth..]
                .first_chunk()
                .unwrap_or(&[0; 16])
        };

        // SAFETY: the caller vouches for the processor.
        let (mut low, goes_on) = unsafe { V::gather(part(0), pattern) }.join();
        let mut high = low.xor(low);
        if GATHERS >= 2 {
            // SAFETY: as above.
            let (second, goes_further) = unsafe { V::gather(part(1), pattern) }.join();
            low = low.or(second.and(goes_on).shift_left::<28>());
            high = second.and(goes_on).shift_right::<4>();
            if GATHERS == 3 {
                // SAFETY: as above.
                let (third, _) = unsafe { V::gather(part(2), pattern) }.join();
                high = high.or(third.and(goes_on).and(goes_further).shift_left::<24>());
            }
        }
        if ZIGZAG {
            let sign = low.is_odd();
            low = low.shift_right::<1>();
            if SIZE == 8 {
                low = low.or(high.shift_left::<31>());
            }
            (low, high) = (low.xor(sign), high.shift_right::<1>().xor(sign));
        }

        let kept = u32::from(starts).count_ones() as usize * SIZE;
        // SAFETY: each step writes eight lanes and keeps at most eight, so all four stay within the
        // `STRIDE` lanes that the caller has made sure of.
        unsafe {
            if SIZE == 4 {
                out.write(&low.to_bytes(), kept);
            } else {
                out.write(&low.interleave(high), kept);
            }
        }
    }
}
