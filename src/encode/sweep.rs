//! Making room for the lengths of long payloads.
//!
//! One byte is left for a length before its payload is written. If a long payload were moved up as
//! soon as its length turned out to need more, it would be moved again for each message around it.
//! So long payloads are only noted. At the end, one *sweep* goes through the output from the back,
//! and moves each byte at most once to make room for all their lengths.
//!
//! A long string or bytes field need not move even then. Every message around it is at least as long
//! as it is, which tells how many more bytes their lengths will need at least. So the field is written
//! that much further on, after a *gap* that the sweep closes by moving up only what lies before it.
//! Take 20,000 bytes in field 2 of a message in field 1. The message's length `??` will need two more
//! bytes, so the gap `.. ..` has two:
//!
//! ```text
//! as written:  0a ?? 12 a0 9c 01 .. .. [20,000 bytes]
//! swept:       0a a4 9c 01 12 a0 9c 01 [20,000 bytes]
//! ```

use alloc::vec::Vec;

use crate::wire::varint;

/// The deepest nesting at which gaps are left, since working one out takes a step for each level.
const DEEPEST: usize = 32;

/// Bytes of the output that the sweep replaces.
struct Splice {
    at: usize,
    removed: usize,
    /// The length that takes their place, or `None` for a gap, which is only removed.
    length: Option<usize>,
    /// What this splice and those noted before it add to the output.
    growth: isize,
}

/// What is left to do to the output. Positions are those before the sweep.
#[derive(Default)]
pub(super) struct Sweep {
    /// In the order in which they were noted.
    splices: Vec<Splice>,
    /// For each open payload that holds a long string or bytes field, outermost first: where the first
    /// such field starts, plus the growth up to then. The payload is at least as long as from there on.
    first_fields: Vec<usize>,
}

impl Sweep {
    /// What the sweep will add. It is negative while a gap waits for the lengths that take it up.
    #[inline]
    pub(super) fn growth(&self) -> isize {
        self.splices.last().map_or(0, |splice| splice.growth)
    }

    /// Notes the length of the payload from `start` to `end`, which is within `depth` open ones.
    pub(super) fn add_length(&mut self, start: usize, end: usize, depth: usize) {
        // The splices within the payload are the last ones that were noted.
        let before = self.splices.partition_point(|splice| splice.at < start);
        let growth_before = self.splices[..before].last().map_or(0, |last| last.growth);
        let length = (end - start).wrapping_add_signed(self.growth() - growth_before);
        self.splices.push(Splice {
            at: start - 1,
            removed: 1,
            length: Some(length),
            growth: self.growth() + extra_bytes(length),
        });
        self.first_fields.truncate(depth);
    }

    /// Notes the gap to leave at `at` before a field of `len` bytes, and gives its size.
    pub(super) fn add_gap(&mut self, at: usize, len: usize, depth: usize) -> usize {
        if depth > DEEPEST {
            return 0;
        }
        let start = at.wrapping_add_signed(self.growth());
        self.first_fields.resize(depth, start);
        let around = self.first_fields.iter();
        let to_come: isize = around.map(|first| extra_bytes(start + len - first)).sum();
        let gap = (self.growth() + to_come).max(0);
        if gap > 0 {
            self.splices.push(Splice {
                at,
                removed: gap.unsigned_abs(),
                length: None,
                growth: self.growth() - gap,
            });
        }
        gap.unsigned_abs()
    }

    /// Makes the splices in `out`, which ends with [`Sweep::growth`] spare bytes.
    ///
    /// No gap is larger than what the lengths before it add, so nothing moves down.
    pub(super) fn run(&mut self, out: &mut [u8]) {
        let mut shift = self.growth().unsigned_abs();
        let mut end = out.len() - shift;
        self.splices.sort_unstable_by_key(|splice| splice.at);
        for splice in self.splices.iter().rev() {
            let kept = splice.at + splice.removed;
            if shift > 0 {
                out.copy_within(kept..end, kept + shift);
            }
            shift += splice.removed;
            if let Some(length) = splice.length {
                let (bytes, len) = varint::encode(length as u64);
                shift -= len;
                out[splice.at + shift..][..len].copy_from_slice(&bytes[..len]);
            }
            end = splice.at;
        }
    }
}

/// How many bytes more than one a length takes.
fn extra_bytes(length: usize) -> isize {
    varint::len(length as u64) as isize - 1
}

#[cfg(test)]
mod tests {
    use super::Sweep;

    #[test]
    fn a_gap_is_what_the_open_lengths_will_add() {
        let mut sweep = Sweep::default();
        // Two lengths of three bytes, each of which has one.
        assert_eq!(sweep.add_gap(8, 20_000, 2), 4);
        sweep.add_length(4, 20_012, 1);
        // A second message within the outer one, whose own length is the only new one.
        assert_eq!(sweep.add_gap(20_018, 2_000_000, 2), 2);
        sweep.add_length(20_014, 2_020_020, 1);
        // A third takes the outer one past 2 MiB, where its length has four bytes.
        assert_eq!(sweep.add_gap(2_020_026, 100_000, 2), 3);
    }
}
