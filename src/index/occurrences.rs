//! Walking the occurrences of a repeated field.
//!
//! The index says where the first one is and how many there are. Writers keep them together, so
//! the walk tries the very next tag, and searches only if that is another field's. The index pass
//! has checked every field on the way, so the walk cannot fail.

use super::slots::ListSlot;
use crate::source::Source;
use crate::split::Trail;
use crate::wire::{self, Cursor, LEN, Raw, Span, rarely};

/// The occurrences of one field that are still to come.
#[derive(Clone, Copy)]
pub(crate) struct Occurrences<'a> {
    source: Source<'a>,
    /// Stands between two fields of the message or of the current fragment. In a split message it
    /// has no bytes until the first search has found a fragment.
    cursor: Cursor<'a>,
    left: u32,
    trail: Option<Trail>,
}

impl<'a> Occurrences<'a> {
    /// Those of a list that has no packed run.
    #[inline(always)]
    pub(crate) fn new(source: Source<'a>, slot: ListSlot) -> Self {
        Self::starting_at(source, slot.first_tag(), slot.occurrences())
    }

    #[inline(always)]
    pub(super) fn starting_at(source: Source<'a>, pos: usize, left: u32) -> Self {
        let end = source.span().map_or(0, |span| span.end);
        Self {
            source,
            cursor: source.cursor(Span::new(pos, end)),
            left,
            trail: None,
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.left as usize
    }

    #[inline(always)]
    pub(crate) fn source(&self) -> Source<'a> {
        self.source
    }

    /// The value of the next occurrence, which has this tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next(&mut self, tag: u32) -> Option<Raw> {
        self.left = self.left.checked_sub(1)?;
        if let Some(peeked) = self.cursor.peek() {
            if self.cursor.is_at(tag, peeked) {
                return self.cursor.take(tag, peeked);
            }
        }
        rarely();
        self.search(tag, tag)?;
        self.cursor.value(tag)
    }

    /// Moves past the tag of the next occurrence, which is one of the two, and gives that tag. The
    /// caller reads the value by [`Occurrences::cursor`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn enter(&mut self, usual: u32, other: u32) -> Option<u32> {
        self.left = self.left.checked_sub(1)?;
        if self
            .cursor
            .peek()
            .is_some_and(|peeked| self.cursor.is_at(usual, peeked))
        {
            self.cursor.step_over(usual);
            return Some(usual);
        }
        self.search(usual, other)
    }

    #[inline(always)]
    pub(crate) fn cursor(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    /// The next run of a list of numbers. An element with a tag of its own is a run too.
    #[inline]
    pub(crate) fn next_run(&mut self, tag: u32) -> Option<Span> {
        let found = self.enter(tag, wire::tag(tag >> 3, LEN))?;
        let start = self.cursor.pos();
        let value = self.cursor.value(found)?;
        Some(if found == tag {
            Span::new(start, self.cursor.pos())
        } else {
            value.span()
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search(&mut self, usual: u32, other: u32) -> Option<u32> {
        let (buffer, mut rest) = (self.source.buffer, self.cursor.rest());
        let mut found = search(buffer, rest, usual, other);
        if found.is_none() {
            let hopped = hop(self.source, self.trail, rest.start, usual, other)?;
            (self.trail, rest, found) = (Some(hopped.0), hopped.1, Some(hopped.2));
            self.cursor = self.source.cursor(rest);
        }
        let (pos, tag) = found?.split();
        self.cursor.seek(pos);
        Some(tag)
    }
}

/// A tag and the position after it, in one register.
#[derive(Clone, Copy)]
struct Found(core::num::NonZeroU64);

impl Found {
    #[inline(always)]
    fn split(self) -> (usize, u32) {
        ((self.0.get() >> 32) as usize, self.0.get() as u32)
    }
}

/// The first tag in a stretch of fields that is one of the two.
#[inline(never)]
fn search(buffer: &[u8], stretch: Span, usual: u32, other: u32) -> Option<Found> {
    let mut cursor = Cursor::new(buffer, stretch, u16::MAX);
    loop {
        let tag = cursor.tag()?;
        if tag == usual || tag == other {
            return core::num::NonZeroU64::new(((cursor.pos() as u64) << 32) | u64::from(tag))
                .map(Found);
        }
        cursor.skip(tag)?;
    }
}

/// As [`search`], from `pos` on in the further fragments of a split message.
#[cold]
#[inline(never)]
fn hop(
    source: Source<'_>,
    trail: Option<Trail>,
    pos: usize,
    usual: u32,
    other: u32,
) -> Option<(Trail, Span, Found)> {
    let mut trail = trail.unwrap_or_default();
    loop {
        let fragment = trail.advance(source)?;
        let rest = Span::new(fragment.start.max(pos), fragment.end);
        if let Some(found) = search(source.buffer, rest, usual, other) {
            return Some((trail, rest, found));
        }
    }
}
