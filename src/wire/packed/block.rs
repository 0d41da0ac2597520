//! Room for numbers that are decoded many at a time.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use super::kernel::{self, Lanes};
use super::packing::{Packing, read_lane};
use crate::wire::span::{Span, rarely};

/// Decoded elements that are waiting to be read. It is not zeroed, as that would cost more than
/// decoding a short run.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    // INVARIANT: the first `filled` bytes of `lanes` are initialised, and `read <= filled`.
    lanes: Lanes,
    read: usize,
    filled: usize,
}

impl Block {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new() -> Self {
        // With a struct literal, the compiler would zero the lanes along with the two counts.
        let mut block = MaybeUninit::<Self>::uninit();
        // SAFETY: both counts are written through pointers into `block`, and `lanes` is a
        // `MaybeUninit`.
        unsafe {
            (&raw mut (*block.as_mut_ptr()).read).write(0);
            (&raw mut (*block.as_mut_ptr()).filled).write(0);
            block.assume_init()
        }
    }

    /// Replaces the contents by as many elements from the start of `run` as fit, and moves that start
    /// past them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fill(&mut self, buffer: &[u8], run: &mut Span, packing: Packing) {
        let rest = buffer.get(run.start..).unwrap_or_default();
        let decoded = kernel::decode(rest, run.len(), packing, &mut self.lanes);
        (self.read, self.filled) = (0, decoded.written());
        run.start += decoded.consumed();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn clear(&mut self) {
        (self.read, self.filled) = (0, 0);
    }

    /// Whether another lane can be pushed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_room(&self) -> bool {
        self.filled + 8 <= size_of::<Lanes>()
    }

    /// Adds a lane, if there is room.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn push(&mut self, lane: u64, packing: Packing) {
        if self.has_room() {
            let start = self.lanes.as_mut_ptr().cast::<u8>();
            // SAFETY: eight bytes from `filled` on lie within `lanes`, as was just checked.
            unsafe {
                start
                    .add(self.filled)
                    .cast::<[u8; 8]>()
                    .write(lane.to_le_bytes())
            };
            self.filled += packing.lane_size();
        }
    }

    /// Drops up to so many bytes of unread lanes, and says how many that were.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn skip(&mut self, bytes: usize) -> usize {
        let skipped = bytes.min(self.filled - self.read);
        self.read += skipped;
        skipped
    }

    /// The array of the lanes that have not been read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn unread(&self) -> &[u8] {
        let start = self.lanes.as_ptr().cast::<u8>();
        // SAFETY: by the invariant these bytes lie within `lanes` and are initialised.
        unsafe { core::slice::from_raw_parts(start.add(self.read), self.filled - self.read) }
    }

    /// Takes all the lanes that have not been read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn drain(&mut self) -> &[u8] {
        let read = core::mem::replace(&mut self.read, self.filled);
        let start = self.lanes.as_ptr().cast::<u8>();
        // SAFETY: as in `unread`.
        unsafe { core::slice::from_raw_parts(start.add(read), self.filled - read) }
    }

    /// Takes the next lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pop(&mut self, packing: Packing) -> Option<u64> {
        let (read, size) = (self.read, packing.lane_size());
        if read + size > self.filled {
            // This happens once a block. Calling it rare makes the compiler lay out the caller's loop
            // for the other case, and keep that case's values in registers.
            rarely();
            return None;
        }
        self.read = read + size;
        let start = self.lanes.as_ptr().cast::<u8>();
        // SAFETY: the lane ends within the first `filled` bytes, as was just checked.
        let lane = unsafe { core::slice::from_raw_parts(start.add(read), size) };
        Some(read_lane(lane))
    }
}
