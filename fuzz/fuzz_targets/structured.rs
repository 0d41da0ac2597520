//! Well-formed but unusual encodings, some then damaged, against the naive decoder.

#![no_main]

use wireview_test_oracle::agree::SUBJECTS;
use wireview_test_oracle::generate::Generator;

libfuzzer_sys::fuzz_target!(|dice: &[u8]| {
    let mut dice = Generator::new(dice);
    let subject = SUBJECTS[dice.below(SUBJECTS.len())];
    let is_damaged = dice.below(3) == 2;
    let mut input = dice.input(subject.schema());
    if is_damaged {
        dice.mutate(&mut input);
    }
    subject.check(&input);
});
