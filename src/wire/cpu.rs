//! Whether an x86-64 processor has AVX2, and the scalar instructions that came with it: BMI1, BMI2
//! and POPCNT. Without `std` they must be enabled at compile time.

#[cfg(feature = "std")]
static IS_DETECTED: core::sync::atomic::AtomicBool = core::sync::atomic::AtomicBool::new(false);

/// Whether it is already known to have them. That takes one load and no call, so a hot path asks
/// this, and leaves [`has_avx2`] to its fallback.
#[inline(always)]
pub(super) fn is_known_to_have_avx2() -> bool {
    #[cfg(feature = "std")]
    let is_detected = IS_DETECTED.load(core::sync::atomic::Ordering::Relaxed);
    #[cfg(not(feature = "std"))]
    let is_detected = false;
    is_detected
        || cfg!(all(
            target_feature = "avx2",
            target_feature = "bmi1",
            target_feature = "bmi2",
            target_feature = "popcnt"
        ))
}

#[inline]
pub(super) fn has_avx2() -> bool {
    #[cfg(feature = "std")]
    if !is_known_to_have_avx2() {
        use std::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
            IS_DETECTED.store(true, core::sync::atomic::Ordering::Relaxed);
        }
    }
    is_known_to_have_avx2()
}
