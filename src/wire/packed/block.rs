//! Room for the varints that one call of a kernel decodes.

use core::mem::MaybeUninit;

use super::kernel::{self, Lanes};
use super::packing::{Packing, read_lane};
use super::run::Run;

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
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self {
            lanes: MaybeUninit::uninit(),
            read: 0,
            filled: 0,
        }
    }

    /// Replaces the contents by as many varints from the start of `run` as fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fill(&mut self, buffer: &[u8], run: &mut Run<'_>, packing: Packing) {
        let span = run.span();
        let rest = buffer.get(span.start..).unwrap_or_default();
        let decoded = kernel::decode(rest, span.len(), packing, &mut self.lanes);
        (self.read, self.filled) = (0, decoded.written());
        run.take(decoded.consumed());
    }

    /// The array of the lanes that have not been read.
    #[inline(always)]
    pub(crate) fn unread(&self) -> &[u8] {
        let start = self.lanes.as_ptr().cast::<u8>();
        // SAFETY: by the invariant these bytes lie within `lanes` and are initialised.
        unsafe { core::slice::from_raw_parts(start.add(self.read), self.filled - self.read) }
    }

    /// Takes all the lanes that have not been read.
    #[inline(always)]
    pub(crate) fn drain(&mut self) -> &[u8] {
        let read = core::mem::replace(&mut self.read, self.filled);
        let start = self.lanes.as_ptr().cast::<u8>();
        // SAFETY: as in `unread`.
        unsafe { core::slice::from_raw_parts(start.add(read), self.filled - read) }
    }

    /// Takes the next lane.
    #[inline(always)]
    pub(crate) fn pop(&mut self, packing: Packing) -> Option<u64> {
        let (read, size) = (self.read, packing.lane_size());
        if read + size > self.filled {
            return None;
        }
        self.read = read + size;
        let start = self.lanes.as_ptr().cast::<u8>();
        // SAFETY: the lane ends within the first `filled` bytes, as was just checked.
        let lane = unsafe { core::slice::from_raw_parts(start.add(read), size) };
        Some(read_lane(lane))
    }
}
