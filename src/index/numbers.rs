//! Walking a list of numbers, whether it arrived packed, with a tag for each element, or both.

use super::occurrences::Occurrences;
use super::slots::ListSlot;
use crate::source::Source;
use crate::wire::packed::{self, Block, Packing, Run};
use crate::wire::{self, LEN, Span};
use crate::{Error, Result};

/// The runs of a list of numbers that are still to come.
#[derive(Clone, Copy)]
pub(crate) struct Runs<'a> {
    buffer: &'a [u8],
    current: Run<'a>,
    /// The tag of an unpacked element and the further occurrences, unless the list is one run.
    rest: Option<(u32, Occurrences<'a>)>,
}

impl<'a> Runs<'a> {
    /// `tag` is that of an element that is not packed.
    #[inline(always)]
    pub(crate) fn new(source: Source<'a>, slot: ListSlot, tag: u32) -> Self {
        let (first, pos, left) = slot.split_first_run(source.buffer);
        Self {
            buffer: source.buffer,
            current: Run::new(source.buffer, first),
            rest: if left == 0 {
                None
            } else {
                Some((tag, Occurrences::starting_at(source, pos, left)))
            },
        }
    }

    /// Checks the packed runs of a list. Elements with a tag were checked by the index pass.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check(source: Source<'a>, slot: ListSlot, tag: u32) -> Result<()> {
        let is_known_good = match slot.only_run() {
            Some(run) => slot.is_absent() || packed::is_well_formed(source.buffer, run, tag & 7),
            None => !slot.has_packed(),
        };
        if is_known_good {
            Ok(())
        } else {
            Self::fault(source, slot, tag).map_or(Ok(()), Err)
        }
    }

    #[cold]
    #[inline(never)]
    fn fault(source: Source<'a>, slot: ListSlot, tag: u32) -> Option<Error> {
        let (buffer, mut runs) = (source.buffer, Self::new(source, slot, tag));
        let run = runs.find(|&run| !packed::is_well_formed(buffer, run, tag & 7))?;
        Some(packed::error(buffer, run, tag & 7))
    }

    /// How many elements are left.
    #[inline]
    pub(crate) fn count_elements(self, wire_type: u32) -> usize {
        let buffer = self.buffer;
        match self.rest {
            None => packed::count(buffer, self.current.span(), wire_type),
            Some(_) => self.count_in_each(wire_type),
        }
    }

    #[inline(never)]
    fn count_in_each(self, wire_type: u32) -> usize {
        let buffer = self.buffer;
        self.map(|run| packed::count(buffer, run, wire_type)).sum()
    }
}

impl Iterator for Runs<'_> {
    type Item = Span;

    #[inline]
    fn next(&mut self) -> Option<Span> {
        if !self.current.is_empty() {
            return Some(core::mem::take(&mut self.current).span());
        }
        let (tag, rest) = self.rest.as_mut()?;
        rest.next_run(*tag)
    }
}

/// The elements of a list whose runs have been checked, as the lanes of its [`Packing`].
#[derive(Clone, Copy)]
pub(crate) struct Numbers<'a> {
    /// Varints that were taken from `runs`.
    block: Block,
    runs: Runs<'a>,
    has_packed: bool,
}

impl<'a> Numbers<'a> {
    #[inline(always)]
    pub(crate) fn new(source: Source<'a>, slot: ListSlot, number: u32, packing: Packing) -> Self {
        Self {
            block: Block::new(),
            runs: Runs::new(source, slot, wire::tag(number, packing.wire_type())),
            has_packed: slot.has_packed(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next(&mut self, packing: Packing) -> Option<u64> {
        loop {
            if packing.is_fixed() {
                if let Some(bits) = self.runs.current.pop(packing.wire_type()) {
                    return Some(bits);
                }
            } else if let Some(lane) = self.block.pop(packing) {
                return Some(lane);
            } else if !self.runs.current.is_empty() {
                self.block
                    .fill(self.runs.buffer, &mut self.runs.current, packing);
                continue;
            }
            if let Some(lane) = self.advance(packing)? {
                return Some(lane);
            }
        }
    }

    /// Reads the next occurrence: an element's lane, or `None` for a run, which becomes the current one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, packing: Packing) -> Option<Option<u64>> {
        let (tag, rest) = self.runs.rest.as_mut()?;
        let tag = wire::tag(*tag >> 3, packing.wire_type());
        if rest.enter(tag, wire::tag(tag >> 3, LEN))? == tag {
            return Some(Some(packing.lane(rest.cursor().value(tag)?.bits())));
        }
        wire::rarely();
        self.runs.current = Run::new(self.runs.buffer, rest.cursor().value(LEN)?.span());
        Some(None)
    }

    /// Hands all the elements to `take`, as arrays for [`Packing::lanes`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fold_arrays<B>(
        &mut self,
        packing: Packing,
        mut state: B,
        mut take: impl FnMut(B, &[u8]) -> B,
    ) -> B {
        let mut single;
        loop {
            let array = if !packing.is_fixed() && !self.block.unread().is_empty() {
                self.block.drain()
            } else if self.runs.current.is_empty() {
                match self.advance(packing) {
                    Some(Some(lane)) => single = lane.to_le_bytes(),
                    Some(None) => continue,
                    None => return state,
                }
                &single[..packing.lane_size()]
            } else if packing.is_fixed() {
                self.runs.current.take(usize::MAX)
            } else {
                self.block
                    .fill(self.runs.buffer, &mut self.runs.current, packing);
                self.block.drain()
            };
            state = take(state, array);
        }
    }

    /// Drops up to `count` fixed-width elements from the current run, and says how many that were.
    #[inline]
    pub(crate) fn skip_fixed(&mut self, count: usize, packing: Packing) -> usize {
        let size = packing.lane_size();
        self.runs.current.take(count.saturating_mul(size)).len() / size
    }

    /// How many elements are left. Packed varints are counted without being decoded.
    #[inline]
    pub(crate) fn len(&self, packing: Packing) -> usize {
        match &self.runs.rest {
            Some((_, rest)) if !self.has_packed => rest.len(),
            _ => {
                let decoded = self.block.unread().len() / packing.lane_size();
                decoded + self.runs.count_elements(packing.wire_type())
            }
        }
    }
}
