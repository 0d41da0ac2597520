//! Varints and zigzag.
//!
//! A varint holds seven bits a byte, low bits first, and every byte but the last has its high bit
//! set: 300 is `ac 02`, which is `0x2c + (0x02 << 7)`. [`decode`] reads one that way.
//!
//! [`decode_word`] and [`encode_word`] work on eight bytes at once. The first clear high bit of a word
//! marks the varint's end. [`gather`] then squeezes out the high bits in three steps, by joining
//! bytes to pairs, pairs to fours and fours to the whole. [`spread`] does the reverse.

pub(crate) const MAX_BYTES: usize = 10;
pub(crate) const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// The value and the length of the varint that starts `bytes`, if it ends within ten of them.
#[inline]
pub(crate) fn decode(bytes: &[u8]) -> Option<(u64, usize)> {
    let mut value = 0;
    for (i, &byte) in bytes.iter().take(MAX_BYTES).enumerate() {
        value |= u64::from(byte & 0x7f) << (7 * i);
        if byte < 0x80 {
            return Some((value, i + 1));
        }
    }
    None
}

/// As [`decode`], for a varint that ends within `word`.
#[inline(always)]
pub(crate) fn decode_word(word: u64) -> Option<(u64, usize)> {
    let stops = !word & HIGH_BITS;
    if stops == 0 {
        return None;
    }
    let len = stops.trailing_zeros() as usize / 8 + 1;
    // The mask has all bits up to the first stop, and so drops the bytes after the varint.
    Some((gather(word & (stops ^ (stops - 1))), len))
}

/// Where the payload that begins at `start` ends, found from the length before it.
///
/// In `0a ac 02 [300 bytes]`, the byte before the payload, `02`, ends the length. Going back from there,
/// each byte with its high bit set belongs to the length too, and the first without ends the tag.
#[cold]
pub(crate) fn payload_end(bytes: &[u8], start: usize) -> usize {
    let before = bytes.get(..start.saturating_sub(1)).unwrap_or_default();
    let continuing = before.iter().rev().take_while(|&&byte| byte >= 0x80);
    let length = decode(&bytes[before.len() - continuing.count()..]);
    start.saturating_add(length.map_or(0, |(len, _)| len as usize))
}

/// Joins the low seven bits of each byte.
#[inline(always)]
pub(crate) fn gather(word: u64) -> u64 {
    const BYTES: u64 = 0x007f_007f_007f_007f;
    const PAIRS: u64 = 0x0000_3fff_0000_3fff;
    let word = (word & BYTES) + (((word >> 8) & BYTES) << 7);
    let word = (word & PAIRS) + (((word >> 16) & PAIRS) << 14);
    (word & 0x0000_0000_0fff_ffff) | ((word >> 32) << 28)
}

/// Spreads the low 56 bits over the low seven bits of each byte.
#[inline(always)]
pub(crate) const fn spread(value: u64) -> u64 {
    let word = (value & 0x0fff_ffff) | ((value & 0x00ff_ffff_f000_0000) << 4);
    let word = (word & 0x0000_3fff_0000_3fff) | ((word & 0x0fff_c000_0fff_c000) << 2);
    (word & 0x007f_007f_007f_007f) | ((word & 0x3f80_3f80_3f80_3f80) << 1)
}

/// How many bytes the shortest varint of `value` takes.
#[inline(always)]
pub(crate) const fn len(value: u64) -> usize {
    // 9/64 stands in for 1/7, and is exact for up to 64 bits.
    (((value | 1).ilog2() * 9 + 73) / 64) as usize
}

/// The varint of a value below 2^56, as a little-endian word and its length.
#[inline(always)]
pub(crate) const fn encode_word(value: u64) -> (u64, usize) {
    let len = len(value);
    (
        spread(value) | (0x0080_8080_8080_8080 >> (64 - 8 * len)),
        len,
    )
}

/// The varint of any value, and its length.
pub(crate) fn encode(mut value: u64) -> ([u8; MAX_BYTES], usize) {
    let mut bytes = [0; MAX_BYTES];
    let len = len(value);
    for byte in &mut bytes[..len] {
        *byte = value as u8 | 0x80;
        value >>= 7;
    }
    bytes[len - 1] &= 0x7f;
    (bytes, len)
}

/// Maps a signed number to the unsigned one that `sint32` and `sint64` send.
///
/// ```
/// assert_eq!([0, -1, 1, -2].map(wireview::raw::encode_zigzag), [0, 1, 2, 3]);
/// ```
#[inline(always)]
pub const fn encode_zigzag(value: i64) -> u64 {
    ((value << 1) ^ (value >> 63)) as u64
}

/// The inverse of [`encode_zigzag`]. For a `sint32`, pass only the low 32 bits of the varint.
///
/// ```
/// assert_eq!([0, 1, 2, 3].map(wireview::raw::decode_zigzag), [0, -1, 1, -2]);
/// ```
#[inline(always)]
pub const fn decode_zigzag(value: u64) -> i64 {
    (value >> 1) as i64 ^ -((value & 1) as i64)
}
