//! Appending to spare memory a word at a time.
//!
//! A varint is written as one eight-byte store, of which only some bytes count. For 150 it stores
//! `96 01 00 00 00 00 00 00` and adds two to the length, so the next store covers the zeros. Doing that
//! through `extend_from_slice` and `truncate` costs a reload of the length after every store.
//!
//! The memory is the spare capacity of a `Vec`, or it is lent: a buffer on the stack, or the spare
//! capacity of a `BufMut`. What outgrows lent memory moves to a `Vec`.

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::{ptr, slice};

/// The least that a `Vec` grows to.
const FIRST_CAPACITY: usize = 128;

static ZEROS: [u8; 16] = [0; 16];

/// The end of the output. What is written shows in the `Vec` only after [`Tail::commit`].
pub(super) struct Tail<'v> {
    vec: &'v mut Vec<u8>,
    // INVARIANT: `self` has exclusive use of `capacity` bytes from `start`, the first `len` of them
    // are initialised, and `vec.len() <= len <= capacity`. Unless `is_lent`, they are `vec`'s.
    start: *mut u8,
    capacity: usize,
    len: usize,
    is_lent: bool,
}

impl<'v> Tail<'v> {
    /// Writes after what `vec` holds.
    #[inline(always)]
    pub(super) fn new(vec: &'v mut Vec<u8>) -> Self {
        Self {
            start: vec.as_mut_ptr(),
            capacity: vec.capacity(),
            len: vec.len(),
            is_lent: false,
            vec,
        }
    }

