//! Checking strings.
//!
//! Most strings are short and ASCII, and one mask of high bits proves that in line. Out of line,
//! `ascii` takes the longer ones, `text` the short ones of any other script, and simdutf8 the rest.
//! Each of ours may fail to prove a valid string, but never passes an invalid one.

mod ascii;
mod text;

use super::high_bits::{self, WINDOW};
use super::span::{Span, rarely};
use crate::{Error, ErrorKind};

/// The string at `span`, if it lies in `buffer` and is UTF-8.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn check(buffer: &[u8], span: Span) -> Option<&str> {
    let (start, len) = (span.start, span.end.wrapping_sub(span.start));
    let mut ascii = WINDOW;
    if let Some(window) = buffer
        .get(start..start.wrapping_add(WINDOW))
        .and_then(<[u8]>::first_chunk)
    {
        ascii = high_bits::mask(window).trailing_zeros() as usize;
        if let Some(bytes) = window[..ascii].get(..len) {
            // SAFETY: none of these bytes has its high bit set, and ASCII is UTF-8.
            return Some(unsafe { core::str::from_utf8_unchecked(bytes) });
        }
    }
    rarely();
    check_further(buffer, span, ascii == WINDOW)
}

#[inline(never)]
fn check_further(buffer: &[u8], span: Span, may_be_ascii: bool) -> Option<&str> {
    let bytes = buffer.get(span.start..span.end)?;
    if (may_be_ascii && ascii::proves(buffer, span)) || text::proves(buffer, span) {
        // SAFETY: `span` lies in `buffer` and gave `bytes`, and either function passes only UTF-8.
        return Some(unsafe { core::str::from_utf8_unchecked(bytes) });
    }
    simdutf8::basic::from_utf8(bytes).ok()
}

/// The error for a string that [`check`] refused.
#[cold]
#[inline(never)]
pub(crate) fn error(buffer: &[u8], span: Span) -> Error {
    let valid = core::str::from_utf8(span.of(buffer)).map_or_else(|e| e.valid_up_to(), str::len);
    Error::new(ErrorKind::InvalidUtf8, span.start + valid)
}
