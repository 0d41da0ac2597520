//! Walking the fragments of a split message without a heap.
//!
//! The walk descends once from the contiguous ancestor, noting the tag and the end of each level.
//! From there it only moves forward, so it reads each field of the levels above at most once.
//! Those levels were indexed before this message was reached, and so are well formed.

use super::Source;
use super::source::MAX_SPLITS;
use crate::wire::{Cursor, Record, START_GROUP, Span};

/// The way from the ancestor to one fragment.
#[derive(Clone, Copy)]
pub(crate) struct Trail {
    /// `tags[n]` leads from level `n` to the next. Level zero is the ancestor.
    tags: [u32; MAX_SPLITS],
    /// Where each level ends.
    ends: [u32; MAX_SPLITS + 1],
    levels: u16,
    /// The depth limit at the ancestor.
    depth: u16,
}

impl Trail {
    /// Descends to the fragment that holds the position `target`.
    pub(super) fn to(source: Source<'_>, target: usize) -> Option<Self> {
        let (levels, ancestor) = (source.place.splits(), source.place.ancestor());
        let depth = source.depth().saturating_add(levels);
        let mut trail = Self {
            tags: [0; MAX_SPLITS],
            ends: [ancestor.end as u32; MAX_SPLITS + 1],
            levels,
            depth,
        };
        let mut pos = ancestor.start;
        for level in 0..usize::from(levels) {
            let record = trail.find(source.buffer, level, pos, |record| {
                record.extent.end >= target
            })?;
            trail.tags[level] = record.tag;
            trail.ends[level + 1] = record.payload().end as u32;
            pos = record.payload().start;
        }
        Some(trail)
    }

    /// Where the current fragment ends.
    pub(super) fn end(&self) -> usize {
        self.ends[usize::from(self.levels)] as usize
    }

    /// Moves on to the next fragment.
    pub(super) fn advance(&mut self, buffer: &[u8]) -> Option<Span> {
        let mut level = usize::from(self.levels);
        loop {
            // Leave this level, and the end tag after it if it is a group.
            let mut pos = self.ends[level] as usize;
            level = level.checked_sub(1)?;
            if self.tags[level] & 7 == START_GROUP {
                let mut cursor = self.cursor(buffer, level, pos);
                cursor.tag()?;
                pos = cursor.pos();
            }
            while let Some(record) =
                self.find(buffer, level, pos, |record| record.tag == self.tags[level])
            {
                level += 1;
                self.ends[level] = record.payload().end as u32;
                if level == usize::from(self.levels) {
                    return Some(record.payload());
                }
                pos = record.payload().start;
            }
        }
    }

    fn cursor<'a>(&self, buffer: &'a [u8], level: usize, start: usize) -> Cursor<'a> {
        Cursor::new(
            buffer,
            Span {
                start,
                end: self.ends[level] as usize,
            },
            self.depth,
        )
    }

    fn find(
        &self,
        buffer: &[u8],
        level: usize,
        pos: usize,
        wanted: impl Fn(&Record) -> bool,
    ) -> Option<Record> {
        let mut cursor = self.cursor(buffer, level, pos);
        core::iter::from_fn(|| cursor.record().ok()?).find(wanted)
    }
}

/// The fragments of a message in wire order. A contiguous message has one.
#[derive(Clone)]
pub(crate) struct Fragments<'a> {
    buffer: &'a [u8],
    first: Option<Span>,
    trail: Option<Trail>,
}

impl<'a> Source<'a> {
    #[inline]
    pub(crate) fn fragments(self) -> Fragments<'a> {
        if let Some(span) = self.span() {
            return Fragments {
                buffer: self.buffer,
                first: Some(span),
                trail: None,
            };
        }
        let trail = Trail::to(self, self.start());
        let first = trail.map(|trail| Span {
            start: self.start(),
            end: trail.end(),
        });
        Fragments {
            buffer: self.buffer,
            first,
            trail,
        }
    }
}

impl Iterator for Fragments<'_> {
    type Item = Span;

    #[inline]
    fn next(&mut self) -> Option<Span> {
        self.first.take().or_else(|| {
            let next = self.trail.as_mut()?.advance(self.buffer);
            if next.is_none() {
                self.trail = None;
            }
            next
        })
    }
}
