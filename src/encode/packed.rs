//! Writing packed varints with few branches.
//!
//! Whether the next number takes one byte or two is hard to predict. So numbers go in blocks, and
//! one test of a whole block chooses arithmetic that suits its widest number. That arithmetic is
//! the same for each number, and the compiler does it in vector registers.

use super::sink::short_varint;
use super::tail::Tail;
use crate::wire::varint;

pub(super) const BLOCK: usize = 16;

/// In a shorter run, blocks save less than it costs to mispredict the end of one more loop.
const FEWEST_IN_BLOCKS: usize = 4 * BLOCK;

/// The usual case of [`append`], which is small enough to inline: a short run of small numbers.
#[inline(always)]
pub(super) fn append_short<T>(out: &mut Tail<'_>, values: &[T], bits: impl Fn(&T) -> u64) -> usize {
    if values.len() >= FEWEST_IN_BLOCKS {
        return 0;
    }
    out.try_words(values, |value| {
        let value = bits(value);
        (value < 1 << 14).then(|| short_varint(value))
    })
}

/// Adds the `bits` of `values` as varints, and says how many it has added. It stops where the room is
/// nearly used up, and at a number of more than 56 bits.
#[inline(always)]
pub(super) fn append<T>(out: &mut Tail<'_>, values: &[T], bits: impl Fn(&T) -> u64) -> usize {
    let mut added = 0;
    for block in values.chunks(BLOCK) {
        let count = match block.first_chunk() {
            Some(whole) if append_block(out, whole, &bits) => BLOCK,
            _ => out.try_words(block, |value| {
                let value = bits(value);
                (value < 1 << 56).then(|| varint::encode_word(value))
            }),
        };
        added += count;
        if count < BLOCK {
            break;
        }
    }
    added
}

/// Adds a whole block, if there is room and each number fits four bytes.
#[inline(always)]
fn append_block<T>(out: &mut Tail<'_>, block: &[T; BLOCK], bits: impl Fn(&T) -> u64) -> bool {
    let widest = block.iter().fold(0, |widest, value| widest | bits(value));
    let (mut words, mut lens) = ([0; BLOCK], [0; BLOCK]);
    if widest < 1 << 14 {
        for at in 0..BLOCK {
            (words[at], lens[at]) = in_lane::<2>(bits(&block[at]) as u32);
        }
    } else if widest < 1 << 28 {
        for at in 0..BLOCK {
            (words[at], lens[at]) = in_lane::<4>(bits(&block[at]) as u32);
        }
    } else {
        return false;
    }
    out.try_block(&words, &lens)
}

/// The varint of a value that takes at most `BYTES` bytes, as a little-endian word and its length.
#[inline(always)]
fn in_lane<const BYTES: u32>(value: u32) -> (u32, u32) {
    let (mut word, mut len) = (value, 1);
    for byte in 1..BYTES {
        // Adding the bits above a byte's seven to themselves moves them up by one, which frees its high
        // bit. So 300 is `0x012c`, then `0x022c`, and with that bit set `0x02ac`: the bytes `ac 02`.
        let more = u32::from(value as i32 >= 1 << (7 * byte));
        word += (word & (u32::MAX << (8 * byte - 1))) + (more << (8 * byte - 1));
        len += more;
    }
    (word, len)
}
