//! Walking the occurrences of a repeated field.
//!
//! The index says where the first one is and how many there are. Writers keep them together, so
//! the walk tries the very next tag, and searches only if that is another field's. The index pass
//! has checked every field on the way, so the walk cannot fail.

use super::fragments::Trail;
use super::{Location, Source, slot};
use crate::wire::{self, Cursor, LEN, Span, varint};

/// The occurrences of one field that are still to come.
#[derive(Clone, Copy)]
pub(crate) struct Occurrences<'a> {
    source: Source<'a>,
    /// The position after the tag of the next occurrence.
    pos: usize,
    /// The buffer up to the end of the message or of the current fragment. Empty until a split
    /// message has a trail.
    data: &'a [u8],
    left: u32,
    /// Whether the next occurrence is a packed run.
    is_run: bool,
    trail: Option<Trail>,
}

impl<'a> Occurrences<'a> {
    #[inline(always)]
    pub(crate) fn new(source: Source<'a>, slot: u64) -> Self {
        Self {
            source,
            pos: slot as u32 as usize,
            data: source
                .buffer
                .get(..source.span().map_or(0, |span| span.end))
                .unwrap_or_default(),
            left: slot::occurrences(slot),
            is_run: slot & slot::FIRST_RUN != 0,
            trail: None,
        }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.left as usize
    }

    /// Where the value of the next occurrence starts.
    #[inline(always)]
    pub(crate) fn pos(&self) -> usize {
        self.pos
    }

    /// The next payload of a list of strings, bytes, messages or groups with this tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_payload(&mut self, number: u32, wire_type: u32) -> Option<Span> {
        self.left = self.left.checked_sub(1)?;
        let tag = wire::tag(number, wire_type);
        let mut cursor = self.cursor();
        let span = if wire_type == LEN {
            cursor.payload()?
        } else {
            Span::unpack(cursor.value(tag)?)
        };
        self.advance(cursor.pos(), tag, tag);
        Some(span)
    }

    /// Moves past the next occurrence, a group that the caller has read up to `after`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pass_group(&mut self, number: u32, after: usize) {
        let tag = wire::tag(number, wire::START_GROUP);
        self.left -= 1;
        self.advance(after, tag, tag);
    }

    /// The next run of a list of numbers, and whether it is packed. A lone element is a run too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_run(&mut self, number: u32, wire_type: u32) -> Option<(Span, bool)> {
        self.left = self.left.checked_sub(1)?;
        let (mut cursor, is_run) = (self.cursor(), self.is_run);
        let run = if is_run {
            cursor.payload()?
        } else {
            cursor.value(wire_type)?;
            Span {
                start: self.pos,
                end: cursor.pos(),
            }
        };
        self.is_run = !self.advance(
            cursor.pos(),
            wire::tag(number, wire_type),
            wire::tag(number, LEN),
        );
        Some((run, is_run))
    }

    #[inline(always)]
    fn cursor(&self) -> Cursor<'a> {
        self.source.cursor(Span {
            start: self.pos,
            end: self.source.buffer.len(),
        })
    }

    /// Finds the next occurrence from `pos` on, and says whether it has the `usual` tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&mut self, pos: usize, usual: u32, other: u32) -> bool {
        if self.left == 0 {
            return true;
        }
        let buffer = self.source.buffer;
        if usual < 0x80 && self.data.get(pos) == Some(&(usual as u8)) {
            self.pos = pos + 1;
            return true;
        }
        let two = (varint::encode_word(usual.into()).0 as u16).to_le_bytes();
        if (0x80..0x4000).contains(&usual) && self.data.get(pos..pos + 2) == Some(&two) {
            self.pos = pos + 2;
            return true;
        }
        let found = if self.source.span().is_some() {
            search(buffer, pos, self.data.len(), usual, other)
        } else {
            let (trail, found) = hop(
                buffer,
                self.source.place,
                self.trail,
                self.pos,
                pos,
                usual,
                other,
            );
            self.trail = trail;
            self.data = buffer
                .get(..trail.map_or(0, |trail| trail.end()))
                .unwrap_or_default();
            found
        };
        let (after_tag, tag) = found.unwrap_or((usize::MAX, usual));
        self.pos = after_tag;
        tag == usual
    }
}

/// The position after the first tag in a stretch of fields that is one of the two, and that tag.
#[inline(never)]
fn search(buffer: &[u8], start: usize, end: usize, usual: u32, other: u32) -> Option<(usize, u32)> {
    let mut cursor = Cursor::new(buffer, Span { start, end }, u16::MAX);
    loop {
        let tag = cursor.tag()?;
        if tag == usual || tag == other {
            return Some((cursor.pos(), tag));
        }
        cursor.skip(tag)?;
    }
}

/// As [`search`], across the fragments of a split message. `within` lies in the current one.
#[cold]
#[inline(never)]
fn hop(
    buffer: &[u8],
    place: Location,
    trail: Option<Trail>,
    within: usize,
    mut pos: usize,
    usual: u32,
    other: u32,
) -> (Option<Trail>, Option<(usize, u32)>) {
    let Some(mut trail) = trail.or_else(|| Trail::to(Source { buffer, place }, within)) else {
        return (None, None);
    };
    loop {
        if let Some(found) = search(buffer, pos, trail.end(), usual, other) {
            return (Some(trail), Some(found));
        }
        let Some(fragment) = trail.advance(buffer) else {
            return (None, None);
        };
        pos = fragment.start;
    }
}
