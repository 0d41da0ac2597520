//! The state of one decoding.

use alloc::vec::Vec;

use super::{Decode, required};
use crate::dynamic::{Node, Source, check};
use crate::schema::Table;
use crate::wire::{Cursor, Span};
use crate::{Error, ErrorKind, Result};

/// The state of one decoding.
pub struct Decoder<'a> {
    pub(super) buffer: &'a [u8],
    #[cfg(feature = "bytes")]
    pub(super) shared: Option<&'a bytes::Bytes>,
    /// How many levels may still lie below the current message.
    depth: u16,
    /// Whether some occurrence lacked a required field, which another may have supplied.
    is_doubtful: bool,
    /// In a `merge`, the starts of the occurrences that went into a message that was already there.
    extended: Option<Vec<usize>>,
}

impl<'a> Decoder<'a> {
    #[inline]
    pub(super) fn new(source: Source<'a>) -> Self {
        Self {
            buffer: source.buffer,
            #[cfg(feature = "bytes")]
            shared: None,
            depth: source.depth(),
            is_doubtful: false,
            extended: None,
        }
    }

    #[cfg(feature = "bytes")]
    pub(super) fn sharing(self, buffer: &'a bytes::Bytes) -> Self {
        Self {
            shared: Some(buffer),
            ..self
        }
    }

    pub(super) fn extending(self) -> Self {
        Self {
            extended: Some(Vec::new()),
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn build<M: Decode>(self, source: Source<'a>) -> Result<M> {
        let mut message = M::__empty();
        self.run(&mut message, source)?;
        Ok(message)
    }

    #[inline(always)]
    pub(super) fn run<M: Decode>(mut self, message: &mut M, source: Source<'a>) -> Result<()> {
        let merged = match source.span() {
            Some(span) => message.__merge(&mut self, span),
            None => source
                .fragments()
                .try_for_each(|span| message.__merge(&mut self, span)),
        };
        match merged {
            None => Err(refusal(M::__TABLE, source)),
            Some(()) if self.is_doubtful => {
                required::check(M::__TABLE, source, self.extended.as_deref())
            }
            Some(()) => Ok(()),
        }
    }

    /// A cursor over one occurrence of the current message.
    #[inline(always)]
    pub fn cursor(&self, span: Span) -> Cursor<'a> {
        Cursor::new(self.buffer, span, self.depth)
    }

    /// Ends one occurrence.
    #[inline(always)]
    pub fn finish(&mut self, cursor: &Cursor<'_>, has_required: bool) -> Option<()> {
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

    /// Notes that an occurrence goes into a message that is already there.
    #[cold]
    pub(super) fn note_extension(&mut self, span: Span) {
        if let Some(extended) = &mut self.extended {
            extended.push(span.start);
        }
    }
}

/// Why the generated loop failed.
#[cold]
#[inline(never)]
fn refusal(table: &'static Table, source: Source<'_>) -> Error {
    let error = check::occurrences(Node::new(table, source), &mut false).err();
    debug_assert!(
        error.is_some(),
        "the generated loop refused what the table accepts"
    );
    error.unwrap_or(Error::new(ErrorKind::Truncated, source.start()))
}
