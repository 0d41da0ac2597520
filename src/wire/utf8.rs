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
    // The bit that ends the mask keeps a longer string from passing here.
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
    is_ascii(bytes) || simdutf8::basic::from_utf8(bytes).is_ok()
}

/// Tests the first and the last bytes by loads that may overlap, so no loop runs byte by byte.
#[inline(always)]
fn is_ascii(bytes: &[u8]) -> bool {
    #[inline(always)]
    fn ends<const N: usize>(bytes: &[u8]) -> Option<u8> {
        let (first, last) = (bytes.first_chunk::<N>()?, bytes.last_chunk::<N>()?);
        Some(first.iter().zip(last).fold(0, |all, (a, b)| all | a | b))
    }

    if let Some(last) = bytes.last_chunk() {
        let mut windows = bytes
            .chunks_exact(high_bits::WINDOW)
            .flat_map(<[u8]>::first_chunk);
        return high_bits::mask(last) == 0 && windows.all(|window| high_bits::mask(window) == 0);
    }
    let all = ends::<16>(bytes)
        .or_else(|| ends::<8>(bytes))
        .or_else(|| ends::<4>(bytes));
    all.or_else(|| ends::<2>(bytes))
        .or(bytes.first().copied())
        .unwrap_or(0)
        < 0x80
}

/// The error for a string that [`check`] refused.
#[cold]
#[inline(never)]
pub(crate) fn error(buffer: &[u8], span: Span) -> Error {
    let valid = core::str::from_utf8(span.of(buffer)).map_or_else(|e| e.valid_up_to(), str::len);
    Error::new(ErrorKind::InvalidUtf8, span.start + valid)
}
