//! Where a message lies.

use super::slot;
use crate::wire::{Cursor, MAX_LEN, Span};
use crate::{Error, ErrorKind, Limits, Result};

/// How many split messages may lie directly inside each other.
pub(crate) const MAX_SPLITS: usize = 8;

/// Where a message lies in the outermost buffer.
///
/// A singular message that occurs more than once is *split*: it is the merge of its fragments.
/// Its place is then its first fragment and the nearest contiguous ancestor. The tags that lead
/// from the ancestor to that fragment lead to all later ones, so nothing else needs storing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    /// The start of the message, or of its first fragment.
    pub(super) start: u32,
    /// The end of the message, or of the ancestor.
    pub(super) end: u32,
    /// The start of the ancestor.
    pub(super) ancestor: u32,
    /// How many levels may still lie below the message.
    pub(super) depth: u16,
    /// How many levels the ancestor lies above it. Zero for a contiguous message.
    pub(super) splits: u16,
}

/// The bytes of a message.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub(crate) buffer: &'a [u8],
    pub(crate) place: Place,
}

impl<'a> Source<'a> {
    /// The message with no bytes.
    pub const EMPTY: Self =
        Self::contiguous(&[], Span { start: 0, end: 0 }, Limits::new().max_depth());

    #[inline(always)]
    pub(crate) const fn contiguous(buffer: &'a [u8], span: Span, depth: u16) -> Self {
        let (start, end) = (span.start as u32, span.end as u32);
        Self {
            buffer,
            place: Place {
                start,
                end,
                ancestor: 0,
                depth,
                splits: 0,
            },
        }
    }

    /// The message that fills `buffer`.
    #[inline(always)]
    pub(crate) fn root(buffer: &'a [u8], limits: Limits) -> Result<Self> {
        if buffer.len() > MAX_LEN {
            return Err(Error::new(ErrorKind::TooLarge, MAX_LEN));
        }
        Ok(Self::contiguous(
            buffer,
            Span {
                start: 0,
                end: buffer.len(),
            },
            limits.max_depth(),
        ))
    }

    /// The contiguous message one level down, unless that is too deep.
    #[inline(always)]
    pub(crate) fn child(self, span: Span) -> Option<Self> {
        Some(Self::contiguous(
            self.buffer,
            span,
            self.place.depth.checked_sub(1)?,
        ))
    }

    /// The message in a field's slot, split or not. An empty slot gives an empty message.
    pub(crate) fn nested(self, slot: u64) -> Result<Self> {
        let span = Span::unpack(slot);
        if slot == 0 {
            let span = Span {
                start: self.start(),
                end: self.start(),
            };
            return Ok(Self::contiguous(self.buffer, span, self.place.depth));
        }
        // The byte before a payload belongs to its field even if the payload is empty.
        let refuse = |kind| Error::new(kind, span.start.saturating_sub(1));
        let child = self.child(span).ok_or_else(|| refuse(ErrorKind::TooDeep))?;
        if !slot::is_split(slot) {
            return Ok(child);
        }
        let Place {
            start,
            end,
            ancestor,
            splits,
            ..
        } = self.place;
        if usize::from(splits) == MAX_SPLITS {
            return Err(refuse(ErrorKind::TooManySplits));
        }
        let ancestor = if splits == 0 { start } else { ancestor };
        Ok(Self {
            place: Place {
                end,
                ancestor,
                splits: splits + 1,
                ..child.place
            },
            ..self
        })
    }

    #[inline(always)]
    pub(crate) fn start(self) -> usize {
        self.place.start as usize
    }

    #[inline(always)]
    pub(crate) fn depth(self) -> u16 {
        self.place.depth
    }

    /// Where the message lies, unless it is split.
    #[inline(always)]
    pub(crate) fn span(self) -> Option<Span> {
        (self.place.splits == 0).then_some(Span {
            start: self.start(),
            end: self.place.end as usize,
        })
    }

    /// A cursor over the message, or over one of its fragments.
    #[inline(always)]
    pub(crate) fn cursor(self, span: Span) -> Cursor<'a> {
        Cursor::new(self.buffer, span, self.place.depth)
    }
}
