//! Decoding many varints at once, by the best code that the processor can run.
//!
//! Each such decoder is called a *kernel*. `portable` goes byte by byte and runs anywhere. `vector` has
//! the fast algorithm, and `avx2` and `neon` each supply one processor's instructions for it.

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
mod neon;
mod output;
mod portable;
#[cfg(test)]
mod tests;
#[cfg(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    )
))]
mod vector;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use avx2 as best;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_endian = "little"
))]
use neon as best;
#[cfg(not(any(
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(
        target_arch = "aarch64",
        target_feature = "neon",
        target_endian = "little"
    )
)))]
use portable as best;

pub(crate) use best::name;
pub(super) use output::{Decoded, Lanes};

use super::packing::Packing;

/// Decodes varints from the run that fills the first `len` bytes of `rest`, until it ends or `lanes`
/// is nearly full. The bytes after the run may be loaded, but do not count.
///
/// A run that is not well formed gives wrong numbers, and nothing worse.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn decode(rest: &[u8], len: usize, packing: Packing, lanes: &mut Lanes) -> Decoded {
    match packing {
        Packing::Zigzag32 => best::decode::<4, true>(rest, len, lanes),
        Packing::Zigzag64 => best::decode::<8, true>(rest, len, lanes),
        Packing::Varint32 => best::decode::<4, false>(rest, len, lanes),
        Packing::Varint64 => best::decode::<8, false>(rest, len, lanes),
        Packing::Fixed32 | Packing::Fixed64 => portable::copy(rest, len, lanes),
    }
}
