//! Checking strings of any script.
//!
//! Whether a byte is at fault depends only on it and on the three before it:
//!
//! * It must continue a character (`80..=BF`) exactly if one of those *announces* it: `C0` and above
//!   one byte back, `E0` and above two back, or `F0` and above three back. In `E2 82 AC 41`, the `E2`
//!   announces `82` and `AC`, and nothing announces `41`.
//! * `C0`, `C1` and `F5..=FF` never occur.
//! * After `E0`, `ED`, `F0` and `F4` the range is narrower, which rules out overlong forms,
//!   surrogates and numbers above `10FFFF`.
//!
//! So a window and the same window moved back by one, two and three bytes judge all its bytes at
//! once, with no branch. The compiler turns that loop into vector instructions.
//!
//! The three bytes before a string are its tag, its length or another field, and yet its first bytes
//! are judged with them. That cannot let a fault through. A byte before the string that announces any
//! byte in it also announces the first, and such a string is never accepted here.
//!
//! Nothing is refused here either. What the windows do not accept goes to the crate simdutf8, as does
//! a string of 128 bytes or more.

#![allow(unsafe_code)]

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::wire::cpu;
use crate::wire::high_bits;
use crate::wire::span::Span;

/// From this length on simdutf8 is faster.
const LONG: usize = 128;
/// How far a list is checked beyond the start of a string. More would be wasted on short lists.
const AHEAD: usize = 256;

/// The string at `span`, if it lies in `buffer` and is UTF-8.
#[inline(never)]
pub(super) fn check(buffer: &[u8], span: Span) -> Option<&str> {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if cpu::is_known_to_have_avx2() {
        // SAFETY: the processor has the features, as was just checked.
        return unsafe { avx2::check_word(buffer, span) };
    }
    check_portably(buffer, span)
}

#[inline(never)]
pub(in crate::wire) fn check_portably(buffer: &[u8], span: Span) -> Option<&str> {
    // This detects AVX2, so that later strings can take the other way.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    cpu::has_avx2();
    in_one_window(buffer, span, high_bits::half_mask)
        .or_else(|| by_windows(buffer, span, high_bits::half_mask))
}

