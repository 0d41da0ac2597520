//! Where a message lies in the buffer, and how many levels may still nest below it.
//!
//! Nearly every message is *contiguous*: it occurs once, and is one range of the buffer. The rest of
//! this file serves split messages, whose terms the module `split` defines.

use crate::wire::{Cursor, MAX_LEN, Raw, Span};
use crate::{Error, ErrorKind, Limits, Result};

/// How many fragments of a split message a view can list.
pub(crate) const MAX_LISTED: usize = 4;

/// A message whose fields can be found without a search: it is contiguous, or its few fragments are listed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor {
    Contiguous(Span),
    /// Where the fields of each fragment start. Unused places hold zero.
    Listed {
        starts: [u32; MAX_LISTED],
        are_groups: bool,
    },
}

/// Where the fragments of a split message lie. The module `split` explains the words.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    /// The message itself, or its nearest ancestor that is contiguous or listed.
    pub(crate) anchor: Anchor,
    /// How many levels the message lies below the anchor, so zero if it is the anchor. It must fit four bits.
    pub(crate) levels: usize,
    /// Where the fields of the first fragment start.
    pub(crate) start: usize,
}

/// Where a message lies in the outermost buffer: a [`Span`] or a [`Split`], and the depth left.
///
/// It is packed into whole words, so that making a nested view takes three moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Location {
    /// The start of a contiguous message or anchor. For a listed anchor, the starts of its first two
    /// fragments, in 32 bits each.
    first: u64,
    /// The end of a contiguous message or anchor. For a listed anchor, the starts of its other two
    /// fragments. The top bit says that the message is split.
    second: u64,
    /// Bits 0 to 15 hold the depth left, and the rest are zero for a contiguous message. A split one
    /// has `levels` in bits 16 to 19, flags in 20 to 23 and `start` from 32 on.
    state: u64,
}

impl Location {
    const IS_SPLIT: u64 = 1 << 63;
    const IS_LISTED: u64 = 1 << 21;
    const ARE_GROUPS: u64 = 1 << 22;

    fn pack(split: Split, depth: u16) -> Self {
        let pair = |low: u32, high: u32| u64::from(low) | (u64::from(high) << 32);
        let (first, second, flags) = match split.anchor {
            Anchor::Contiguous(span) => (span.start as u64, span.end as u64, 0),
            Anchor::Listed {
                starts: [a, b, c, d],
                are_groups,
            } => {
                let groups = if are_groups { Self::ARE_GROUPS } else { 0 };
                (pair(a, b), pair(c, d), Self::IS_LISTED | groups)
            }
        };
        let levels = (split.levels as u64) << 16;
        let state = u64::from(depth) | levels | flags | pair(0, split.start as u32);
        Self {
            first,
            second: second | Self::IS_SPLIT,
            state,
        }
    }

    fn unpack(self) -> Split {
        let Self {
            first,
            second,
            state,
        } = self;
        let second = second & !Self::IS_SPLIT;
        let anchor = if state & Self::IS_LISTED == 0 {
            Anchor::Contiguous(Span::new(first as usize, second as usize))
        } else {
            Anchor::Listed {
                starts: [first, first >> 32, second, second >> 32].map(|start| start as u32),
                are_groups: state & Self::ARE_GROUPS != 0,
            }
        };
        Split {
            anchor,
            levels: (state >> 16) as usize & 0xf,
            start: (state >> 32) as usize,
        }
    }
}

/// A message as the outermost buffer and its place in that, so that every offset counts from the root.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub(crate) buffer: &'a [u8],
    pub(crate) location: Location,
}

impl<'a> Source<'a> {
    /// The message with no bytes.
    pub const EMPTY: Self = Self::contiguous(&[], Raw::ZERO, Limits::new().max_depth());

    #[inline(always)]
    pub(crate) const fn contiguous(buffer: &'a [u8], payload: Raw, depth: u16) -> Self {
        let location = Location {
            first: payload.span().start as u64,
            second: payload.span().end as u64,
            state: depth as u64,
        };
        Self { buffer, location }
    }

    pub(crate) fn split(buffer: &'a [u8], split: Split, depth: u16) -> Self {
        let location = Location::pack(split, depth);
        Self { buffer, location }
    }

    /// The message that fills `buffer`.
    #[inline(always)]
    pub(crate) fn root(buffer: &'a [u8], limits: Limits) -> Result<Self> {
        if buffer.len() > MAX_LEN {
            return Err(Error::new(ErrorKind::TooLarge, MAX_LEN));
        }
        let whole = Raw::payload(0, buffer.len() as u32);
        Ok(Self::contiguous(buffer, whole, limits.max_depth()))
    }

    /// The contiguous message one level down, unless that is too deep.
    #[inline(always)]
    pub(crate) fn child(self, payload: Raw) -> Option<Self> {
        let depth = self.depth().checked_sub(1)?;
        Some(Self::contiguous(self.buffer, payload, depth))
    }

    /// The same message with another depth limit.
    pub(crate) fn with_depth(mut self, depth: u16) -> Self {
        self.location.state = (self.location.state & !0xffff) | u64::from(depth);
        self
    }

    /// How many levels may still lie below the message.
    #[inline(always)]
    pub(crate) const fn depth(self) -> u16 {
        self.location.state as u16
    }

    /// Where the message lies, unless it is split.
    #[inline(always)]
    pub(crate) fn span(self) -> Option<Span> {
        let Location { first, second, .. } = self.location;
        (second & Location::IS_SPLIT == 0).then_some(Span::new(first as usize, second as usize))
    }

    /// Where the message ends, or zero if it is split.
    #[inline(always)]
    pub(crate) fn end_or_zero(self) -> usize {
        let end = self.location.second;
        if end <= self.buffer.len() as u64 {
            end as usize
        } else {
            0
        }
    }

    /// Where its fragments lie. A contiguous message is its own anchor.
    pub(crate) fn as_split(self) -> Split {
        let split = self.location.unpack();
        let start = self.span().map_or(split.start, |span| span.start);
        Split { start, ..split }
    }

    /// Where its first field would start.
    pub(crate) fn start(self) -> usize {
        self.as_split().start
    }

    /// A cursor over the message, or over one of its fragments.
    #[inline(always)]
    pub(crate) fn cursor(self, span: Span) -> Cursor<'a> {
        Cursor::new(self.buffer, span, self.depth())
    }
}
