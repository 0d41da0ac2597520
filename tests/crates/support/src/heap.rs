//! Watching the heap. Linking this crate installs the counting allocator, which counts by thread.

use allocation_counter::AllocationInfo;

fn measure<T>(work: impl FnOnce() -> T) -> (T, AllocationInfo) {
    let mut output = None;
    let info = allocation_counter::measure(|| output = Some(std::hint::black_box(work())));
    (output.expect("the work has run"), info)
}

/// What `work` returns, and how many allocations this thread made for it.
pub fn allocations<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let (output, info) = measure(work);
    (output, info.count_total)
}

/// What `work` returns, and the most heap that it held at one time.
pub fn peak_bytes<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let (output, info) = measure(work);
    (output, info.bytes_max)
}
