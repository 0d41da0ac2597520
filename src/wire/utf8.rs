//! Checking strings.
//!
//! Most strings are short and ASCII. One mask of high bits proves that without a loop or a branch
//! on the length; simdutf8 takes the rest.

use super::{Span, high_bits};
use crate::{Error, ErrorKind};

/// The string at `span`, if it is UTF-8.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn check(buffer: &[u8], span: Span) -> Option<&str> {
    let bytes = buffer.get(span.start..span.end)?;
    // There are at most 32 trailing zeros, so a longer string never passes here.
    let ascii = high_bits::from(buffer, span.start)
        .is_some_and(|mask| mask.trailing_zeros() as usize >= bytes.len());
    if ascii || is_utf8(bytes) {
        // SAFETY: either the mask, which starts at the first byte of `bytes`, shows that none of
        // them has its high bit set, and ASCII is UTF-8; or `is_utf8` has checked them.
        Some(unsafe { core::str::from_utf8_unchecked(bytes) })
    } else {
        None
    }
}

#[inline(never)]
fn is_utf8(bytes: &[u8]) -> bool {
    bytes.is_ascii() || simdutf8::basic::from_utf8(bytes).is_ok()
}

/// The error for a string that [`check`] refused.
#[cold]
#[inline(never)]
pub(crate) fn error(buffer: &[u8], span: Span) -> Error {
    let valid = core::str::from_utf8(span.of(buffer)).map_or_else(|e| e.valid_up_to(), str::len);
    Error::new(ErrorKind::InvalidUtf8, span.start + valid)
}
