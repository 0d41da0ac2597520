//! A tag is a field number, followed by a wire type in the low three bits.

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
