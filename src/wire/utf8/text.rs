//! Proving that a short string of any script is UTF-8.
//!
//! Whether a byte is at fault depends only on it and on the three before it:
//!
//! * It must continue a character (`80..=BF`) exactly if one of those announces that: `C0` and above
//!   one byte back, `E0` and above two back, or `F0` and above three back.
//! * `C0`, `C1` and `F5..=FF` never occur.
//! * After `E0`, `ED`, `F0` and `F4` the range is narrower, which rules out overlong forms,
//!   surrogates and numbers above `10FFFF`.
//!
//! So a window and the same window moved back by one, two and three bytes judge all its bytes at
//! once, with no branch. The compiler turns that loop into vector instructions.
//!
//! The first bytes of a string are judged with what lies before it. That cannot let a fault through:
//! a byte outside that announces any byte of the string also announces the first, and the first is
//! checked not to continue a character.

use crate::wire::high_bits;
use crate::wire::span::Span;

/// From this length on simdutf8 is faster.
const LONG: usize = 128;

/// Whether the string at `span`, which lies in `buffer`, is known to be UTF-8.
#[inline(always)]
pub(super) fn proves(buffer: &[u8], span: Span) -> bool {
    if span.len() >= LONG {
        return false;
    }
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if buffer.len() >= 3 + 32 && crate::wire::cpu::has_avx2() {
        // SAFETY: the processor has the features, as was just checked.
        return unsafe { with_avx2(buffer, span) };
    }
    portable(buffer, span)
}

/// # Safety
///
/// The processor must have AVX2, BMI1 and BMI2.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[target_feature(enable = "avx2,bmi1,bmi2")]
unsafe fn with_avx2(buffer: &[u8], span: Span) -> bool {
    by_windows::<32>(buffer, span, |faults| {
        let faults: core::arch::x86_64::__m256i = zerocopy::transmute!(faults);
        // SAFETY: the caller vouches for the processor.
        #[allow(unused_unsafe, reason = "Rust 1.85 needs the block")]
        unsafe {
            core::arch::x86_64::_mm256_movemask_epi8(faults) as u32
        }
    })
    .is_some()
}

#[inline(never)]
pub(in crate::wire) fn portable(buffer: &[u8], span: Span) -> bool {
    by_windows::<16>(buffer, span, high_bits::half_mask).is_some()
}

/// `mask` gives the high bit of each byte. A window that would pass the buffer's end slides back.
#[inline(always)]
fn by_windows<const N: usize>(
    buffer: &[u8],
    span: Span,
    mask: impl Fn([u8; N]) -> u32,
) -> Option<()> {
    let [third_last, second_last, last] = *buffer.get(..span.end)?.last_chunk()?;
    let is_cut = (last >= 0xc0) | (second_last >= 0xe0) | (third_last >= 0xf0);
    if is_cut | continues(*buffer.get(span.start)?) {
        return None;
    }
    let mut pos = span.start;
    loop {
        let from = pos.min(buffer.len().checked_sub(N)?);
        let bytes = buffer.get(from.checked_sub(3)?..from + N)?;
        let mut faults = [0; N];
        for i in 0..N {
            faults[i] = u8::from(is_fault(
                [bytes[i], bytes[i + 1], bytes[i + 2]],
                bytes[i + 3],
            ))
            .wrapping_neg();
        }
        let first_fault = ((u64::from(mask(faults)) | (1 << N)) >> (pos - from)).trailing_zeros();
        if pos + first_fault as usize >= span.end {
            return Some(());
        }
        if pos + (first_fault as usize) < from + N {
            return None;
        }
        pos += N;
    }
}

#[inline(always)]
fn continues(byte: u8) -> bool {
    (byte as i8) < -0x40
}

#[inline(always)]
fn is_fault([third, second, previous]: [u8; 3], byte: u8) -> bool {
    let announced =
        previous.saturating_sub(0xbf) | second.saturating_sub(0xdf) | third.saturating_sub(0xef);
    let never_occurs = (byte | 1 == 0xc1) | (byte >= 0xf5);
    // These two matter only for a byte that continues, so a signed comparison serves.
    let (below_a0, below_90) = ((byte as i8) < -0x60, (byte as i8) < -0x70);
    let out_of_range = (previous == if below_a0 { 0xe0 } else { 0xed })
        | (previous == if below_90 { 0xf0 } else { 0xf4 });
    ((announced != 0) != continues(byte)) | never_occurs | out_of_range
}
