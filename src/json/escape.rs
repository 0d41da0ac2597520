//! Finding the bytes of a string that JSON escapes, many at a time.
//!
//! Printing also escapes the control characters that JSON would let through, since terminals obey
//! them: `7f`, and `c2 80` to `c2 9f`.

use crate::wire::high_bits::{self, WINDOW};
use crate::wire::varint::HIGH_BITS;

/// A one in each byte of a word.
pub(super) const EACH: u64 = u64::MAX / 0xff;

/// A bit for each byte of the window for which `test` holds. The compiler makes vector code of it.
#[inline(always)]
pub(super) fn mask_of(window: &[u8; WINDOW], test: impl Fn(u8) -> bool) -> u32 {
    let mut flags = [0; WINDOW];
    for at in 0..WINDOW {
        flags[at] = if test(window[at]) { 0xff } else { 0 };
    }
    high_bits::mask(&flags)
}

/// A bit for each byte in which two windows differ.
#[inline(always)]
pub(super) fn mask_of_differences(one: &[u8; WINDOW], other: &[u8; WINDOW]) -> u32 {
    let mut flags = [0; WINDOW];
    for at in 0..WINDOW {
        flags[at] = if one[at] == other[at] { 0xff } else { 0 };
    }
    !high_bits::mask(&flags)
}

/// Whether a string cannot hold this byte as it is.
#[inline(always)]
pub(super) fn is_reserved(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}

/// Whether this byte may start a character that printing escapes.
#[inline(always)]
pub(super) fn is_suspect(byte: u8) -> bool {
    is_reserved(byte) | (byte == 0x7f) | (byte == 0xc2)
}

/// Whether the text is printable ASCII with no quote or backslash.
///
/// It tests eight bytes at once. The last eight overlap those before them, and a shorter text is
/// repeated to fill them.
#[inline]
pub(super) fn is_plain(text: &[u8]) -> bool {
    if let Some(&last) = text.last_chunk() {
        let mut rest = text;
        while let Some((&word, after @ [_, ..])) = rest.split_first_chunk() {
            if !is_plain_word(u64::from_le_bytes(word)) {
                return false;
            }
            rest = after;
        }
        is_plain_word(u64::from_le_bytes(last))
    } else if let (Some(&first), Some(&last)) = (text.first_chunk(), text.last_chunk()) {
        let [first, last] = [first, last].map(|half| u64::from(u32::from_le_bytes(half)));
        is_plain_word(first | (last << 32))
    } else {
        text.iter()
            .all(|&byte| is_plain_word(EACH * u64::from(byte)))
    }
}

/// Each term sets the high bit of the bytes that it objects to. A carry or a borrow comes only from
/// such a byte, so it cannot change the answer.
#[inline(always)]
fn is_plain_word(word: u64) -> bool {
    (reserved_in(word) | word | word.wrapping_add(EACH)) & HIGH_BITS == 0
}

/// Has the high bit of the word's first byte that [`is_reserved`], and none below it.
#[inline(always)]
pub(super) fn reserved_in(word: u64) -> u64 {
    let below = |word: u64, bound: u8| word.wrapping_sub(EACH * u64::from(bound));
    let equal = |byte: u8| below(word ^ (EACH * u64::from(byte)), 1);
    (below(word, b' ') | equal(b'"') | equal(b'\\')) & !word & HIGH_BITS
}
