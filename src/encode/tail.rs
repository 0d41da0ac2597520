//! Appending to a `Vec` a word at a time.
//!
//! A varint is written as one eight-byte store, of which only some bytes count. Doing that through
//! `extend_from_slice` and `truncate` costs a reload of the length after every store.

use alloc::vec::Vec;
use core::ptr;

/// The end of a `Vec`. What is written shows in the `Vec` only after [`Tail::commit`].
pub(super) struct Tail<'v> {
    vec: &'v mut Vec<u8>,
    // INVARIANT: `start` and `capacity` are those of `vec`, `vec.len() <= len <= capacity`, and the
    // first `len` bytes from `start` are initialised.
    start: *mut u8,
    capacity: usize,
    len: usize,
}

impl<'v> Tail<'v> {
    #[inline(always)]
    pub(super) fn new(vec: &'v mut Vec<u8>) -> Self {
        Self {
            start: vec.as_mut_ptr(),
            capacity: vec.capacity(),
            len: vec.len(),
            vec,
        }
    }

    /// How many bytes there are, with those that the `Vec` had.
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// How many bytes have been written.
    #[inline(always)]
    pub(super) fn written(&self) -> usize {
        self.len - self.vec.len()
    }

    /// Adds the low `len` bytes of a little-endian word, if there is room for all eight.
    #[inline(always)]
    pub(super) fn try_word(&mut self, word: u64, len: usize) -> bool {
        let at = self.len;
        if self.capacity - at < 8 {
            return false;
        }
        // SAFETY: the eight bytes from `at` lie within the allocation, as was just checked.
        unsafe {
            self.start
                .add(at)
                .cast::<[u8; 8]>()
                .write(word.to_le_bytes())
        };
        self.len = at + len.min(8);
        true
    }

    /// Adds `bytes`, if there is room.
    #[inline(always)]
    pub(super) fn try_bytes(&mut self, bytes: &[u8]) -> bool {
        let at = self.len;
        if self.capacity - at < bytes.len() {
            return false;
        }
        // SAFETY: the target lies within the allocation, as was just checked. `self` borrows that
        // exclusively, so `bytes` is no part of it.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), self.start.add(at), bytes.len()) };
        self.len = at + bytes.len();
        true
    }

    /// All the bytes, with those that the `Vec` had.
    #[inline(always)]
    pub(super) fn as_mut_slice(&mut self) -> &mut [u8] {
        // SAFETY: by the invariant they are initialised, and `self` borrows them exclusively.
        unsafe { core::slice::from_raw_parts_mut(self.start, self.len) }
    }

    /// Makes room for `more` bytes.
    pub(super) fn reserve(&mut self, more: usize) {
        let committed = self.vec.len();
        // Growing keeps only the bytes below the `Vec`'s length, so that covers them meanwhile.
        self.commit();
        // On a 32-bit target, doubling can ask for more than a `Vec` may hold.
        if self.vec.try_reserve(more).is_err() {
            self.vec.reserve_exact(more);
        }
        self.vec.truncate(committed);
        (self.start, self.capacity) = (self.vec.as_mut_ptr(), self.vec.capacity());
    }

    /// Lets the `Vec` have what was written.
    #[inline(always)]
    pub(super) fn commit(&mut self) {
        // SAFETY: by the invariant `len` is within the capacity, and those bytes are initialised.
        unsafe { self.vec.set_len(self.len) };
    }
}
