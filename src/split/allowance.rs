//! The bound on reading fields again to find fragments.

use core::cell::Cell;

use crate::source::{Source, Split};
use crate::wire::{END_GROUP, START_GROUP};
use crate::{Error, ErrorKind, Result};

/// How many fields may be read again for each byte of the message.
const PER_BYTE: u64 = 64;
/// How many may be read again on top of that, so that no small message is refused over a millisecond of work.
const FLOOR: u64 = 1 << 18;

/// How many fields one walk over a message may still read again.
pub(crate) struct Allowance(Cell<u64>);

impl Allowance {
    /// The allowance for the message at `source`. Also gives how many fields of its ancestors must be
    /// read to find its fragments, which is zero unless it is scattered.
    pub(crate) fn new(source: Source<'_>) -> (Self, u64) {
        let split = source.as_split();
        // The first fragment lies inside each ancestor, so the same `start` with fewer levels names one.
        let ancestor = |levels| Source::split(source.buffer, Split { levels, ..split }, 0);
        let len: u64 = ancestor(0).fragments().map(|span| span.len() as u64).sum();
        let above = (0..split.levels).map(ancestor).map(count_fields).sum();
        (Self(Cell::new(FLOOR + PER_BYTE * len)), above)
    }

    /// Takes `fields` off the allowance. If too few are left, the error points at the message at `source`.
    pub(crate) fn spend(&self, fields: u64, source: Source<'_>) -> Result<()> {
        let left = self.0.get().checked_sub(fields);
        // Once it has run out it stays so, also for a caller that goes on after an error.
        self.0.set(left.unwrap_or(0));
        let refusal = || Error::new(ErrorKind::TooManySplits, source.start().saturating_sub(1));
        left.map(drop).ok_or_else(refusal)
    }
}

/// How many tags one pass reads within the fragments of a message, those in groups included.
pub(crate) fn count_fields(source: Source<'_>) -> u64 {
    let mut count = 0;
    for fragment in source.fragments() {
        let mut cursor = source.cursor(fragment);
        while let Some(tag) = cursor.tag() {
            count += 1;
            if !matches!(tag & 7, START_GROUP | END_GROUP) {
                cursor.skip(tag);
            }
        }
    }
    count
}
