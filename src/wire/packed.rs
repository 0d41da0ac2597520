//! Packed runs: numbers of one wire type, back to back.
//!
//! A run of varints is sound if its last byte ends a varint and no ten bytes in a row continue
//! one. It has as many elements as bytes that end one. Both follow from the high bits alone, so
//! neither decodes anything.

use super::high_bits::{self, WINDOW};
use super::{Cursor, I32, I64, Span, VARINT, explain, varint};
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
pub(crate) fn is_sound(buffer: &[u8], run: Span, wire_type: u32) -> bool {
    let bytes = run.of(buffer);
    if let Some(width) = width(wire_type) {
        return bytes.len() % width == 0;
    }
    if bytes.last().is_some_and(|&last| last >= 0x80) {
        return false;
    }
    // Ten continuing bytes after the run's end only send a sound run the long way.
    let short = bytes.len() <= WINDOW
        && high_bits::from(buffer, run.start).is_some_and(|mask| !has_ten_in_a_row(mask));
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

/// Takes the first element off a sound run.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn pop(buffer: &[u8], run: &mut Span, wire_type: u32) -> Option<u64> {
    if run.start >= run.end {
        return None;
    }
    let mut cursor = Cursor::new(
        buffer,
        Span {
            start: run.start,
            end: buffer.len(),
        },
        0,
    );
    let bits = match buffer.get(run.start..run.start + 2) {
        Some(&[low, high]) if wire_type == VARINT && low >= 0x80 && high < 0x80 => {
            run.start += 2;
            return Some(u64::from(low & 0x7f) | (u64::from(high) << 7));
        }
        _ => cursor.value(wire_type)?,
    };
    run.start = cursor.pos();
    Some(bits)
}

/// The bits of a fixed-width element.
#[inline(always)]
pub(crate) fn fixed(bytes: &[u8]) -> u64 {
    match (bytes.first_chunk(), bytes.first_chunk()) {
        (Some(&eight), _) => u64::from_le_bytes(eight),
        (_, four) => four.map_or(0, |&four| u32::from_le_bytes(four).into()),
    }
}

/// Folds the elements of a sound run.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn fold<B>(
    buffer: &[u8],
    mut run: Span,
    wire_type: u32,
    mut state: B,
    mut f: impl FnMut(B, u64) -> B,
) -> B {
    if let Some(width) = width(wire_type) {
        return run.of(buffer).chunks_exact(width).map(fixed).fold(state, f);
    }
    while let Some(bits) = pop(buffer, &mut run, wire_type) {
        state = f(state, bits);
    }
    state
}
