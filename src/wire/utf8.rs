//! Checking strings.
//!
//! Most strings are short and ASCII. One mask of high bits proves that without a loop or a branch
//! on the length; a few more masks prove most other short strings, and simdutf8 takes the rest.

use super::high_bits;
use super::span::Span;
use crate::{Error, ErrorKind};

/// The string at `span`, if it is UTF-8.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn check(buffer: &[u8], span: Span) -> Option<&str> {
    let bytes = buffer.get(span.start..span.end)?;
    if is_short_ascii(buffer, span) == Some(true) || is_utf8(buffer, span) {
        // SAFETY: `span` lies in `buffer` and gave `bytes`. Either none of them has its high bit
        // set, and ASCII is UTF-8, or `is_utf8` has checked them.
        Some(unsafe { core::str::from_utf8_unchecked(bytes) })
    } else {
        None
    }
}

/// Whether the string at `span`, which lies in `buffer`, is ASCII. `None` if it has more than 64
/// bytes or the buffer fewer than 16.
///
/// Four loads of 16 bytes cover it, none starting after the one that holds its end. For a string
/// of under 16 bytes they are all the same load, and what lies around the string is masked off.
#[inline(always)]
fn is_short_ascii(buffer: &[u8], Span { start, end }: Span) -> Option<bool> {
    if end - start > 64 {
        return None;
    }
    let last = end.saturating_sub(16);
    let region = buffer.get(..last + 16)?;
    let load = |at: usize| region.get(at.min(last)..)?.first_chunk::<16>();
    let (a, b, c, d) = (
        load(start)?,
        load(start + 16)?,
        load(start + 32)?,
        load(last)?,
    );
    let mut all = *a;
    for i in 0..16 {
        all[i] |= b[i] | c[i] | d[i];
    }
    let mask = high_bits::half_mask(all);
    Some((mask & ((1 << (end - last)) - 1)) >> start.saturating_sub(last) == 0)
}

/// Whether the string at `span`, which lies in `buffer`, is UTF-8.
#[inline(never)]
fn is_utf8(buffer: &[u8], span: Span) -> bool {
    let bytes = span.of(buffer);
    is_short_text(buffer, span).unwrap_or_else(|| is_ascii(bytes))
        || simdutf8::basic::from_utf8(bytes).is_ok()
}

/// Whether the string at `span`, which lies in `buffer`, has only whole characters of up to three
/// bytes that need no closer look. `None` if it does not fit a window.
///
/// The bytes that continue a character must be exactly those that the first bytes announce. That is
/// all there is to UTF-8, except after the first bytes `C0`, `C1`, `E0`, `ED` and from `F0` on.
#[inline(always)]
fn is_short_text(buffer: &[u8], Span { start, end }: Span) -> Option<bool> {
    if end - start > high_bits::WINDOW {
        return None;
    }
    let from = end.saturating_sub(high_bits::WINDOW);
    let window = buffer.get(from..)?.first_chunk()?;
    let inside = ((1_u64 << (end - start)) - 1) << (start - from);
    let find = |test: fn(u8) -> bool| high_bits::matching(window, test) & inside;
    let continuing = find(|byte| matches!(byte, 0x80..=0xbf));
    let announced = (find(|byte| byte >= 0xc0) << 1) | (find(|byte| byte >= 0xe0) << 2);
    let special =
        find(|byte| (byte | 1 == 0xc1) | (byte == 0xe0) | (byte == 0xed) | (byte >= 0xf0));
    Some(continuing == announced && special == 0)
}

/// For long strings the last window overlaps the others, so that no loop runs byte by byte.
#[inline(always)]
fn is_ascii(bytes: &[u8]) -> bool {
    let Some(last) = bytes.last_chunk() else {
        return bytes.iter().fold(0, |all, byte| all | byte) < 0x80;
    };
    let mut windows = bytes
        .chunks_exact(high_bits::WINDOW)
        .flat_map(<[u8]>::first_chunk);
    high_bits::mask(last) == 0 && windows.all(|window| high_bits::mask(window) == 0)
}

/// The error for a string that [`check`] refused.
#[cold]
#[inline(never)]
pub(crate) fn error(buffer: &[u8], span: Span) -> Error {
    let valid = core::str::from_utf8(span.of(buffer)).map_or_else(|e| e.valid_up_to(), str::len);
    Error::new(ErrorKind::InvalidUtf8, span.start + valid)
}
