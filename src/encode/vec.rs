//! Writing to memory that can grow, in one pass and linear time.
//!
//! The length of a nested message or a packed run is not known until its payload has been written,
//! so one byte is left for it. What happens then depends on the payload:
//!
//! * Under 128 bytes, the length fits that byte.
//! * Under 2,048 bytes, the payload is moved up by one byte: `0a ?? [300 bytes]` becomes
//!   `0a ac 02 [300 bytes]`. That bound keeps the cost of a move constant.
//! * A longer one is only noted, and a [`Sweep`] makes room for all such lengths at the end.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use super::sink::too_large;
use super::sizing::Sizing;
use super::sweep::Sweep;
use super::tail::Tail;
use super::{Sink, Step, Stop, packed};
use crate::wire::{self, LEN, MAX_LEN, varint};
use crate::{Error, Result};

/// The length from which a payload waits for the sweep.
const LONG: usize = 2048;

/// A message for a new `Vec` is first written to a buffer of this size on the stack.
const STACK: usize = if cfg!(feature = "std") { 4096 } else { 256 };

pub(crate) struct VecSink<'v> {
    out: Tail<'v>,
    /// How many payloads have been started and still wait for their length.
    depth: usize,
    /// Boxed, so that a small message has little to set up and to drop.
    sweep: Option<Box<Sweep>>,
    sizing: Sizing,
    error: Option<Error>,
}

