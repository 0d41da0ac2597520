//! Counts the tags that a thread reads, so that unit tests and fuzz targets can bound the work of
//! an operation without a clock. In every other build it is nothing.

#[cfg(any(test, all(fuzzing, feature = "std")))]
std::thread_local!(static STEPS: core::cell::Cell<u64> = const { core::cell::Cell::new(0) });

#[inline(always)]
pub(crate) fn count_one() {
    #[cfg(any(test, all(fuzzing, feature = "std")))]
    STEPS.set(STEPS.get() + 1);
}

/// How many tags this thread has read since the last call.
#[cfg(any(test, all(fuzzing, feature = "std")))]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub fn take_steps() -> u64 {
    STEPS.take()
}
