//! Buffers that a thread keeps from one conversion to the next.
//!
//! For a message of 100 bytes, allocating them would take a third of the time.

use alloc::boxed::Box;
use core::cell::Cell;
use std::thread::LocalKey;

/// The most bytes that a thread keeps for printing, and again for reading.
pub(super) const KEPT: usize = 16 << 10;

pub(super) trait Buffers: Default + 'static {
    /// Empties the buffers for the next use, and says how many bytes they hold on to.
    fn reset(&mut self) -> usize;
}

pub(super) type Spare<B> = Cell<Option<Box<B>>>;

/// Runs `work` on the thread's buffers, or on new ones if those are in use.
#[inline]
pub(super) fn lend<B: Buffers, T>(
    spare: &'static LocalKey<Spare<B>>,
    work: impl FnOnce(&mut B) -> T,
) -> T {
    let mut buffers = spare
        .try_with(Cell::take)
        .ok()
        .flatten()
        .unwrap_or_default();
    let outcome = work(&mut buffers);
    if buffers.reset() <= KEPT {
        // A thread that is ending keeps nothing.
        let _ = spare.try_with(|spare| spare.set(Some(buffers)));
    }
    outcome
}
