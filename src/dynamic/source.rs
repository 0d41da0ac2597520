//! Where a message lies.

use super::slot;
use crate::wire::{Cursor, MAX_LEN, Span};
use crate::{Error, ErrorKind, Limits, Result};

/// How many split messages may lie directly inside each other.
pub(crate) const MAX_SPLITS: usize = 8;

/// How many ways split messages may branch inside one. Each reads the fields of their common
/// ancestor again, so with no bound a small tree of them would take quadratic time.
const MAX_BRANCHES: usize = 256;

/// Where a message lies in the outermost buffer.
///
/// A singular message that occurs more than once is *split*: it is the merge of its fragments.
/// Its place is then its first fragment and the nearest contiguous ancestor. The tags that lead
/// from the ancestor to that fragment lead to all later ones, so nothing else needs storing.
///
/// Both halves are whole words, so that making a nested view takes two moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Location {
    /// The packed span of the message, or from its first fragment to the end of the ancestor.
    span: u64,
    /// From the low end: the depth left in 16 bits, the splits and the branches less one in 8
    /// each, and the ancestor's start.
    state: u64,
}

impl Location {
    #[inline(always)]
    const fn new(span: Span, depth: u16) -> Self {
        Self {
            span: span.pack(),
            state: depth as u64,
        }
    }

    /// How many levels may still lie below the message.
    #[inline(always)]
    pub(super) fn depth(self) -> u16 {
        self.state as u16
    }

    /// How many levels the ancestor lies above the message. Zero for a contiguous one.
    #[inline(always)]
    pub(super) fn splits(self) -> u16 {
        ((self.state >> 16) as u8).into()
    }

    /// Where the nearest contiguous message lies: the ancestor, or this one.
    pub(super) fn ancestor(self) -> Span {
        let span = Span::unpack(self.span);
        if self.splits() == 0 {
            span
        } else {
            Span {
                start: (self.state >> 32) as usize,
                ..span
            }
        }
    }
}

/// The bytes of a message.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub(crate) buffer: &'a [u8],
    pub(crate) place: Location,
}

impl<'a> Source<'a> {
    /// The message with no bytes.
    pub const EMPTY: Self =
        Self::contiguous(&[], Span { start: 0, end: 0 }, Limits::new().max_depth());

    #[inline(always)]
    pub(crate) const fn contiguous(buffer: &'a [u8], span: Span, depth: u16) -> Self {
        Self {
            buffer,
            place: Location::new(span, depth),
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
            self.depth().checked_sub(1)?,
        ))
    }

    /// The message in a field's slot, split or not. An empty slot gives an empty message.
    ///
    /// `count_splits` says how many fields of this message are split.
    pub(super) fn nested(self, slot: u64, count_splits: impl FnOnce() -> usize) -> Result<Self> {
        let span = Span::unpack(slot);
        if slot == 0 {
            let span = Span {
                start: self.start(),
                end: self.start(),
            };
            return Ok(Self::contiguous(self.buffer, span, self.depth()));
        }
        // The byte before a payload belongs to its field even if the payload is empty.
        let refuse = |kind| Error::new(kind, span.start.saturating_sub(1));
        let child = self.child(span).ok_or_else(|| refuse(ErrorKind::TooDeep))?;
        if !slot::is_split(slot) {
            return Ok(child);
        }
        let (splits, ancestor) = (self.place.splits(), self.place.ancestor());
        let branches = match splits {
            0 => 1,
            _ => (usize::from((self.place.state >> 24) as u8) + 1) * count_splits().max(1),
        };
        if usize::from(splits) == MAX_SPLITS || branches > MAX_BRANCHES {
            return Err(refuse(ErrorKind::TooManySplits));
        }
        let mut place = Location::new(
            Span {
                end: ancestor.end,
                ..span
            },
            child.depth(),
        );
        place.state |= (u64::from(splits + 1) << 16)
            | ((branches as u64 - 1) << 24)
            | ((ancestor.start as u64) << 32);
        Ok(Self { place, ..self })
    }

    /// The same message with another depth limit.
    pub(super) fn with_depth(mut self, depth: u16) -> Self {
        self.place.state = (self.place.state & !0xffff) | u64::from(depth);
        self
    }

    #[inline(always)]
    pub(crate) fn start(self) -> usize {
        Span::unpack(self.place.span).start
    }

    #[inline(always)]
    pub(crate) fn depth(self) -> u16 {
        self.place.depth()
    }

    /// Where the message lies, unless it is split.
    #[inline(always)]
    pub(crate) fn span(self) -> Option<Span> {
        (self.place.splits() == 0).then_some(Span::unpack(self.place.span))
    }

    /// A cursor over the message, or over one of its fragments.
    #[inline(always)]
    pub(crate) fn cursor(self, span: Span) -> Cursor<'a> {
        Cursor::new(self.buffer, span, self.depth())
    }
}
