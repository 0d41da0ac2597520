//! Writing to the end of a `Vec`, in one pass and linear time.
//!
//! Each length gets one byte. A short payload whose length needs two moves up at once, at a cost
//! that its bound keeps constant. Long ones would be moved once for each level above them, so they
//! are only noted, and one sweep from the back makes room for all their lengths at the end.

use alloc::vec::Vec;

use super::sink::too_large;
use super::{Sink, Step, Stop};
use crate::wire::{MAX_LEN, varint};
use crate::{Error, Result};

/// The capacity that a new `Vec` starts with.
pub(super) const FIRST_CAPACITY: usize = 128;

/// The length from which a payload waits for the sweep.
const LONG: usize = 2048;

pub(crate) struct VecSink {
    /// Held by value while writing, which saves a load on every step.
    out: Vec<u8>,
    /// Where the message starts.
    base: usize,
    /// The start and the length of each long payload.
    long: Vec<(usize, usize)>,
    /// How many bytes the sweep will add.
    owed: usize,
    error: Option<Error>,
}

/// Gives the `Vec` back, as it was unless the message was finished, also after a panic.
struct Loan<'v> {
    owner: &'v mut Vec<u8>,
    sink: VecSink,
    keep: usize,
}

impl Drop for Loan<'_> {
    #[inline]
    fn drop(&mut self) {
        self.sink.out.truncate(self.keep);
        core::mem::swap(self.owner, &mut self.sink.out);
    }
}

impl VecSink {
    /// Lets `write` add one message to `out`. On failure `out` is as it was.
    #[inline]
    pub(crate) fn run(out: &mut Vec<u8>, write: impl FnOnce(&mut Self) -> Step) -> Result<()> {
        let base = out.len();
        let sink = Self {
            out: core::mem::take(out),
            base,
            long: Vec::new(),
            owed: 0,
            error: None,
        };
        let mut loan = Loan {
            owner: out,
            sink,
            keep: base,
        };
        let sink = &mut loan.sink;
        if write(sink).is_err() || sink.len() > MAX_LEN {
            return Err(sink.error.unwrap_or_else(too_large));
        }
        if sink.owed > 0 {
            sink.sweep();
        }
        loan.keep = usize::MAX;
        Ok(())
    }

    /// How long the message is so far.
    #[inline(always)]
    fn len(&self) -> usize {
        self.out.len() - self.base + self.owed
    }

    /// Makes room for `more` bytes, of which at least `used` will count.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, more: usize, used: usize) -> Step {
        if self.len().saturating_add(used) > MAX_LEN {
            return Err(Stop);
        }
        self.out.reserve(more);
        Ok(())
    }

    #[inline(always)]
    fn room(&self) -> usize {
        self.out.capacity() - self.out.len()
    }

    #[inline(never)]
    fn close_long(&mut self, start: usize, len: usize) {
        if len < LONG {
            let end = self.out.len();
            self.out.push(0);
            self.out.copy_within(start..end, start + 1);
            self.out[start - 1..=start].copy_from_slice(&[len as u8 | 0x80, (len >> 7) as u8]);
        } else {
            self.long.push((start, len));
            self.owed += varint::len(len as u64) - 1;
        }
    }

    #[inline(never)]
    fn sweep(&mut self) {
        self.long.sort_unstable();
        let mut end = self.out.len();
        self.out.resize(end + self.owed, 0);
        for &(start, len) in self.long.iter().rev() {
            self.out.copy_within(start..end, start + self.owed);
            let (bytes, len) = varint::encode(len as u64);
            self.owed -= len - 1;
            end = start - 1;
            self.out[end + self.owed..][..len].copy_from_slice(&bytes[..len]);
        }
    }
}

impl Sink for VecSink {
    /// The start of the payload, and what was owed then.
    type Mark = (usize, usize);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, word: u64, len: usize) -> Step {
        if self.room() < 8 {
            self.grow(8, len)?;
        }
        let end = self.out.len() + len;
        self.out.extend_from_slice(&word.to_le_bytes());
        self.out.truncate(end);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bytes(&mut self, bytes: &[u8]) -> Step {
        if self.room() < bytes.len() {
            self.grow(bytes.len(), bytes.len())?;
        }
        self.out.extend_from_slice(bytes);
        Ok(())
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
            self.out[start - 1] = written as u8;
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
