//! Raw bytes through a visitor that keeps every value, against the naive decoder.
//!
//! The first byte picks the message type.

#![no_main]

use wireview_test_oracle::agree::SUBJECTS;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [pick, input @ ..] = data {
        SUBJECTS[usize::from(*pick) % SUBJECTS.len()].check_visitor(input);
    }
});