    /// Writes to `memory` as long as that is enough. `vec` is emptied.
    #[inline(always)]
    pub(super) fn lent(memory: &'v mut [MaybeUninit<u8>], vec: &'v mut Vec<u8>) -> Self {
        vec.clear();
        Self {
            start: memory.as_mut_ptr().cast(),
            capacity: memory.len(),
            len: 0,
            is_lent: true,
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

    /// How many bytes can be added without growing.
    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        self.capacity - self.len
    }

    /// Adds the low `len` bytes of a little-endian word, if there is room for all eight.
    #[inline(always)]
    pub(super) fn try_word(&mut self, word: u64, len: usize) -> bool {
        let at = self.len;
        if self.room() < 8 {
            return false;
        }
        // SAFETY: the eight bytes from `at` lie within the memory, as was just checked.
        unsafe { store(self.start.add(at), word) };
        self.len = at + len.min(8);
        true
    }

    /// As [`Tail::try_word`] for the word and the length that `word` gives for each value, with one
    /// check of the room. It stops where `word` gives `None` or the room may run out, and says how
    /// many values it has added.
    #[inline(always)]
    pub(super) fn try_words<T>(
        &mut self,
        values: &[T],
        word: impl Fn(&T) -> Option<(u64, usize)>,
    ) -> usize {
        let (start, mut at, mut added) = (self.start, self.len, 0);
        for value in &values[..values.len().min(self.room() / 8)] {
            let Some((word, len)) = word(value) else {
                break;
            };
            // SAFETY: there was room for eight bytes for each value, and none has taken more.
            unsafe { store(start.add(at), word) };
            at += len.min(8);
            added += 1;
        }
        self.len = at;
        added
    }

    /// Adds from one to four low bytes of each word, as `lens` says, if there is room for them all.
    #[inline(always)]
    pub(super) fn try_block<const N: usize>(&mut self, words: &[u32; N], lens: &[u32; N]) -> bool {
        if self.room() < 4 * N {
            return false;
        }
        let (start, mut at) = (self.start, self.len);
        let lens = lens.map(|len| len.wrapping_sub(1) % 4 + 1);
        for (word, len) in words.iter().zip(lens) {
            // SAFETY: there was room for four bytes for each word, and none has taken more.
            unsafe { start.add(at).cast::<[u8; 4]>().write(word.to_le_bytes()) };
            at += len as usize;
        }
        self.len = at;
        true
    }

    /// Adds `bytes`, if there is room.
    #[inline(always)]
    pub(super) fn try_bytes(&mut self, bytes: &[u8]) -> bool {
        let at = self.len;
        if self.room() < bytes.len() {
            return false;
        }
        // SAFETY: the target lies within the memory, as was just checked. `self` has exclusive use
        // of that, so `bytes` is no part of it.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), self.start.add(at), bytes.len()) };
        self.len = at + bytes.len();
        true
    }

    /// Adds the first `len` of `bytes`, if there is room for them all.
    #[cfg(feature = "json")]
    #[inline(always)]
    pub(super) fn try_start_of<const N: usize>(&mut self, bytes: &[u8; N], len: usize) -> bool {
        let fits = self.try_bytes(bytes);
        if fits {
            self.len -= N - len.min(N);
        }
        fits
    }

    /// Adds the low `len` bytes of `word`, fewer than eight, and then `bytes`: a short string after
    /// its tag and length. It declines if there are more than 64 `bytes`, or no room for them. Fewer
    /// than 16 need room for 16.
    ///
    /// `memcpy` branches on the length at 4, 8, 16 and 32 bytes, which for names and words cannot be
    /// predicted. Here every length from 4 up takes the same eight moves: four wide ones of 16 bytes,
    /// and then four narrow ones of 4. With fewer than 16 bytes to copy, the wide moves copy zeros
    /// instead, and the narrow ones put the real bytes over those.
    #[inline(always)]
    pub(super) fn try_word_and_bytes(&mut self, word: u64, len: usize, bytes: &[u8]) -> bool {
        let (before, count) = (self.len, bytes.len());
        let at = before + len % 8;
        if count > 64 || at + count.max(16) > self.capacity {
            return false;
        }
        // SAFETY: `count.max(16)` bytes from `at`, and so eight from `before`, lie in memory of which
        // `bytes` is no part. Each slice that is copied has a length that `copy_in_four` takes.
        // The first 16 bytes are filled by the narrow moves, and any others by the wide ones.
        unsafe {
            let target = self.start.add(at);
            store(self.start.add(before), word);
            if count >= 4 {
                let wide = if count < 16 {
                    ZEROS.as_ptr()
                } else {
                    bytes.as_ptr()
                };
                copy_in_four::<16>(wide, target, count.max(16));
                copy_in_four::<4>(bytes.as_ptr(), target, count.min(16));
            } else if count > 0 {
                copy_in_four::<1>(bytes.as_ptr(), target, count);
            }
        }
        self.len = at + count;
        true
    }

    /// All the bytes, with those that the `Vec` had.
    #[inline(always)]
    pub(super) fn as_mut_slice(&mut self) -> &mut [u8] {
        // SAFETY: by the invariant they are initialised, and `self` has exclusive use of them.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }

    /// Makes room for `more` bytes, and for a few small fields after them.
    pub(super) fn reserve(&mut self, more: usize) {
        let committed = self.vec.len();
        let needed = self.len.saturating_add(more);
        let wanted = needed.saturating_add(needed / 16).max(FIRST_CAPACITY);
        // A `Vec` that moves keeps only the bytes below its length, so until it has grown, its length
        // includes what was written.
        self.commit();
        // On a 32-bit target, doubling can ask for more than a `Vec` may hold.
        if self.vec.try_reserve(wanted - self.vec.len()).is_err() {
            self.vec.reserve_exact(needed - self.vec.len());
        }
        if self.is_lent {
            // SAFETY: by the invariant these bytes are initialised, and they are not `vec`'s.
            let bytes = unsafe { slice::from_raw_parts(self.start, self.len) };
            self.vec.extend_from_slice(bytes);
        }
        // `truncate` does not promise to leave the bytes after the new length as they are.
        // SAFETY: the `Vec` had this length before, and has only grown since.
        unsafe { self.vec.set_len(committed) };
        (self.start, self.capacity) = (self.vec.as_mut_ptr(), self.vec.capacity());
        self.is_lent = false;
    }

    /// Forgets what was written.
    pub(super) fn clear(&mut self) {
        self.len = self.vec.len();
    }

    /// Sets the `Vec`'s length so that it includes what was written, unless that lies in lent memory.
    #[inline(always)]
    pub(super) fn commit(&mut self) {
        if !self.is_lent {
            // SAFETY: by the invariant `len` is within `vec`'s capacity, and those bytes are
            // initialised.
            unsafe { self.vec.set_len(self.len) };
        }
    }

    /// Gives what was written if it is still in the lent memory. Otherwise the `Vec` has it.
    #[inline(always)]
    pub(super) fn finish(mut self) -> Option<&'v [u8]> {
        self.commit();
        // SAFETY: by the invariant the bytes are initialised, and they are lent for `'v`.
        self.is_lent
            .then(|| unsafe { slice::from_raw_parts(self.start, self.len) })
    }
}

/// Lets `write` fill and [finish](Tail::finish) a tail, and adds that to `out`: in place, if `out`
/// has enough spare capacity.
#[cfg(feature = "bytes")]
#[inline(always)]
pub(super) fn put<B: bytes::BufMut>(
    out: &mut B,
    write: impl FnOnce(Tail<'_>) -> crate::Result<Option<&[u8]>>,
) -> crate::Result<()> {
    use core::any::type_name;

    // Writing leaves stray bytes after the message, and half a message if it fails. In the spare capacity
    // of a `Vec` or a `BytesMut` nobody sees those, while any other buffer may hold a caller's slice. A
    // type that is not `'static` can be told only by its name, and a wrong guess would still be sound.
    let (name, remaining) = (type_name::<B>(), out.remaining_mut());
    let lenders = [
        type_name::<Vec<u8>>(),
        type_name::<&mut Vec<u8>>(),
        type_name::<bytes::BytesMut>(),
        type_name::<&mut bytes::BytesMut>(),
    ];
    let mut memory: &mut [MaybeUninit<u8>] = &mut [];
    if name == lenders[0] || name == lenders[1] || name == lenders[2] || name == lenders[3] {
        // SAFETY: the chunk must not be read before it is written, nor be given uninitialised bytes.
        // A `Tail` reads only what it has stored, and stores only initialised bytes.
        memory = unsafe { out.chunk_mut().as_uninit_slice_mut() };
    }
    let (chunk, mut vec) = (memory.as_ptr_range(), Vec::new());
    if let Some(filled) = write(Tail::lent(memory, &mut vec))? {
        let (filled, len) = (filled.as_ptr_range(), filled.len());
        assert!(filled.start == chunk.start.cast() && filled.end <= chunk.end.cast());
        // SAFETY: the first `len` bytes of the chunk were just seen as a slice of `u8`, so they are
        // initialised.
        unsafe { out.advance_mut(len) };
    } else if vec.len() <= remaining {
        out.put_slice(&vec);
    } else {
        return Err(crate::Error::new(crate::ErrorKind::BufferTooSmall, 0));
    }
    Ok(())
}

/// Stores a word in little-endian order.
///
/// # Safety
///
/// Eight bytes from `target` must be writable.
#[inline(always)]
unsafe fn store(target: *mut u8, word: u64) {
    // SAFETY: the caller vouches for the bytes, and an array of them needs no alignment.
    unsafe { target.cast::<[u8; 8]>().write(word.to_le_bytes()) };
}

/// Copies `count` bytes in four moves of `N`. For 10 bytes and moves of 4, those are from the
/// offsets 0, 4, 2 and 6; for 6 bytes, from 0, 0, 2 and 2.
///
/// # Safety
///
/// As for [`ptr::copy_nonoverlapping`], and `count` must be from `N` to `4 * N`.
#[inline(always)]
unsafe fn copy_in_four<const N: usize>(source: *const u8, target: *mut u8, count: usize) {
    let step = if count > 2 * N { N } else { 0 };
    for at in [0, step, count - N - step, count - N] {
        // SAFETY: `step + N <= count`, so each move lies within the `count` bytes.
        unsafe { ptr::copy_nonoverlapping(source.add(at), target.add(at), N) };
    }
}
