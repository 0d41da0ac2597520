//! Checking strings.
//!
//! Most strings are short and ASCII, and one mask of high bits proves that in line. Out of line,
//! `ascii` takes the longer ones, and `text` all that are not ASCII.

#![allow(unsafe_code)]

#[deny(unsafe_code)]
mod ascii;
#[deny(unsafe_code)]
mod stretch;
pub(super) mod text;

pub use stretch::Stretch;

use super::high_bits::{self, WINDOW};
use super::span::{Span, bytes_at, rarely};
use crate::{Error, ErrorKind};

/// The string at `span`, if it lies in `buffer` and is UTF-8.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn check(buffer: &[u8], span: Span) -> Option<&str> {
    let (start, len) = (span.start, span.end.wrapping_sub(span.start));
    let Some(window) = bytes_at(buffer, start) else {
        rarely();
        return check_as_ascii(buffer, span);
    };
    let ascii = high_bits::mask(window).trailing_zeros() as usize;
    if let Some(bytes) = window[..ascii].get(..len) {
        // SAFETY: none of these bytes has its high bit set, and ASCII is UTF-8.
        return Some(unsafe { core::str::from_utf8_unchecked(bytes) });
    }
    rarely();
    if ascii == WINDOW {
        check_as_ascii(buffer, span)
    } else {
        text::check(buffer, span)
    }
}

/// The string at `span`, if one mask proves that it is ASCII.
#[cfg_attr(not(debug_assertions), inline(always))]
fn ascii_prefix(buffer: &[u8], span: Span) -> Option<&str> {
    let window = bytes_at(buffer, span.start)?;
    let ascii = high_bits::mask(window).trailing_zeros() as usize;
    let bytes = window[..ascii].get(..span.end.wrapping_sub(span.start))?;
    // SAFETY: none of these bytes has its high bit set, and ASCII is UTF-8.
    Some(unsafe { core::str::from_utf8_unchecked(bytes) })
}

#[inline(never)]
fn check_as_ascii(buffer: &[u8], span: Span) -> Option<&str> {
    let bytes = buffer.get(span.start..span.end)?;
    match ascii::is_short_ascii(buffer, span) {
        // SAFETY: `span` lies in `buffer`, so `is_short_ascii` has seen all of `bytes`. ASCII is UTF-8.
        Some(true) => Some(unsafe { core::str::from_utf8_unchecked(bytes) }),
        Some(false) => text::check(buffer, span),
        None => check_any_length(buffer, span),
    }
}

#[inline(never)]
fn check_any_length(buffer: &[u8], span: Span) -> Option<&str> {
    let bytes = buffer.get(span.start..span.end)?;
    if ascii::is_ascii(bytes) {
        // SAFETY: ASCII is UTF-8.
        return Some(unsafe { core::str::from_utf8_unchecked(bytes) });
    }
    text::check(buffer, span)
}

/// The error for a string that [`check`] refused.
#[cold]
#[inline(never)]
pub(crate) fn error(buffer: &[u8], span: Span) -> Error {
    let valid = core::str::from_utf8(span.of(buffer)).map_or_else(|e| e.valid_up_to(), str::len);
    Error::new(ErrorKind::InvalidUtf8, span.start + valid)
}
