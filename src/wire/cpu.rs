//! Whether an x86-64 processor can run the code for AVX2.

/// Whether it has AVX2, and the scalar instructions that came with it: BMI1, BMI2 and POPCNT.
#[inline(always)]
pub(super) fn has_avx2() -> bool {
    let is_enabled = cfg!(all(
        target_feature = "avx2",
        target_feature = "bmi1",
        target_feature = "bmi2",
        target_feature = "popcnt"
    ));
    is_enabled || is_detected()
}

#[cfg(not(feature = "std"))]
fn is_detected() -> bool {
    false
}

/// Keeps the answer for all four features, so that asking again takes one load.
#[cfg(feature = "std")]
#[inline(always)]
fn is_detected() -> bool {
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    const UNKNOWN: u8 = 0;
    const YES: u8 = 1;
    const NO: u8 = 2;
    static ANSWER: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[cold]
    fn detect() -> bool {
        use std::is_x86_feature_detected as has;
        let has_all = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
        ANSWER.store(if has_all { YES } else { NO }, Relaxed);
        has_all
    }

    let answer = ANSWER.load(Relaxed);
    answer == YES || (answer == UNKNOWN && detect())
}
