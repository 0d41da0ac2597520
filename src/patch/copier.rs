//! Copying the fields of a message, except those that are dropped.

use crate::encode::{Step, Visitor};
use crate::source::Source;
use crate::split::Fragments;
use crate::wire::{Cursor, LEN, Raw, Record, Span};

/// The fields of an indexed message that have not been copied yet.
pub(crate) struct Copier<'a> {
    source: Source<'a>,
    cursor: Cursor<'a>,
    later: Fragments<'a>,
}

impl<'a> Copier<'a> {
    #[inline(always)]
    pub(crate) fn new(source: Source<'a>) -> Self {
        let mut later = source.fragments();
        Self {
            source,
            cursor: source.cursor(later.next().unwrap_or(Span::new(0, 0))),
            later,
        }
    }

    #[inline(always)]
    pub(crate) fn source(&self) -> Source<'a> {
        self.source
    }

    /// Copies fields until one has a number above `last`. Neighbouring fields that stay are copied in one piece.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn copy_through<V: Visitor>(
        &mut self,
        last: u32,
        visitor: &mut V,
        is_dropped: impl Fn(Record) -> bool,
    ) -> Step {
        let buffer = self.source.buffer;
        let mut copy = |start, end| visitor.encoded(Span::new(start, end).of(buffer));
        loop {
            let mut cursor = self.cursor;
            let mut kept = cursor.pos();
            while let Some(record) = next_field(&mut cursor) {
                if record.number() > last {
                    self.cursor.seek(record.extent.start);
                    return copy(kept, record.extent.start);
                }
                if is_dropped(record) {
                    if kept < record.extent.start {
                        copy(kept, record.extent.start)?;
                    }
                    kept = record.extent.end;
                }
            }
            self.cursor.seek(cursor.end());
            copy(kept, cursor.end())?;
            match self.later.next() {
                Some(fragment) => self.cursor = self.source.cursor(fragment),
                None => return Ok(()),
            }
        }
    }
}

/// The next field of a message. An index pass must have read the message, so that no field is malformed.
///
/// Most fields that a patch steps over are short strings and messages, with one byte of tag and one
/// of length. Those need none of the checks of [`Cursor::record`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn next_field(cursor: &mut Cursor<'_>) -> Option<Record> {
    let (peeked, start) = (cursor.peek()?, cursor.pos());
    let (tag, len) = (u32::from(peeked.first), peeked.second);
    if tag & 0x87 != LEN || len >= 0x80 {
        return cursor.record().ok()?;
    }
    let payload = Span::new(start + 2, start + 2 + usize::from(len));
    cursor.seek(payload.end);
    Some(Record {
        tag,
        extent: Span::new(start, payload.end),
        value_at: start + 1,
        value: Raw::from_span(payload),
    })
}
