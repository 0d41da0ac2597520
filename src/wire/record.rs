//! Reading field after field, with errors that say what and where.

use super::cursor::Cursor;
use super::explain::{self, Fault};
use super::span::{Raw, Span};

/// One occurrence of a field.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub(crate) tag: u32,
    /// From the first byte of the tag to the last of the value, or of a group's end tag.
    pub(crate) extent: Span,
    /// The position after the tag.
    pub(crate) value_at: usize,
    pub(crate) value: Raw,
}

impl Record {
    #[inline(always)]
    pub(crate) fn number(&self) -> u32 {
        self.tag >> 3
    }

    #[inline(always)]
    pub(crate) fn wire_type(&self) -> u32 {
        self.tag & 7
    }

    /// The payload of a length-delimited field or a group.
    #[inline(always)]
    pub(crate) fn payload(&self) -> Span {
        self.value.span()
    }
}

impl Cursor<'_> {
    /// Reads the next field, or `None` at the end. After a fault the cursor is at the end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn record(&mut self) -> Result<Option<Record>, Fault> {
        let (start, end) = (self.pos(), self.end());
        if start >= end {
            return Ok(None);
        }
        if let Some(tag @ 8..) = self.tag() {
            let value_at = self.pos();
            if let Some(value) = self.value(tag).filter(|_| self.pos() <= end) {
                let extent = Span {
                    start,
                    end: self.pos(),
                };
                return Ok(Some(Record {
                    tag,
                    extent,
                    value_at,
                    value,
                }));
            }
        }
        self.seek(end);
        Err(explain::fault(&self.buffer()[..end], start, self.depth()))
    }
}
