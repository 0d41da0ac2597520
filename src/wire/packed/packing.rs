//! The six ways in which numbers are packed, and the arrays that they are unpacked to.

use crate::wire::tags::{I32, I64, VARINT};
use crate::wire::varint::decode_zigzag;

/// The size of a fixed-width number, or `None` for a varint.
#[inline(always)]
pub(crate) const fn width(wire_type: u32) -> Option<usize> {
    match wire_type {
        I32 => Some(4),
        I64 => Some(8),
        _ => None,
    }
}

/// How the elements of a list become *lanes*: little-endian numbers of four or eight bytes, with
/// zigzag undone. The `uint32` run `96 01 05` becomes `96 00 00 00 05 00 00 00`. A fixed-width run is an
/// array of lanes already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Packing {
    Fixed32,
    Fixed64,
    /// Only the low 32 bits of each varint count.
    Varint32,
    Varint64,
    Zigzag32,
    Zigzag64,
}

impl Packing {
    #[inline(always)]
    pub(crate) const fn wire_type(self) -> u32 {
        match self {
            Self::Fixed32 => I32,
            Self::Fixed64 => I64,
            _ => VARINT,
        }
    }

    #[inline(always)]
    pub(crate) const fn is_fixed(self) -> bool {
        self.wire_type() != VARINT
    }

    #[inline(always)]
    pub(crate) const fn lane_size(self) -> usize {
        match self {
            Self::Fixed32 | Self::Varint32 | Self::Zigzag32 => 4,
            _ => 8,
        }
    }

    /// The lane for the bits of one element.
    #[inline(always)]
    pub(crate) const fn lane(self, bits: u64) -> u64 {
        match self {
            Self::Fixed32 | Self::Varint32 => bits as u32 as u64,
            Self::Fixed64 | Self::Varint64 => bits,
            Self::Zigzag32 => decode_zigzag(bits as u32 as u64) as u32 as u64,
            Self::Zigzag64 => decode_zigzag(bits) as u64,
        }
    }

    /// The lanes of an array. The standard library trusts this iterator's length, so extending a
    /// `Vec` by it becomes a copy.
    #[inline(always)]
    pub(crate) fn lanes(self, array: &[u8]) -> impl ExactSizeIterator<Item = u64> {
        array.chunks_exact(self.lane_size()).map(read_lane)
    }
}

/// The number in four or eight bytes.
#[inline(always)]
pub(super) fn read_lane(bytes: &[u8]) -> u64 {
    match (bytes.first_chunk(), bytes.first_chunk()) {
        (Some(&eight), _) => u64::from_le_bytes(eight),
        (_, four) => four.map_or(0, |&four| u32::from_le_bytes(four).into()),
    }
}