/// Some of the UTF-8 from `start` on: up to [`AHEAD`] bytes, or fewer if a fault is near.
#[inline(never)]
pub(super) fn valid_from(buffer: &[u8], start: usize) -> &str {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if cpu::is_known_to_have_avx2() {
        // SAFETY: the processor has the features, as was just checked.
        return unsafe { avx2::valid_from(buffer, start) };
    }
    windows_from(buffer, start, high_bits::half_mask).unwrap_or_default()
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2 {
    use core::arch::x86_64::{__m256i, _mm256_movemask_epi8};

    use super::Span;

    /// # Safety
    ///
    /// The processor must have AVX2.
    #[inline(always)]
    unsafe fn mask(bytes: [u8; 32]) -> u32 {
        let vector: __m256i = zerocopy::transmute!(bytes);
        // SAFETY: the caller vouches for the processor.
        unsafe { _mm256_movemask_epi8(vector) as u32 }
    }

    /// # Safety
    ///
    /// The processor must have AVX2, BMI1 and BMI2.
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    pub(super) unsafe fn check_word(buffer: &[u8], span: Span) -> Option<&str> {
        // SAFETY: the caller vouches for the processor.
        unsafe {
            match super::in_one_window(buffer, span, |bytes| mask(bytes)) {
                Some(text) => Some(text),
                None => check_any(buffer, span),
            }
        }
    }

    /// # Safety
    ///
    /// As for [`check_word`].
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    pub(super) unsafe fn valid_from(buffer: &[u8], start: usize) -> &str {
        // SAFETY: the caller vouches for the processor.
        super::windows_from(buffer, start, |bytes| unsafe { mask(bytes) }).unwrap_or_default()
    }

    /// # Safety
    ///
    /// As for [`check_word`].
    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    unsafe fn check_any(buffer: &[u8], span: Span) -> Option<&str> {
        if buffer.len() < 3 + 32 {
            return super::check_portably(buffer, span);
        }
        // SAFETY: the caller vouches for the processor.
        super::by_windows(buffer, span, |bytes| unsafe { mask(bytes) })
    }
}

/// The string, if it is shorter than one window and that proves it to be UTF-8. `mask` gives the high
/// bit of each byte.
#[inline(always)]
fn in_one_window<const N: usize>(
    buffer: &[u8],
    span: Span,
    mask: impl Fn([u8; N]) -> u32,
) -> Option<&str> {
    let (from, len) = (
        (span.start as u32).wrapping_sub(3) as usize,
        span.end.wrapping_sub(span.start),
    );
    let bytes = buffer.get(from..from.checked_add(3 + N)?)?;
    let text = bytes[3..2 + N].get(..len)?;
    let (faults, announced) = judge(bytes);
    // If the first byte is announced, or the one after the last, the string starts or ends within a
    // character.
    if (mask(faults) & ((1 << len) - 1)) | (mask(announced) & (1 | (1 << len))) != 0 {
        return None;
    }
    // SAFETY: no byte is at fault, and the string neither starts nor ends within a character.
    Some(unsafe { core::str::from_utf8_unchecked(text) })
}

/// As [`valid_from`], by windows of `N` bytes.
#[inline(always)]
fn windows_from<const N: usize>(
    buffer: &[u8],
    start: usize,
    mask: impl Fn([u8; N]) -> u32,
) -> Option<&str> {
    let (mut pos, last) = (start, buffer.len().checked_sub(N)?);
    // A window that would pass the buffer's end starts earlier, as in `has_no_fault`.
    while pos < buffer.len().min(start + AHEAD) {
        let from = pos.min(last);
        let (faults, _) = judge(buffer.get(from.checked_sub(3)?..from + N)?);
        // A branch, so that the next window need not wait for this one.
        match mask(faults) >> (pos - from) {
            0 => pos = from + N,
            marks => {
                pos += marks.trailing_zeros() as usize;
                break;
            }
        }
    }
    let bytes = buffer.get(start..pos)?;
    // The last character is left out if it goes on beyond these bytes.
    let text = match is_announced(*buffer[..pos].last_chunk()?) {
        true => &bytes[..bytes.iter().rposition(|&byte| !continues(byte))?],
        false => bytes,
    };
    // SAFETY: no byte is at fault, and the text neither starts nor ends within a character.
    (!continues(*bytes.first()?)).then(|| unsafe { core::str::from_utf8_unchecked(text) })
}

/// The string, if it is UTF-8.
#[inline(always)]
fn by_windows<const N: usize>(
    buffer: &[u8],
    span: Span,
    mask: impl Fn([u8; N]) -> u32,
) -> Option<&str> {
    let text = buffer.get(span.start..span.end)?;
    if text.len() < LONG && has_no_fault(buffer, span, mask).is_some() {
        // SAFETY: no byte is at fault, and the string neither starts nor ends within a character.
        return Some(unsafe { core::str::from_utf8_unchecked(text) });
    }
    simdutf8::basic::from_utf8(text).ok()
}

/// `Some` if windows of `N` bytes prove that the string is UTF-8. One that would pass the buffer's end
/// starts earlier instead, and its marks for the bytes before `pos` are shifted out.
#[inline(always)]
fn has_no_fault<const N: usize>(
    buffer: &[u8],
    span: Span,
    mask: impl Fn([u8; N]) -> u32,
) -> Option<()> {
    let is_cut = is_announced(*buffer.get(..span.end)?.last_chunk()?);
    if is_cut | continues(*buffer.get(span.start)?) {
        return None;
    }
    let mut pos = span.start;
    loop {
        let from = pos.min(buffer.len().checked_sub(N)?);
        let (faults, _) = judge(buffer.get(from.checked_sub(3)?..from + N)?);
        // The extra bit stops the search at the end of the window.
        let marks = (u64::from(mask(faults)) | (1 << N)) >> (pos - from);
        let first_fault = pos + marks.trailing_zeros() as usize;
        if first_fault >= span.end {
            return Some(());
        }
        if first_fault < from + N {
            return None;
        }
        pos += N;
    }
}

/// Marks which of the last `N` of `3 + N` bytes are at fault, and which are announced.
#[inline(always)]
fn judge<const N: usize>(bytes: &[u8]) -> ([u8; N], [u8; N]) {
    let (mut faults, mut announced) = ([0; N], [0; N]);
    for i in 0..N {
        let before = [bytes[i], bytes[i + 1], bytes[i + 2]];
        faults[i] = u8::from(is_fault(before, bytes[i + 3])).wrapping_neg();
        announced[i] = u8::from(is_announced(before)).wrapping_neg();
    }
    (faults, announced)
}

#[inline(always)]
fn is_announced([third, second, previous]: [u8; 3]) -> bool {
    previous.saturating_sub(0xbf) | second.saturating_sub(0xdf) | third.saturating_sub(0xef) != 0
}

#[inline(always)]
fn continues(byte: u8) -> bool {
    (byte as i8) < -0x40
}

#[inline(always)]
fn is_fault(before @ [.., previous]: [u8; 3], byte: u8) -> bool {
    let never_occurs = (byte | 1 == 0xc1) | (byte >= 0xf5);
    // These two matter only for a byte that continues, so a signed comparison serves.
    let (below_a0, below_90) = ((byte as i8) < -0x60, (byte as i8) < -0x70);
    let out_of_range = (previous == if below_a0 { 0xe0 } else { 0xed })
        | (previous == if below_90 { 0xf0 } else { 0xf4 });
    (is_announced(before) != continues(byte)) | never_occurs | out_of_range
}
