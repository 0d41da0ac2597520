//! Checking and counting a run without decoding it.
//!
//! A run of varints is well formed if its last byte ends a varint and no ten bytes in a row continue
//! one, which would make it longer than ten. It has as many elements as bytes that end one: `96 01 05`
//! has two. Both follow from the high bits alone.

use super::packing::width;
use crate::wire::high_bits::{self, WINDOW};
use crate::wire::span::{Span, bytes_at};
use crate::wire::{explain, varint};
use crate::{Error, ErrorKind};

/// Whether the run holds only whole, well-formed elements.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_well_formed(buffer: &[u8], run: Span, wire_type: u32) -> bool {
    if let Some(width) = width(wire_type) {
        return run.len() % width == 0;
    }
    // One mask decides a short run: its last byte must have a clear bit, and no ten in a row be set. The
    // mask also covers bytes after the run. If the ten are among those, `are_varints` still accepts it.
    if let (..=WINDOW, Some(window)) = (run.len(), bytes_at(buffer, run.start)) {
        let continuing = u64::from(high_bits::mask(window));
        if ((continuing << 1) >> run.len()) & 1 == 0 && !has_ten_in_a_row(continuing) {
            return true;
        }
    }
    are_varints(buffer, run)
}

/// A bit of `two` says that two set bits in a row start there, and one of `four` that four do.
#[inline(always)]
fn has_ten_in_a_row(mask: u64) -> bool {
    let two = mask & (mask >> 1);
    let four = two & (two >> 2);
    four & (four >> 4) & (two >> 8) != 0
}

#[inline(never)]
fn are_varints(buffer: &[u8], run: Span) -> bool {
    let bytes = run.of(buffer);
    if bytes.last().is_some_and(|&last| last >= 0x80) {
        return false;
    }
    if bytes.len() <= varint::MAX_BYTES {
        return true;
    }
    // Windows overlap by nine bytes, so any ten in a row lie wholly within one of them.
    let mut pos = run.start;
    while let Some(window) = bytes_at(buffer, pos) {
        let (continuing, left) = (high_bits::double_mask(window), run.end - pos);
        if left <= 2 * WINDOW {
            return !has_ten_in_a_row(continuing << (2 * WINDOW - left));
        }
        if has_ten_in_a_row(continuing) {
            return false;
        }
        pos += 2 * WINDOW - (varint::MAX_BYTES - 1);
    }
    let mut in_a_row = 0;
    bytes[pos - run.start..].iter().all(|&byte| {
        in_a_row = (in_a_row + 1) * usize::from(byte >> 7);
        in_a_row < varint::MAX_BYTES
    })
}

/// The error for a run that is not well formed.
#[cold]
#[inline(never)]
pub(crate) fn error(buffer: &[u8], run: Span, wire_type: u32) -> Error {
    let mut pos = run.start;
    if let Some(width) = width(wire_type) {
        return Error::new(ErrorKind::Truncated, run.end - run.len() % width);
    }
    let data = buffer.get(..run.end).unwrap_or_default();
    loop {
        match explain::number(data, pos, varint::MAX_BYTES, ErrorKind::InvalidVarint) {
            Ok((_, after)) => pos = after,
            Err(error) => return error,
        }
    }
}

/// How many elements a well-formed run has.
#[inline]
pub(crate) fn count(buffer: &[u8], run: Span, wire_type: u32) -> usize {
    let bytes = run.of(buffer);
    if let Some(width) = width(wire_type) {
        return bytes.len() / width;
    }
    let mut continuing = 0;
    let mut rest = bytes;
    while let Some((window, after)) = rest.split_first_chunk() {
        continuing += high_bits::double_mask(window).count_ones() as usize;
        rest = after;
    }
    continuing += match bytes_at(buffer, run.end - rest.len()) {
        Some(window) => {
            (high_bits::double_mask(window) & ((1 << rest.len()) - 1)).count_ones() as usize
        }
        None => rest.iter().filter(|&&byte| byte >= 0x80).count(),
    };
    bytes.len() - continuing
}
