//! Copying the fields of a message, but for some.

use crate::encode::{Step, Visitor};
use crate::source::Source;
use crate::split::Fragments;
use crate::wire::{Cursor, Record, Span};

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

    /// Copies fields until one has a number above `last`. Neighbours that stay are copied as one.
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
            // The view's index pass has read these fields, so none fails.
            while let Ok(Some(record)) = cursor.record() {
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
