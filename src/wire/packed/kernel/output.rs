//! Where a kernel writes. This file alone decides how much of that memory is initialised.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;

/// How many bytes of lanes one call can give.
const CAPACITY: usize = 512;

pub(in crate::wire::packed) type Lanes = MaybeUninit<[u64; CAPACITY / 8]>;

/// What one call of a kernel did.
pub(in crate::wire::packed) struct Decoded {
    // INVARIANT: the first `written` bytes of the lanes that the kernel was given are initialised.
    written: usize,
    consumed: usize,
}

impl Decoded {
    /// How many bytes of lanes were written.
    #[inline(always)]
    pub(in crate::wire::packed) fn written(&self) -> usize {
        self.written
    }

    /// How many bytes of the run they came from.
    #[inline(always)]
    pub(in crate::wire::packed) fn consumed(&self) -> usize {
        self.consumed
    }
}

/// The lanes while a kernel fills them.
pub(super) struct Output<'l> {
    // INVARIANT: `len <= CAPACITY`, and the first `len` bytes of `lanes` are initialised.
    lanes: &'l mut Lanes,
    len: usize,
}

impl<'l> Output<'l> {
    #[inline(always)]
    pub(super) fn new(lanes: &'l mut Lanes) -> Self {
        Self { lanes, len: 0 }
    }

    #[inline(always)]
    pub(super) fn has_room(&self, bytes: usize) -> bool {
        self.len + bytes <= CAPACITY
    }

    /// Writes `bytes`, of which the first `kept` count. The next write goes over the others. So a
    /// kernel can always store a whole vector, however many of its lanes hold a number.
    ///
    /// # Safety
    ///
    /// There must be room for `bytes`, and `kept` must not exceed their length.
    #[inline(always)]
    pub(super) unsafe fn write(&mut self, bytes: &[u8], kept: usize) {
        debug_assert!(self.has_room(bytes.len()) && kept <= bytes.len());
        // SAFETY: the caller has made sure of the room, and `self` borrows the lanes exclusively.
        unsafe {
            let target = self.lanes.as_mut_ptr().cast::<u8>().add(self.len);
            target.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        }
        self.len += kept;
    }

    #[inline(always)]
    pub(super) fn finish(self, consumed: usize) -> Decoded {
        Decoded {
            written: self.len,
            consumed,
        }
    }
}
