//! The sink that only counts bytes.

use super::sink::{Sink, Step, Stop, too_large};
use crate::wire::{MAX_LEN, varint};
use crate::{Error, Result};

pub(super) struct Counter {
    len: u64,
    error: Option<Error>,
}

#[inline]
pub(super) fn count(write: impl FnOnce(&mut Counter) -> Step) -> Result<usize> {
    let mut counter = Counter {
        len: 0,
        error: None,
    };
    match write(&mut counter).and_then(|()| counter.check()) {
        Ok(()) => Ok(counter.len as usize),
        Err(Stop) => Err(counter.error.unwrap_or_else(too_large)),
    }
}

impl Sink for Counter {
    type Mark = u64;

    #[inline(always)]
    fn word(&mut self, _: u64, len: usize) -> Step {
        self.len += len as u64;
        Ok(())
    }

    #[inline(always)]
    fn bytes(&mut self, bytes: &[u8]) -> Step {
        self.len += bytes.len() as u64;
        Ok(())
    }

    #[inline(always)]
    fn varint(&mut self, value: u64) -> Step {
        self.word(0, varint::len(value))
    }

    #[inline(always)]
    fn mark(&mut self) -> u64 {
        self.len
    }

    #[inline(always)]
    fn close(&mut self, mark: u64) -> Step {
        self.len += varint::len(self.len - mark) as u64 - 1;
        self.check()
    }

    fn fail(&mut self, error: Error) -> Stop {
        self.error = Some(error);
        Stop
    }

    #[inline(always)]
    fn check(&mut self) -> Step {
        if self.len > MAX_LEN as u64 {
            Err(Stop)
        } else {
            Ok(())
        }
    }
}
