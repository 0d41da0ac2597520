//! Tables of unusual and damaged encodings, and the messages of their rows, against the judge.

#![no_main]

#[path = "../../tests/crates/tables/tests/tables/judge.rs"]
mod judge;

use wireview_test_oracle::generate::Generator;

libfuzzer_sys::fuzz_target!(|dice: &[u8]| {
    judge::check(&mut Generator::new(dice));
});
