//! Raw bytes through decoding and every way to encode, and patches against decode, edit, encode.
//!
//! The first byte picks the message type. The rest also serves as the choices for a patch.

#![no_main]

use wireview_test_oracle::agree::SUBJECTS;
use wireview_test_oracle::generate::Generator;
use wireview_test_oracle::patching;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [pick, input @ ..] = data {
        match SUBJECTS.get(usize::from(pick % 16)) {
            Some(subject) => drop(subject.check_owned(input)),
            None => patching::check(&mut Generator::new(input)),
        }
    }
});
