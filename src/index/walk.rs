//! Going through the elements of a list of any type.

use super::countdown::Countdown;
use super::occurrences::Occurrences;
use super::runs::Runs;
use super::slots::ListSlot;
use crate::source::Source;
use crate::wire::packed::{Block, Packing};
use crate::wire::{self, Span};

/// The elements of a list that are still to come.
///
/// Numbers are decoded many at a time into a [`Block`], where each takes one *lane*: a fixed number of
/// bytes, which its [`Packing`] chooses. Their runs must have been checked.
///
/// Because of that block, a walk over numbers cannot be kept in registers, and each field that is set up
/// costs a store. So only a list that is more than one packed run sets up its [`Runs`].
#[derive(Clone)]
pub(crate) struct ListWalk<'a> {
    /// A list of payloads never touches it, so an inlined loop over one has no block.
    block: Block,
    source: Source<'a>,
    /// The list's slot. If the list is one packed run, this shrinks to the part not yet in the block.
    slot: ListSlot,
    /// The tag of an element that is not packed.
    tag: u32,
    runs: Option<Runs<'a>>,
    /// How many numbers are not yet in the block.
    further: Countdown,
}

impl<'a> ListWalk<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of_numbers(source: Source<'a>, slot: ListSlot, tag: u32) -> Self {
        Self {
            block: Block::new(),
            further: Countdown::new(),
            source,
            slot,
            tag,
            runs: None,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of_payloads(source: Source<'a>, slot: ListSlot, tag: u32) -> Self {
        let (current, further) = (Span::new(0, 0), Occurrences::new(source, slot));
        Self {
            block: Block::new(),
            further: Countdown::new(),
            source,
            slot,
            tag,
            runs: Some(Runs {
                current,
                further,
                tag,
            }),
        }
    }

    /// The elements of a list of strings, bytes or messages, and their field number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn payloads(&mut self) -> Option<(&mut Occurrences<'a>, u32)> {
        Some((&mut self.runs.as_mut()?.further, self.tag >> 3))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_lane(&mut self, packing: Packing) -> Option<u64> {
        loop {
            if let Some(lane) = self.block.pop(packing) {
                return Some(lane);
            }
            self.refill(packing)?;
        }
    }

    /// The next lane, if it has been decoded already.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop_lane(&mut self, packing: Packing) -> Option<u64> {
        self.block.pop(packing)
    }

    /// Whether nothing is left but what has been decoded.
    #[inline(always)]
    pub(crate) fn is_drained(&self) -> bool {
        self.slot.is_absent()
    }

    /// Takes further elements into the block, or gives `None` at the list's end. The block may stay empty
    /// although more elements follow.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn refill(&mut self, packing: Packing) -> Option<()> {
        if self.slot.is_absent() {
            return None;
        }
        match self.slot.only_run() {
            Some(mut run) => {
                self.block.fill(self.source.buffer, &mut run, packing);
                self.slot = ListSlot::of_run(run);
            }
            None => self.refill_from_runs(packing),
        }
        self.further
            .subtract(self.block.unread().len() / packing.lane_size());
        Some(())
    }

    /// Takes elements with tags of their own up to the next packed run, or a part of that run.
    #[inline(never)]
    fn refill_from_runs(&mut self, packing: Packing) {
        let Self {
            block,
            source,
            slot,
            tag,
            runs,
            ..
        } = self;
        let runs = runs.get_or_insert_with(|| Runs::new(*source, *slot, *tag));
        if runs.current.len() > 0 {
            return block.fill(source.buffer, &mut runs.current, packing);
        }
        block.clear();
        while block.has_room() {
            match runs.further.next_number(*tag) {
                Some((_, Some(bits))) => block.push(packing.lane(bits), packing),
                Some((run, None)) => return runs.current = run,
                None => return *slot = ListSlot::of_run(Span::new(0, 0)),
            }
        }
    }

    /// Hands all the elements to `take`, as arrays for [`Packing::lanes`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fold_arrays<B>(
        &mut self,
        packing: Packing,
        mut state: B,
        mut take: impl FnMut(B, &[u8]) -> B,
    ) -> B {
        loop {
            if self.block.unread().is_empty() {
                if let (true, Some(run)) = (packing.is_fixed(), self.slot.only_run()) {
                    return take(state, run.of(self.source.buffer));
                }
                if self.refill(packing).is_none() {
                    return state;
                }
            }
            state = take(state, self.block.drain());
        }
    }

    /// Skips up to `count` fixed-width elements in the block and the current run, and says how many it skipped.
    #[inline]
    pub(crate) fn skip_fixed(&mut self, count: usize, packing: Packing) -> usize {
        let size = packing.lane_size();
        let mut skipped = self.block.skip(count.saturating_mul(size)) / size;
        let mut skip = |run: &mut Span| {
            let more = (count - skipped).min(run.len() / size);
            (run.start, skipped) = (run.start + more * size, skipped + more);
            self.further.subtract(more);
        };
        if let Some(mut run) = self.slot.only_run() {
            skip(&mut run);
            self.slot = ListSlot::of_run(run);
        } else if let Some(runs) = &mut self.runs {
            skip(&mut runs.current);
        }
        skipped
    }

    /// How many numbers are left. The first call counts packed varints, without decoding them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn count_numbers(&self, packing: Packing) -> usize {
        // Unlike the stored tag, the packing is a constant where this is inlined.
        let (slot, tag) = (self.slot, wire::tag(self.tag >> 3, packing.wire_type()));
        let count = || match (slot.only_run(), &self.runs) {
            (None, Some(runs)) if slot.has_packed() => runs.count_elements(),
            (None, Some(runs)) => runs.further.len(),
            _ => Runs::count_in(self.source, slot, tag),
        };
        self.block.unread().len() / packing.lane_size() + self.further.get(count)
    }

    /// How many payloads are left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn count_payloads(&self) -> usize {
        self.runs.as_ref().map_or(0, |runs| runs.further.len())
    }
}
