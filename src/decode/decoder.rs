//! The state of one decoding.

use alloc::vec::Vec;

use crate::index::Pass;
use crate::schema::Table;
use crate::source::Source;
use crate::table::{Node, check, gather};
use crate::wire::{Cursor, Span, rarely};
use crate::{Error, ErrorKind, Result};

/// The state of one decoding.
pub struct Decoder<'a> {
    pub(super) buffer: &'a [u8],
    /// Where the last padded tag seems to start once the pass holds it, and where it does.
    pub(super) padded: (usize, usize),
    #[cfg(feature = "bytes")]
    pub(super) shared: Option<&'a bytes::Bytes>,
    /// How many levels may still lie below the current message.
    depth: u16,
    /// How many bytes may still be allocated.
    memory: usize,
    /// If memory ran out, the position just after the tag or the length of the field at fault. Otherwise zero.
    out_of_memory_at: usize,
    /// Whether some occurrence of a message lacked a required field. That is not yet an error, since
    /// another occurrence of the same message may have it.
    is_doubtful: bool,
    /// In a `merge`, the starts of the occurrences that went into a message that was already there.
    /// Those need not repeat its required fields.
    merged_into_existing: Option<Vec<usize>>,
}

impl<'a> Decoder<'a> {
    #[inline]
    pub(super) fn new(source: Source<'a>, memory: usize) -> Self {
        Self {
            buffer: source.buffer,
            padded: (0, 0),
            #[cfg(feature = "bytes")]
            shared: None,
            depth: source.depth(),
            memory,
            out_of_memory_at: 0,
            is_doubtful: false,
            merged_into_existing: None,
        }
    }

    #[cfg(feature = "bytes")]
    pub(super) fn sharing(self, buffer: &'a bytes::Bytes) -> Self {
        Self {
            shared: Some(buffer),
            ..self
        }
    }

    pub(super) fn merging(self) -> Self {
        Self {
            merged_into_existing: Some(Vec::new()),
            ..self
        }
    }

    /// Hands each fragment of the root to `merge`, and gives the verdict on all of them.
    #[inline(always)]
    pub(super) fn run(
        mut self,
        table: &'static Table<'static>,
        source: Source<'a>,
        mut merge: impl FnMut(&mut Self, Span) -> Option<()>,
    ) -> Result<()> {
        let merged = match source.span() {
            Some(span) => merge(&mut self, span),
            None => source
                .fragments()
                .try_for_each(|span| merge(&mut self, span)),
        };
        match merged {
            None => Err(refusal(table, source, self.out_of_memory_at)),
            // A struct cannot tell a zero from an absent field, so this goes over the bytes again.
            Some(()) if self.is_doubtful => gather::check_required(
                Node::new(table, source),
                self.merged_into_existing.as_deref(),
                self.memory,
            ),
            Some(()) => Ok(()),
        }
    }

    /// A pass over one occurrence of the current message.
    #[inline(always)]
    pub fn pass(&self, span: Span) -> Pass<'a> {
        Pass::new(self.cursor(span))
    }

    #[inline(always)]
    pub(super) fn cursor(&self, span: Span) -> Cursor<'a> {
        Cursor::new(self.buffer, span, self.depth)
    }

    /// Ends one occurrence of a message. Gives `None` unless the cursor stopped exactly at its end.
    #[inline(always)]
    pub fn finish(&mut self, cursor: Cursor<'_>, has_required: bool) -> Option<()> {
        if !has_required {
            self.is_doubtful = true;
        }
        cursor.is_done().then_some(())
    }

    /// Runs `read` one level down.
    #[inline(always)]
    pub(super) fn descend<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let depth = self.depth;
        self.depth = depth.checked_sub(1)?;
        let outcome = read(self);
        self.depth = depth;
        outcome
    }

    /// Counts `bytes` against the limit before they are allocated, for the field whose tag or length
    /// ends at `pos`.
    #[inline(always)]
    pub(super) fn charge(&mut self, bytes: usize, pos: usize) -> Option<()> {
        let Some(left) = self.memory.checked_sub(bytes) else {
            rarely();
            self.out_of_memory_at = pos;
            return None;
        };
        self.memory = left;
        Some(())
    }

    /// Makes room for `more` elements, as [`Decoder::charge`] allows.
    #[inline(always)]
    pub(super) fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize, pos: usize) -> Option<()> {
        if list.capacity() - list.len() >= more {
            return Some(());
        }
        if list.capacity() != 0 {
            return self.grow(list, more, pos);
        }
        self.charge(more.saturating_mul(size_of::<T>()), pos)?;
        *list = Vec::with_capacity(more);
        Some(())
    }

    #[inline(never)]
    fn grow<T>(&mut self, list: &mut Vec<T>, more: usize, pos: usize) -> Option<()> {
        let capacity = (list.len() + more).max(2 * list.capacity()).max(4);
        self.charge(
            (capacity - list.capacity()).saturating_mul(size_of::<T>()),
            pos,
        )?;
        list.reserve_exact(capacity - list.len());
        Some(())
    }

    /// Notes that an occurrence goes into a message that is already there.
    #[cold]
    pub(super) fn note_merge(&mut self, span: Span) -> Option<()> {
        let Some(mut starts) = self.merged_into_existing.take() else {
            return Some(());
        };
        self.reserve(&mut starts, 1, span.start)?;
        starts.push(span.start);
        self.merged_into_existing = Some(starts);
        Some(())
    }
}

/// Why the generated pass failed. Malformed input is reported as such, whatever else was wrong.
#[cold]
#[inline(never)]
fn refusal(table: &'static Table<'static>, source: Source<'_>, out_of_memory_at: usize) -> Error {
    let node = Node::new(table, source);
    if let Err(error) = check::occurrences::<false>(node) {
        return error;
    }
    debug_assert!(
        out_of_memory_at != 0,
        "the generated pass refused what the table accepts"
    );
    node.name_field(
        Error::new(ErrorKind::TooMuchMemory, out_of_memory_at.saturating_sub(1)),
        0,
    )
}
