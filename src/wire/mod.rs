//! The wire format without a schema: tags, varints, lengths, groups and UTF-8.

mod cursor;
mod explain;
mod high_bits;
pub(crate) mod packed;
mod record;
#[cfg(test)]
mod tests;
pub(crate) mod utf8;
pub(crate) mod varint;

pub use cursor::{Cursor, Peeked};
pub(crate) use record::Record;

/// The size of the largest message.
pub(crate) const MAX_LEN: usize = i32::MAX as usize;

// The wire types: the low three bits of a tag.
pub(crate) const VARINT: u32 = 0;
pub(crate) const I64: u32 = 1;
pub(crate) const LEN: u32 = 2;
pub(crate) const START_GROUP: u32 = 3;
pub(crate) const END_GROUP: u32 = 4;
pub(crate) const I32: u32 = 5;

#[inline(always)]
pub(crate) const fn tag(number: u32, wire_type: u32) -> u32 {
    (number << 3) | wire_type
}

/// Where a payload lies in the outermost buffer.
///
/// It packs into the same `u64` as a number's bits, so one kind of slot serves every field. A
/// payload follows a tag and so never starts at zero, which leaves zero to mean "absent".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Span {
    #[inline(always)]
    pub(crate) const fn pack(self) -> u64 {
        self.start as u32 as u64 | ((self.end as u64) << 32)
    }

    #[inline(always)]
    pub(crate) const fn unpack(bits: u64) -> Self {
        Self {
            start: bits as u32 as usize,
            end: (bits >> 32) as usize,
        }
    }

    /// The payload. Spans come from a pass over `buffer`, so they lie within it.
    #[inline(always)]
    pub(crate) fn of(self, buffer: &[u8]) -> &[u8] {
        match buffer.get(self.start..self.end) {
            Some(payload) => payload,
            None => {
                rarely();
                &[]
            }
        }
    }
}

/// Tells the compiler that the branch which calls it is rarely taken.
#[cold]
#[inline(always)]
pub(crate) const fn rarely() {}
