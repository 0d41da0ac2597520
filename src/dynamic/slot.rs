//! The layout of an index: an array of `u64` slots that starts as zeros and holds no references.
//!
//! | Field | Its slot |
//! |---|---|
//! | number | its bits as they were on the wire |
//! | string, bytes, message | the packed `Span` of its payload |
//! | split message | the start of its first fragment, and an end of zero |
//! | list, map | the position after its first tag, how often it occurs, and two flags |
//! | oneof | the number of the member that is set, then that member's slot |
//!
//! Every 64th slot belongs to no field, and holds a presence bit for each of the next 63. That
//! leaves bit zero of slot zero, which says that a later occurrence hid or extended an earlier one.

/// In slot zero: some payload of the message cannot be reached through its slot alone.
pub(crate) const REVISED: u64 = 1;

/// In a list's slot: one occurrence. A message has fewer than 2^30.
pub(crate) const ONE: u64 = 1 << 32;
/// In a list's slot: some occurrence is a packed run.
pub(crate) const ANY_RUN: u64 = 1 << 62;
/// In a list's slot: the first occurrence is a packed run.
pub(crate) const FIRST_RUN: u64 = 1 << 63;

/// The slot with the presence bit of `slot`, and that bit.
#[inline(always)]
pub(crate) const fn presence(slot: usize) -> (usize, u64) {
    (slot & !63, 1 << (slot & 63))
}

#[inline(always)]
pub(crate) const fn is_split(slot: u64) -> bool {
    slot >> 32 == 0
}

/// A singular message's slot after one more occurrence.
#[inline(always)]
pub(crate) const fn merged(slot: u64, span: u64) -> u64 {
    if slot == 0 { span } else { slot as u32 as u64 }
}

/// A list's slot after one more occurrence, whose value starts at `pos`.
#[inline(always)]
pub(crate) const fn appended(slot: u64, pos: usize, is_run: bool) -> u64 {
    let first = pos as u64 | if is_run { FIRST_RUN } else { 0 };
    ((if slot == 0 { first } else { slot }) + ONE) | if is_run { ANY_RUN } else { 0 }
}

/// How often a list's field occurs.
#[inline(always)]
pub(crate) const fn occurrences(slot: u64) -> u32 {
    ((slot & !(ANY_RUN | FIRST_RUN)) >> 32) as u32
}

/// The position after a list's tag, if the list is one packed run.
#[inline(always)]
pub(crate) fn only_run(slot: u64) -> Option<usize> {
    (slot >> 32 == appended(0, 0, true) >> 32).then_some(slot as u32 as usize)
}
