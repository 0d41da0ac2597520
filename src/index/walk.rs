//! Going through the elements of a list of any type.

use super::occurrences::Occurrences;
use super::runs::Runs;
use super::slots::ListSlot;
use crate::source::Source;
use crate::wire::packed::{Block, Packing};
use crate::wire::{Span, rarely};

/// The elements of a list that are still to come. Numbers come as the lanes of their [`Packing`],
/// and their runs must have been checked.
#[derive(Clone, Copy)]
pub(crate) struct ListWalk<'a> {
    /// Numbers that were taken from `runs`. For other lists the compiler drops it.
    block: Block,
    runs: Runs<'a>,
    has_packed: bool,
}

impl<'a> ListWalk<'a> {
    /// `tag` is that of an element that is not packed.
    #[inline(always)]
    pub(crate) fn new(source: Source<'a>, slot: ListSlot, tag: u32, is_number: bool) -> Self {
        let runs = if is_number {
            Runs::new(source, slot, tag)
        } else {
            Runs {
                current: Span::new(0, 0),
                further: Occurrences::new(source, slot),
                tag,
            }
        };
        Self {
            block: Block::new(),
            runs,
            has_packed: is_number && slot.has_packed(),
        }
    }

    /// The elements of a list of strings, bytes or messages, and their field number.
    #[inline(always)]
    pub(crate) fn payloads(&mut self) -> (&mut Occurrences<'a>, u32) {
        (&mut self.runs.further, self.runs.tag >> 3)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_lane(&mut self, packing: Packing) -> Option<u64> {
        loop {
            if let Some(lane) = self.block.pop(packing) {
                return Some(lane);
            }
            // Not rare, but the compiler must give the loop over the block the registers and the layout.
            rarely();
            self.refill(packing)?;
        }
    }

    /// Takes further elements into the block. It may stay empty, but `None` is the end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn refill(&mut self, packing: Packing) -> Option<()> {
        if self.runs.current.start < self.runs.current.end {
            self.block.fill(
                self.runs.further.source().buffer,
                &mut self.runs.current,
                packing,
            );
            return Some(());
        }
        (self.runs.further.len() > 0).then(|| self.take_occurrences(packing))
    }

    /// Takes elements with tags of their own, up to the next packed run.
    #[inline(never)]
    fn take_occurrences(&mut self, packing: Packing) {
        let Self { block, runs, .. } = self;
        block.clear();
        while block.has_room() {
            match runs.further.next_number(runs.tag) {
                Some((_, Some(bits))) => block.push(packing.lane(bits), packing),
                Some((run, None)) => return runs.current = run,
                None => return,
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
            let array = if !self.block.unread().is_empty() {
                self.block.drain()
            } else if packing.is_fixed() && self.runs.current.start < self.runs.current.end {
                core::mem::replace(&mut self.runs.current, Span::new(0, 0)).of(self
                    .runs
                    .further
                    .source()
                    .buffer)
            } else if self.refill(packing).is_some() {
                self.block.drain()
            } else {
                return state;
            };
            state = take(state, array);
        }
    }

    /// Drops up to `count` fixed-width elements that need no search, and says how many that were.
    #[inline]
    pub(crate) fn skip_fixed(&mut self, count: usize, packing: Packing) -> usize {
        let (size, run) = (packing.lane_size(), &mut self.runs.current);
        let in_block = self.block.skip(count.saturating_mul(size)) / size;
        let in_run = (count - in_block).min(run.len() / size);
        run.start += in_run * size;
        in_block + in_run
    }

    /// How many elements are left. Packed varints are counted without being decoded.
    #[inline(always)]
    pub(crate) fn len(&self, packing: Packing) -> usize {
        let taken = self.block.unread().len() / packing.lane_size();
        taken
            + if self.has_packed {
                self.runs.count_elements(packing.wire_type())
            } else {
                self.runs.further.len()
            }
    }
}
