//! Walking the fragments of a message.
//!
//! For a scattered message the walk descends once from the anchor to the first fragment, noting the
//! tag and the end of each level. The same tags lead to all later fragments. From there it only
//! moves forward, so it reads each field of the levels above at most once. Those levels were
//! indexed before this message was reached, and so are well formed.

use crate::source::{Anchor, Source};
use crate::wire::{Cursor, Record, START_GROUP, Span, varint};

/// How far a scattered message may lie below its anchor.
pub(crate) const MAX_LEVELS: usize = 8;

impl Anchor {
    /// The fields of one of its fragments.
    fn fragment(self, buffer: &[u8], nth: usize) -> Option<Span> {
        let (start, is_group) = match self {
            Self::Contiguous(span) => return (nth == 0).then_some(span),
            Self::Listed { starts, are_groups } => (*starts.get(nth)? as usize, are_groups),
        };
        let end = match (start, is_group) {
            (0, _) => return None,
            (_, true) => stretch(buffer, start, buffer.len()).leave_group()?.0,
            (_, false) => varint::payload_end(buffer, start),
        };
        Some(Span::new(start, end))
    }
}

/// A cursor over fields that have passed the depth limit before.
fn stretch(buffer: &[u8], start: usize, end: usize) -> Cursor<'_> {
    Cursor::new(buffer, Span::new(start, end), u16::MAX)
}

/// The position of a walk over the fragments: the way down from the anchor to the current one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trail {
    /// How many fragments of the anchor have been entered.
    entered: u32,
    /// `tags[n]` leads from level `n` to the next. Level zero is the anchor.
    tags: [u32; MAX_LEVELS],
    /// Where each level ends.
    ends: [u32; MAX_LEVELS + 1],
}

impl Trail {
    /// Moves on to the next fragment of the message at `source`. After `None` it must not be called again.
    pub(crate) fn advance(&mut self, source: Source<'_>) -> Option<Span> {
        let (buffer, split) = (source.buffer, source.as_split());
        if split.levels == 0 {
            return self.enter(buffer, split.anchor);
        }
        if self.entered == 0 {
            return self.descend(buffer, split.anchor, split.levels, split.start);
        }
        let mut level = split.levels;
        loop {
            // Leave this level, and the end tag after it if it is a group.
            let mut pos = self.ends[level] as usize;
            if level == 0 {
                pos = self.enter(buffer, split.anchor)?.start;
            } else {
                level -= 1;
                if self.tags[level] & 7 == START_GROUP {
                    let mut cursor = stretch(buffer, pos, self.ends[level] as usize);
                    cursor.tag()?;
                    pos = cursor.pos();
                }
            }
            while let Some(record) =
                self.find(buffer, level, pos, |record| record.tag == self.tags[level])
            {
                level += 1;
                self.ends[level] = record.payload().end as u32;
                if level == split.levels {
                    return Some(record.payload());
                }
                pos = record.payload().start;
            }
        }
    }

    /// Moves on to the next fragment of the anchor.
    fn enter(&mut self, buffer: &[u8], anchor: Anchor) -> Option<Span> {
        let fragment = anchor.fragment(buffer, self.entered as usize)?;
        self.entered += 1;
        self.ends[0] = fragment.end as u32;
        Some(fragment)
    }

    /// Descends to the fragment whose fields begin at `start`.
    fn descend(
        &mut self,
        buffer: &[u8],
        anchor: Anchor,
        levels: usize,
        start: usize,
    ) -> Option<Span> {
        let mut within = self.enter(buffer, anchor)?;
        while within.end < start {
            within = self.enter(buffer, anchor)?;
        }
        for level in 0..levels {
            let holds_start = |record: &Record| record.extent.end >= start;
            let record = self.find(buffer, level, within.start, holds_start)?;
            within = record.payload();
            (self.tags[level], self.ends[level + 1]) = (record.tag, within.end as u32);
        }
        Some(within)
    }

    /// The first field from `pos` to the end of `level` that is `wanted`.
    fn find(
        &self,
        buffer: &[u8],
        level: usize,
        pos: usize,
        wanted: impl Fn(&Record) -> bool,
    ) -> Option<Record> {
        let mut cursor = stretch(buffer, pos, self.ends[level] as usize);
        core::iter::from_fn(|| cursor.record().ok()?).find(wanted)
    }
}

/// The fragments of a message in wire order. A contiguous message has one.
#[derive(Clone)]
pub(crate) enum Fragments<'a> {
    Contiguous(Option<Span>),
    Split(Source<'a>, Trail),
}

impl<'a> Source<'a> {
    #[inline]
    pub(crate) fn fragments(self) -> Fragments<'a> {
        match self.span() {
            Some(span) => Fragments::Contiguous(Some(span)),
            None => Fragments::Split(self, Trail::default()),
        }
    }

    /// Zero unless the message is scattered.
    #[inline]
    pub(crate) fn levels_below_anchor(self) -> usize {
        if self.span().is_some() {
            0
        } else {
            self.as_split().levels
        }
    }
}

impl Iterator for Fragments<'_> {
    type Item = Span;

    #[inline]
    fn next(&mut self) -> Option<Span> {
        let next = match self {
            Self::Contiguous(only) => return only.take(),
            Self::Split(source, trail) => trail.advance(*source),
        };
        if next.is_none() {
            *self = Self::Contiguous(None);
        }
        next
    }
}
