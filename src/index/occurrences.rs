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
    /// The bytes not yet read, up to the end of the message or of the current fragment. In a split
    /// message the end is zero until the first search has found a fragment.
    rest: Span,
    left: u32,
    trail: Option<Trail>,
}

impl<'a> Occurrences<'a> {
    /// The occurrences of a list that has no packed run.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(source: Source<'a>, slot: ListSlot) -> Self {
        Self::starting_at(source, slot.first_tag(), slot.occurrences())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn starting_at(source: Source<'a>, pos: usize, left: u32) -> Self {
        Self {
            source,
            rest: Span::new(pos, source.end_or_zero()),
            left,
            trail: None,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn len(&self) -> usize {
        self.left as usize
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn source(&self) -> Source<'a> {
        self.source
    }

    /// The value of the next occurrence, which has this tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next(&mut self, tag: u32) -> Option<Raw> {
        let (mut cursor, first) = self.enter(tag)?;
        let value = cursor.value_from(tag, first);
        self.leave(cursor);
        value
    }

    /// As [`Occurrences::next`], for a string, bytes or a message whose tag is known only at run
    /// time. Only the usual case is inlined: the very next field, with one byte of tag and one of length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_payload(&mut self, tag: u32) -> Option<Raw> {
        let left = self.left.checked_sub(1)?;
        match self.source.cursor(self.rest).peek() {
            Some(peeked)
                if u32::from(peeked.first) == tag
                    && (peeked.first | peeked.second) < 0x80
                    && tag & 7 == LEN =>
            {
                let payload = Raw::payload(self.rest.start as u32 + 2, peeked.second.into());
                (self.left, self.rest.start) = (left, payload.span().end);
                Some(payload)
            }
            _ => self.next_out_of_line(tag),
        }
    }

    #[inline(never)]
    fn next_out_of_line(&mut self, tag: u32) -> Option<Raw> {
        self.next(tag)
    }

    /// A cursor after the tag of the next occurrence, and the byte there. The caller reads the value
    /// and hands the cursor to [`Occurrences::leave`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn enter(&mut self, tag: u32) -> Option<(Cursor<'a>, u8)> {
        self.left = self.left.checked_sub(1)?;
        let mut cursor = self.source.cursor(self.rest);
        let first = match cursor.peek() {
            Some(peeked) if cursor.is_at(tag, peeked) => cursor.enter(tag, peeked)?,
            _ => {
                rarely();
                self.search(tag, tag)?;
                cursor = self.source.cursor(self.rest);
                cursor.byte()?
            }
        };
        Some((cursor, first))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn leave(&mut self, cursor: Cursor<'a>) {
        self.rest.start = cursor.pos();
    }

    /// A cursor before the next occurrence, or before some other fields that lie ahead of it.
    #[cfg(feature = "reflect")]
    #[inline(always)]
    pub(crate) fn cursor(&self) -> Cursor<'a> {
        self.source.cursor(self.rest)
    }

    /// Notes that such a cursor has passed one occurrence.
    #[cfg(feature = "reflect")]
    #[inline(always)]
    pub(crate) fn pass(&mut self, cursor: Cursor<'a>) {
        (self.left, self.rest.start) = (self.left.saturating_sub(1), cursor.pos());
    }

    /// The next occurrence of a list of numbers: where its value lies and, unless that is a packed run,
    /// the number's bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_number(&mut self, tag: u32) -> Option<(Span, Option<u64>)> {
        self.left = self.left.checked_sub(1)?;
        let mut cursor = self.source.cursor(self.rest);
        if cursor.tag() != Some(tag) {
            let found = self.search(tag, wire::tag(tag >> 3, LEN))?;
            cursor = self.source.cursor(self.rest);
            if found != tag {
                let run = cursor.value(LEN)?.span();
                self.leave(cursor);
                return Some((run, None));
            }
        }
        let start = cursor.pos();
        let bits = cursor.value(tag)?.bits();
        self.leave(cursor);
        Some((Span::new(start, cursor.pos()), Some(bits)))
    }

    /// Moves past the next tag that is `usual` or `other`, and gives it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search(&mut self, usual: u32, other: u32) -> Option<u32> {
        let (mut pos, mut tag) = search(self.source.buffer, self.rest, usual, other);
        if tag == 0 {
            let (trail, rest, found) = hop(self.source, self.trail, self.rest.start, usual, other)?;
            (self.trail, self.rest, (pos, tag)) = (Some(trail), rest, found);
        }
        self.rest.start = pos;
        Some(tag)
    }
}

/// Finds the first tag in `stretch` that is `usual` or `other`. Gives the position after it and the
/// tag, or zeros if there is none.
#[inline(never)]
fn search(buffer: &[u8], stretch: Span, usual: u32, other: u32) -> (usize, u32) {
    let mut cursor = Cursor::new(buffer, stretch, u16::MAX);
    while let Some(tag) = cursor.tag() {
        if tag == usual || tag == other {
            return (cursor.pos(), tag);
        }
        cursor.skip(tag);
    }
    (0, 0)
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
) -> Option<(Trail, Span, (usize, u32))> {
    let mut trail = trail.unwrap_or_default();
    loop {
        let fragment = trail.advance(source)?;
        let rest = Span::new(fragment.start.max(pos), fragment.end);
        let found = search(source.buffer, rest, usual, other);
        if found.1 != 0 {
            return Some((trail, rest, found));
        }
    }
}
