//! Writing to the end of a `Vec`, in one pass and linear time.
//!
//! Each length gets one byte. A short payload whose length needs two moves up at once, at a cost
//! that its bound keeps constant. Long ones would be moved once for each level above them, so they
//! are only noted, and one sweep from the back makes room for all their lengths at the end.

use alloc::vec::Vec;

use super::sink::too_large;
use super::tail::Tail;
use super::{Sink, Step, Stop};
use crate::wire::{MAX_LEN, varint};
use crate::{Error, Result};

/// The capacity that a new `Vec` starts with.
pub(super) const FIRST_CAPACITY: usize = 128;

/// The length from which a payload waits for the sweep.
const LONG: usize = 2048;

pub(crate) struct VecSink<'v> {
    out: Tail<'v>,
    /// The start and the length of each long payload.
    long: Vec<(usize, usize)>,
    /// How many bytes the sweep will add.
    owed: usize,
    error: Option<Error>,
}

impl<'v> VecSink<'v> {
    /// Lets `write` add one message to `out`. On failure `out` is as it was.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn run(out: &'v mut Vec<u8>, write: impl FnOnce(&mut Self) -> Step) -> Result<()> {
        let mut sink = Self {
            out: Tail::new(out),
            long: Vec::new(),
            owed: 0,
            error: None,
        };
        if write(&mut sink).and_then(|()| sink.admit(0)).is_err() {
            return Err(sink.error.unwrap_or_else(too_large));
        }
        if sink.owed > 0 {
            sink.sweep();
        }
        sink.out.commit();
        Ok(())
    }

    /// Stops unless the message can take `more` bytes.
    #[inline(always)]
    fn admit(&self, more: usize) -> Step {
        if (self.out.written() + self.owed).saturating_add(more) > MAX_LEN {
            Err(Stop)
        } else {
            Ok(())
        }
    }

    #[cold]
    #[inline(never)]
    fn grow_for_bytes(&mut self, bytes: &[u8]) -> Step {
        self.admit(bytes.len())?;
        self.append(bytes);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow_for_word(&mut self, word: u64, len: usize) -> Step {
        self.grow_for_bytes(&word.to_le_bytes()[..len])
    }

    /// Grows only if the bytes do not fit, so a `Vec` of exactly the right capacity never does.
    fn append(&mut self, bytes: &[u8]) {
        while !self.out.try_bytes(bytes) {
            self.out.reserve(bytes.len());
        }
    }

    #[inline(never)]
    fn close_long(&mut self, start: usize, len: usize) {
        if len < LONG {
            self.append(&[0]);
            let field = &mut self.out.as_mut_slice()[start - 1..];
            field.copy_within(1..=len, 2);
            field[..2].copy_from_slice(&[len as u8 | 0x80, (len >> 7) as u8]);
        } else {
            self.long.push((start, len));
            self.owed += varint::len(len as u64) - 1;
        }
    }

    #[inline(never)]
    fn sweep(&mut self) {
        self.long.sort_unstable();
        let (mut end, mut owed) = (self.out.len(), self.owed);
        for _ in 0..owed {
            self.append(&[0]);
        }
        let out = self.out.as_mut_slice();
        for &(start, len) in self.long.iter().rev() {
            out.copy_within(start..end, start + owed);
            let (bytes, len) = varint::encode(len as u64);
            owed -= len - 1;
            end = start - 1;
            out[end + owed..][..len].copy_from_slice(&bytes[..len]);
        }
    }
}

impl Sink for VecSink<'_> {
    /// The start of the payload, and what was owed then.
    type Mark = (usize, usize);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, word: u64, len: usize) -> Step {
        if self.out.try_word(word, len) {
            Ok(())
        } else {
            self.grow_for_word(word, len)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bytes(&mut self, bytes: &[u8]) -> Step {
        if self.out.try_bytes(bytes) {
            Ok(())
        } else {
            self.grow_for_bytes(bytes)
        }
    }

    #[inline(always)]
    fn mark(&self) -> (usize, usize) {
        (self.out.len(), self.owed)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, (start, owed): (usize, usize)) -> Step {
        // Nothing can be owed inside a short payload.
        let written = self.out.len() - start;
        if written < 0x80 {
            self.out.as_mut_slice()[start - 1] = written as u8;
        } else {
            self.close_long(start, written + (self.owed - owed));
        }
        Ok(())
    }

    fn fail(&mut self, error: Error) -> Stop {
        self.error = Some(error);
        Stop
    }
}
