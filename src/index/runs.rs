//! The runs of a list of numbers, whether it arrived packed, with a tag for each element, or both.

use super::occurrences::Occurrences;
use super::slots::ListSlot;
use crate::source::{Location, Source};
use crate::wire::{Span, packed};
use crate::{Error, Result};

/// The runs that are still to come. An element with a tag of its own is a run too.
#[derive(Clone, Copy)]
pub(crate) struct Runs<'a> {
    pub(super) current: Span,
    pub(super) further: Occurrences<'a>,
    /// The tag of an element that is not packed.
    pub(super) tag: u32,
}

impl<'a> Runs<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(source: Source<'a>, slot: ListSlot, tag: u32) -> Self {
        let (current, pos, left) = slot.split_first_run(source.buffer);
        Self {
            current,
            further: Occurrences::starting_at(source, pos, left),
            tag,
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
            Self::fault(source.buffer, source.location, slot, tag).map_or(Ok(()), Err)
        }
    }

    #[cold]
    #[inline(never)]
    fn fault(buffer: &'a [u8], location: Location, slot: ListSlot, tag: u32) -> Option<Error> {
        let mut runs = Self::new(Source { buffer, location }, slot, tag);
        let run = runs.find(|&run| !packed::is_well_formed(buffer, run, tag & 7))?;
        Some(packed::error(buffer, run, tag & 7))
    }

    /// How many numbers a list has, without decoding them. Its runs must have been checked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn count_in(source: Source<'a>, slot: ListSlot, tag: u32) -> usize {
        match slot.only_run() {
            Some(run) => packed::count(source.buffer, run, tag & 7),
            None if slot.has_packed() => Self::new(source, slot, tag).count_elements(),
            None => slot.occurrences() as usize,
        }
    }

    /// How many elements are left.
    #[inline(never)]
    pub(crate) fn count_elements(self) -> usize {
        let buffer = self.further.source().buffer;
        self.map(|run| packed::count(buffer, run, self.tag & 7))
            .sum()
    }
}

impl Iterator for Runs<'_> {
    type Item = Span;

    fn next(&mut self) -> Option<Span> {
        if self.current.start < self.current.end {
            return Some(core::mem::replace(&mut self.current, Span::new(0, 0)));
        }
        Some(self.further.next_number(self.tag)?.0)
    }
}
