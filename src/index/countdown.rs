//! The length of an iterator that is costly to count, and rarely asked for.

use core::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// Counts the first time that it is asked, and from then on only subtracts. It is an atomic because
/// `size_hint` takes `&self` and iterators are `Sync`. It is negative until it has counted.
pub(crate) struct Countdown(AtomicIsize);

impl Countdown {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self(AtomicIsize::new(-1))
    }

    #[inline(always)]
    pub(crate) fn subtract(&mut self, taken: usize) {
        *self.0.get_mut() = self.0.get_mut().wrapping_sub(taken as isize);
    }

    #[inline(always)]
    pub(crate) fn get(&self, count: impl FnOnce() -> usize) -> usize {
        usize::try_from(self.0.load(Relaxed)).unwrap_or_else(|_| {
            let left = count();
            self.0.store(left as isize, Relaxed);
            left
        })
    }
}

impl Clone for Countdown {
    fn clone(&self) -> Self {
        Self(AtomicIsize::new(self.0.load(Relaxed)))
    }
}
