//! Writing into a caller's slice, with no heap.
//!
//! One byte is left for each length. If it turns out to need more, its payload moves up to make room.
//! No byte past the end of the message is touched.

use super::sink::{Sink, Step, Stop, too_large};
use crate::wire::{MAX_LEN, varint};
use crate::{Error, ErrorKind, Result};

pub(super) struct SliceSink<'b> {
    buffer: &'b mut [u8],
    len: usize,
    error: Option<Error>,
}

#[inline]
pub(super) fn fill(
    buffer: &mut [u8],
    write: impl FnOnce(&mut SliceSink<'_>) -> Step,
) -> Result<usize> {
    let is_capped = buffer.len() >= MAX_LEN;
    let room = buffer.len().min(MAX_LEN);
    let mut sink = SliceSink {
        buffer: &mut buffer[..room],
        len: 0,
        error: None,
    };
    match (write(&mut sink), sink.error) {
        (Ok(()), _) => Ok(sink.len),
        (_, Some(error)) => Err(error),
        _ if is_capped => Err(too_large()),
        _ => Err(Error::new(ErrorKind::BufferTooSmall, sink.len)),
    }
}

impl SliceSink<'_> {
    #[inline(always)]
    fn take(&mut self, len: usize) -> Result<&mut [u8], Stop> {
        let taken = self.buffer.get_mut(self.len..self.len + len).ok_or(Stop)?;
        self.len += len;
        Ok(taken)
    }

    #[inline(never)]
    fn close_long(&mut self, start: usize) -> Step {
        let end = self.len;
        let (bytes, len) = varint::encode((end - start) as u64);
        self.take(len - 1)?;
        self.buffer.copy_within(start..end, start + len - 1);
        self.buffer[start - 1..][..len].copy_from_slice(&bytes[..len]);
        Ok(())
    }
}

impl Sink for SliceSink<'_> {
    type Mark = usize;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn word(&mut self, word: u64, len: usize) -> Step {
        // Two stores that may overlap cover each range of lengths.
        let (taken, bytes) = (self.take(len)?, word.to_le_bytes());
        if len >= 4 {
            taken[..4].copy_from_slice(&bytes[..4]);
            taken[len - 4..].copy_from_slice(&((word >> (8 * (len - 4))) as u32).to_le_bytes());
        } else if len >= 2 {
            taken[..2].copy_from_slice(&bytes[..2]);
            taken[len - 1] = (word >> (8 * (len - 1))) as u8;
        } else if let [only] = taken {
            *only = bytes[0];
        }
        Ok(())
    }

    #[inline(always)]
    fn bytes(&mut self, bytes: &[u8]) -> Step {
        self.take(bytes.len())?.copy_from_slice(bytes);
        Ok(())
    }

    #[inline(always)]
    fn mark(&mut self) -> usize {
        self.len
    }

    #[inline(always)]
    fn close(&mut self, start: usize) -> Step {
        if self.len - start >= 0x80 {
            return self.close_long(start);
        }
        self.buffer[start - 1] = (self.len - start) as u8;
        Ok(())
    }

    fn fail(&mut self, error: Error) -> Stop {
        self.error = Some(error);
        Stop
    }
}
