//! Packed runs: numbers of one wire type, back to back.
//!
//! A run of varints is sound if its last byte ends a varint and no ten bytes in a row continue
//! one. It has as many elements as bytes that end one. Both follow from the high bits alone, so
//! neither decodes anything.

use super::high_bits::{self, WINDOW};
use super::{I32, I64, Span, explain, varint};
use crate::{Error, ErrorKind};

/// The size of a fixed-width number, or `None` for a varint.
#[inline(always)]
pub(crate) const fn width(wire_type: u32) -> Option<usize> {
    match wire_type {
        I32 => Some(4),
        I64 => Some(8),
        _ => None,
    }
}

/// Whether the run holds only whole, well-formed elements.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_well_formed(buffer: &[u8], run: Span, wire_type: u32) -> bool {
    let bytes = run.of(buffer);
    if let Some(width) = width(wire_type) {
        return bytes.len() % width == 0;
    }
    if bytes.last().is_some_and(|&last| last >= 0x80) {
        return false;
    }
    if bytes.len() <= varint::MAX_BYTES {
        return true;
    }
    // Ten continuing bytes after the run's end only send a sound run the long way.
    let short = bytes.len() <= WINDOW
        && high_bits::from(buffer, run.start).is_some_and(|mask| !has_ten_in_a_row(mask as u32));
    short || !has_overlong(bytes)
}

#[inline(always)]
fn has_ten_in_a_row(mask: u32) -> bool {
    let two = mask & (mask >> 1);
    let four = two & (two >> 2);
    four & (four >> 4) & (two >> 8) != 0
}

#[inline(never)]
fn has_overlong(bytes: &[u8]) -> bool {
    let Some(last) = bytes.last_chunk() else {
        return bytes
            .split(|&byte| byte < 0x80)
            .any(|part| part.len() >= varint::MAX_BYTES);
    };
    // Windows overlap by nine bytes, so any ten in a row lie wholly within one of them.
    let mut rest = bytes;
    while let Some(window) = rest.first_chunk() {
        if has_ten_in_a_row(high_bits::mask(window)) {
            return true;
        }
        rest = &rest[WINDOW - (varint::MAX_BYTES - 1)..];
    }
    has_ten_in_a_row(high_bits::mask(last))
}

/// The error for a run that is not sound.
#[cold]
#[inline(never)]
pub(crate) fn error(buffer: &[u8], run: Span, wire_type: u32) -> Error {
    let mut pos = run.start;
    if let Some(width) = width(wire_type) {
        return Error::new(ErrorKind::Truncated, run.end - (run.end - pos) % width);
    }
    let data = buffer.get(..run.end).unwrap_or_default();
    loop {
        match explain::number(data, pos, varint::MAX_BYTES, ErrorKind::InvalidVarint) {
            Ok((_, after)) => pos = after,
            Err(error) => return error,
        }
    }
}

/// How many elements a sound run has.
#[inline]
pub(crate) fn count(buffer: &[u8], run: Span, wire_type: u32) -> usize {
    let bytes = run.of(buffer);
    if let Some(width) = width(wire_type) {
        return bytes.len() / width;
    }
    let mut continuing = 0;
    let mut rest = bytes;
    while let Some((window, after)) = rest.split_first_chunk() {
        continuing += high_bits::mask(window).count_ones() as usize;
        rest = after;
    }
    continuing += match high_bits::from(buffer, run.end - rest.len()) {
        Some(mask) => (mask & ((1 << rest.len()) - 1)).count_ones() as usize,
        None => rest.iter().filter(|&&byte| byte >= 0x80).count(),
    };
    bytes.len() - continuing
}

/// What is left of a sound run.
#[derive(Clone, Copy, Default)]
pub struct Run<'a> {
    bytes: &'a [u8],
    end: usize,
}

impl<'a> Run<'a> {
    #[inline(always)]
    pub(crate) fn new(buffer: &'a [u8], span: Span) -> Self {
        Self {
            bytes: span.of(buffer),
            end: span.end,
        }
    }

    #[inline(always)]
    pub(crate) fn span(&self) -> Span {
        Span {
            start: self.pos(),
            end: self.end,
        }
    }

    /// Where the next element starts.
    #[inline(always)]
    pub(crate) fn pos(&self) -> usize {
        self.end - self.bytes.len()
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Takes the bits of the next element.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, wire_type: u32) -> Option<u64> {
        let bits;
        // Plain branches for one and two bytes measure faster than SSE2 and than walking a mask.
        (bits, self.bytes) = match (width(wire_type), self.bytes) {
            (Some(width), bytes) => (fixed(bytes.get(..width)?), &bytes[width..]),
            (_, []) => return None,
            (_, [low, rest @ ..]) if *low < 0x80 => ((*low).into(), rest),
            (_, [low, high, rest @ ..]) if *high < 0x80 => {
                (u64::from(low & 0x7f) | (u64::from(*high) << 7), rest)
            }
            (_, long) => {
                let (bits, len) = first_long(long);
                (bits, long.get(len..)?)
            }
        };
        Some(bits)
    }

    /// Folds the bits of the elements.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fold<B>(self, wire_type: u32, mut state: B, mut f: impl FnMut(B, u64) -> B) -> B {
        if let Some(width) = width(wire_type) {
            return self.bytes.chunks_exact(width).map(fixed).fold(state, f);
        }
        // As `pop`, but with a call in each branch, which keeps the loop for one byte tight.
        let (bytes, mut at) = (self.bytes, 0);
        while let Some(&low) = bytes.get(at) {
            if low < 0x80 {
                state = f(state, low.into());
                at += 1;
            } else if let Some(&high @ ..0x80) = bytes.get(at + 1) {
                state = f(state, u64::from(low & 0x7f) | (u64::from(high) << 7));
                at += 2;
            } else {
                let (bits, len) = first_long(&bytes[at..]);
                state = f(state, bits);
                at += len;
            }
        }
        state
    }
}

#[inline]
fn first_long(run: &[u8]) -> (u64, usize) {
    let word = run
        .first_chunk()
        .and_then(|&word| varint::decode_word(u64::from_le_bytes(word)));
    word.or_else(|| varint::decode(run))
        .unwrap_or((0, run.len()))
}

/// The bits of a fixed-width element.
#[inline(always)]
pub(crate) fn fixed(bytes: &[u8]) -> u64 {
    match (bytes.first_chunk(), bytes.first_chunk()) {
        (Some(&eight), _) => u64::from_le_bytes(eight),
        (_, four) => four.map_or(0, |&four| u32::from_le_bytes(four).into()),
    }
}
