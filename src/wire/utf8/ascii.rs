//! Proving that a string is ASCII. Loads overlap, so that no loop runs byte by byte.

use crate::wire::high_bits::{self, WINDOW};
use crate::wire::span::Span;

/// Whether the string at `span`, which lies in `buffer`, is ASCII. `None` if it has more than 64
/// bytes or the buffer fewer than 16.
///
/// Four loads of 16 bytes cover it, and none starts later than 16 bytes before its end. So for 40 bytes
/// they start at 0, 16, 24 and 24. For a string of under 16 bytes they are all the same load, and the
/// bytes around the string are masked off.
#[inline(always)]
pub(super) fn is_short_ascii(buffer: &[u8], Span { start, end }: Span) -> Option<bool> {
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

#[inline(always)]
pub(super) fn is_ascii(bytes: &[u8]) -> bool {
    let Some(last) = bytes.last_chunk() else {
        return bytes.is_ascii();
    };
    let mut windows = bytes.chunks_exact(WINDOW).flat_map(<[u8]>::first_chunk);
    high_bits::mask(last) == 0 && windows.all(|window| high_bits::mask(window) == 0)
}