impl<'v> VecSink<'v> {
    /// Lets `write` add one message to `out`. On failure `out` is as it was.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn run(out: &'v mut Vec<u8>, write: impl FnOnce(&mut Self) -> Step) -> Result<()> {
        let mut sink = Self::new(Tail::new(out), Sizing::Never);
        let outcome = write(&mut sink);
        if !sink.is_complete(&outcome) {
            sink.complete(outcome)?;
        }
        sink.out.commit();
        Ok(())
    }

    /// Lets `write` make one message in a new `Vec`. A small one takes one allocation, of its size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn run_new(write: impl Fn(&mut VecSink<'_>) -> Step) -> Result<Vec<u8>> {
        let (mut stack, mut out) = ([const { MaybeUninit::uninit() }; STACK], Vec::new());
        let in_stack = VecSink::run_lent(Tail::lent(&mut stack, &mut out), write)?;
        Ok(in_stack.map(<[u8]>::to_vec).unwrap_or(out))
    }

    /// Lets `write` make one message in lent memory. The outcome is that of [`Tail::finish`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn run_lent(
        out: Tail<'v>,
        write: impl Fn(&mut Self) -> Step,
    ) -> Result<Option<&'v [u8]>> {
        let mut sink = Self::new(out, Sizing::Allowed);
        loop {
            let outcome = write(&mut sink);
            if sink.sizing.skipped() > 0 {
                sink.end_rehearsal();
                continue;
            }
            if !sink.is_complete(&outcome) {
                sink.complete(outcome)?;
            }
            return Ok(sink.out.finish());
        }
    }

    #[inline(always)]
    fn new(out: Tail<'v>, sizing: Sizing) -> Self {
        Self {
            out,
            depth: 0,
            sweep: None,
            sizing,
            error: None,
        }
    }

    /// How many bytes the output has so far.
    #[cfg(feature = "json")]
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.out.len()
    }

    /// Writes the first `len` of `bytes`. It copies all `N`, since a copy of a fixed size has no branch.
    #[cfg(feature = "json")]
    #[inline(always)]
    pub(crate) fn start_of<const N: usize>(&mut self, bytes: &[u8; N], len: usize) -> Step {
        match self.out.try_start_of(bytes, len) {
            true => Ok(()),
            false => self.any_bytes(&bytes[..len]),
        }
    }

    /// Starts again, with room for all that the rehearsal wrote or skipped; see [`Sizing`]. Its error,
    /// if any, is dropped, as the real pass will meet that again.
    #[cold]
    #[inline(never)]
    fn end_rehearsal(&mut self) {
        let size = self.out.written() + self.sizing.skipped();
        (self.depth, self.sweep, self.sizing, self.error) = (0, None, Sizing::Never, None);
        self.out.clear();
        self.out.reserve(size);
    }

    #[inline(always)]
    fn is_complete(&self, outcome: &Step) -> bool {
        outcome.is_ok() && self.sweep.is_none() && self.out.written() <= MAX_LEN
    }

    /// Runs the sweep, or says why the writing has stopped.
    #[inline(never)]
    fn complete(&mut self, outcome: Step) -> Result<()> {
        if outcome.and_then(|()| self.admit(0)).is_err() {
            return Err(self.error.unwrap_or_else(too_large));
        }
        if let Some(mut sweep) = self.sweep.take() {
            self.append_spare(sweep.growth().unsigned_abs());
            sweep.run(self.out.as_mut_slice());
        }
        Ok(())
    }

    /// Stops unless the message can take `more` bytes.
    fn admit(&self, more: usize) -> Step {
        let growth = self.sweep.as_deref().map_or(0, Sweep::growth);
        let len = self.out.written().saturating_add_signed(growth);
        if len.saturating_add(more) > MAX_LEN {
            Err(Stop)
        } else {
            Ok(())
        }
    }

    /// The general way to write bytes, for those that do not fit or are long. Like the other methods
    /// that start with `any`, it is the out-of-line half of a method of [`Sink`].
    #[inline(never)]
    fn any_bytes(&mut self, bytes: &[u8]) -> Step {
        self.admit(bytes.len() + self.sizing.skipped())?;
        if bytes.len() > self.out.room() && self.sizing.skips(bytes.len(), self.out.written())? {
            return Ok(());
        }
        if bytes.len() >= LONG && (self.depth > 0 || self.sweep.is_some()) {
            let sweep = self.sweep.get_or_insert_default();
            let gap = sweep.add_gap(self.out.len(), bytes.len(), self.depth);
            self.append_spare(gap);
        }
        self.append(bytes);
        Ok(())
    }

    #[inline(never)]
    fn any_payload(&mut self, bytes: &[u8], tag: u64, tag_len: usize) -> Step {
        self.word(tag, tag_len)?;
        self.varint(bytes.len() as u64)?;
        self.bytes(bytes)
    }

    #[inline(never)]
    fn any_varints<T>(&mut self, mut values: &[T], bits: impl Fn(&T) -> u64) -> Step {
        while !values.is_empty() {
            let rest = &values[packed::append(&mut self.out, values, &bits)..];
            // That stops when the room runs out, or at a number of more than 56 bits. Those seldom come
            // alone, so several numbers are written one by one before it is tried again.
            let plain;
            (plain, values) = rest.split_at(rest.len().min(4 * packed::BLOCK));
            for value in plain {
                self.varint(bits(value))?;
            }
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn grow_for_word(&mut self, word: u64, len: usize) -> Step {
        self.any_bytes(&word.to_le_bytes()[..len])
    }

    /// Grows only if the bytes do not fit, so a `Vec` of exactly the right capacity never does.
    #[inline(always)]
    fn append(&mut self, bytes: &[u8]) {
        while !self.out.try_bytes(bytes) {
            self.out.reserve(bytes.len());
        }
    }

    #[inline(always)]
    fn append_spare(&mut self, count: usize) {
        for _ in 0..count {
            self.append(&[0]);
        }
    }

    /// Fills in a length of 128 or more, for the payload from `start` on.
    #[inline(never)]
    fn close_long(&mut self, start: usize) {
        let (end, len) = (self.out.len(), self.out.len() - start);
        // A short payload holds nothing that the sweep has noted, so moving it spoils no position.
        if len < LONG {
            self.append_spare(1);
            let field = &mut self.out.as_mut_slice()[start - 1..];
            field.copy_within(1..=len, 2);
            field[..2].copy_from_slice(&[len as u8 | 0x80, (len >> 7) as u8]);
        } else {
            let sweep = self.sweep.get_or_insert_default();
            sweep.add_length(start, end, self.depth);
        }
    }

    /// Writes a string or bytes after the low `len` bytes of `header`: its tag, and one byte that
    /// holds its length if that is short.
    #[inline(never)]
    fn tagged_payload(&mut self, bytes: &[u8], header: u64, len: usize) -> Step {
        if self.out.try_word_and_bytes(header, len, bytes) {
            Ok(())
        } else {
            self.any_payload(bytes, header, len - 1)
        }
    }
}

impl Sink for VecSink<'_> {
    /// The start of the payload.
    type Mark = usize;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, word: u64, len: usize) -> Step {
        if self.out.try_word(word, len) {
            Ok(())
        } else {
            self.grow_for_word(word, len)
        }
    }

    #[inline]
    fn bytes(&mut self, bytes: &[u8]) -> Step {
        if bytes.len() < LONG && self.out.try_bytes(bytes) {
            Ok(())
        } else {
            self.any_bytes(bytes)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn payload(&mut self, number: u32, bytes: &[u8]) -> Step {
        let (tag, tag_len) = varint::encode_word(wire::tag(number, LEN).into());
        let header = tag | ((bytes.len() as u64) << (8 * tag_len));
        self.tagged_payload(bytes, header, tag_len + 1)
    }

    #[inline]
    fn varints<T>(&mut self, values: &[T], bits: impl Fn(&T) -> u64) -> Step {
        match &values[packed::append_short(&mut self.out, values, &bits)..] {
            [] => Ok(()),
            rest => self.any_varints(rest, bits),
        }
    }

    #[inline(always)]
    fn mark(&mut self) -> usize {
        self.depth += 1;
        self.out.len()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, start: usize) -> Step {
        self.depth -= 1;
        let len = self.out.len() - start;
        if len < 0x80 {
            self.out.as_mut_slice()[start - 1] = len as u8;
        } else {
            self.close_long(start);
        }
        Ok(())
    }

    #[inline(always)]
    fn once(&mut self) -> Step {
        self.sizing.forbid()
    }

    fn fail(&mut self, error: Error) -> Stop {
        self.error = Some(error);
        Stop
    }
}
