//! The features of `google.protobuf.FeatureSet`. proto2 and proto3 are editions with fixed features.

use super::Edition;

/// One value of one feature, by the numbers that `FeatureSet` gives them.
#[derive(Clone, Copy)]
pub struct Feature {
    pub number: u32,
    pub value: u64,
}

impl Feature {
    pub const IMPLICIT: Self = Self::new(1, 2);
    pub const REQUIRED: Self = Self::new(1, 3);
    pub const CLOSED: Self = Self::new(2, 2);
    pub const PACKED: Self = Self::new(3, 1);
    pub const VERIFY_UTF8: Self = Self::new(4, 2);
    pub const DELIMITED: Self = Self::new(5, 2);
    pub const STRICT_JSON: Self = Self::new(6, 1);
    pub const ANY_STYLE: Self = Self::new(7, 2);
    pub const STYLE_2026: Self = Self::new(7, 3);
    pub const EXPORT_ALL: Self = Self::new(8, 1);
    pub const EXPORT_TOP_LEVEL: Self = Self::new(8, 2);
    pub const STRICT_VISIBILITY: Self = Self::new(8, 4);
    pub const LIMITS_2026: Self = Self::new(9, 2);

    const fn new(number: u32, value: u64) -> Self {
        Self { number, value }
    }
}

/// The value of each feature at one declaration, in the order of their numbers.
#[derive(Clone, Copy, Default)]
pub struct Features([u8; Self::COUNT as usize]);

impl Features {
    /// The features have the numbers from 1 to this.
    pub const COUNT: u32 = 9;

    pub fn of(edition: Edition) -> Self {
        // Presence, enum type, repeated encoding, UTF-8, message encoding, JSON, style, visibility, limits.
        Self(match edition {
            Edition::Proto2 => [1, 2, 2, 3, 1, 2, 2, 1, 1],
            Edition::Proto3 => [2, 1, 1, 2, 1, 1, 2, 1, 1],
            Edition::Of2023 => [1, 1, 1, 2, 1, 1, 2, 1, 1],
            Edition::Of2024 => [1, 1, 1, 2, 1, 1, 1, 2, 1],
            Edition::Of2026 | Edition::Unstable => [1, 1, 1, 2, 1, 1, 3, 4, 2],
        })
    }

    pub fn has(self, feature: Feature) -> bool {
        u64::from(self.0[feature.number as usize - 1]) == feature.value
    }

    pub fn set(&mut self, feature: Feature) {
        self.0[feature.number as usize - 1] = feature.value as u8;
    }
}
