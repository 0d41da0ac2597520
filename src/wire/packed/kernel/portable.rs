//! The kernel for any processor, and for the last bytes of a buffer.
//!
//! Each byte adds seven bits to the number so far, which is then stored in the next lane. Only a byte
//! that ends a varint moves on to another lane and clears the number, so no branch depends on the data.
//! For `96 01`, it stores 22 and then 150 in the same lane.

#![allow(unsafe_code)]

use super::output::{Decoded, Lanes, Output};
use crate::wire::packed::packing::Packing;

#[allow(dead_code, reason = "some targets always have a vector kernel")]
pub(crate) fn name() -> &'static str {
    "portable"
}

/// Gives lanes of `SIZE` bytes, as [`super::decode`] describes.
#[allow(dead_code, reason = "some targets always have a vector kernel")]
#[inline(never)]
pub(super) fn decode<const SIZE: usize, const ZIGZAG: bool>(
    rest: &[u8],
    len: usize,
    lanes: &mut Lanes,
) -> Decoded {
    finish::<SIZE, ZIGZAG>(rest, 0, len, Output::new(lanes))
}

/// Decodes on from `pos`, where a varint starts.
#[inline(always)]
pub(super) fn finish<const SIZE: usize, const ZIGZAG: bool>(
    rest: &[u8],
    pos: usize,
    len: usize,
    mut out: Output<'_>,
) -> Decoded {
    let packing = match (SIZE, ZIGZAG) {
        (4, true) => Packing::Zigzag32,
        (_, true) => Packing::Zigzag64,
        _ => Packing::Varint64,
    };
    let (mut bits, mut shift) = (0_u64, 0_u32);
    for (at, &byte) in (pos..).zip(rest.get(pos..len).unwrap_or_default()) {
        if !out.has_room(SIZE) {
            return out.finish(at);
        }
        bits |= u64::from(byte & 0x7f).wrapping_shl(shift);
        let is_last = byte < 0x80;
        let lane = packing.lane(bits).to_le_bytes();
        // SAFETY: there is room for `SIZE` bytes, as was just checked, and no more are kept.
        unsafe { out.write(&lane[..SIZE], SIZE * usize::from(is_last)) };
        let goes_on = u64::from(is_last).wrapping_sub(1);
        (bits, shift) = (bits & goes_on, shift.wrapping_add(7) & goes_on as u32);
    }
    out.finish(len)
}

/// A run of fixed-width numbers is an array of lanes already.
#[inline(never)]
pub(super) fn copy(rest: &[u8], len: usize, lanes: &mut Lanes) -> Decoded {
    let (mut out, len) = (Output::new(lanes), len.min(size_of::<Lanes>()));
    let bytes = rest.get(..len).unwrap_or_default();
    // SAFETY: the output is empty, and `bytes` are no more than it holds.
    unsafe { out.write(bytes, bytes.len()) };
    out.finish(len)
}
