//! Points in time and spans of it, and their counterparts in the standard library.

use core::fmt;
use core::ops::RangeInclusive;

use crate::{Decode, Encode, View, Visit};

const NANOS_PER_SECOND: i32 = 1_000_000_000;

/// A point in time between the years 1 and 9999. It prints and parses as an RFC 3339 string, which
/// is also its JSON form.
///
/// With `std` it converts to and from `SystemTime`, and fails outside the range of either. Its view
/// converts to `SystemTime` too. None of this allocates.
///
/// ```
/// use std::time::{Duration, SystemTime};
/// use wireview::well_known::Timestamp;
///
/// let time = SystemTime::UNIX_EPOCH - Duration::from_millis(250);
/// let stamp = Timestamp::try_from(time)?;
/// assert_eq!(stamp, Timestamp { seconds: -1, nanos: 750_000_000 });
/// assert_eq!(SystemTime::try_from(stamp)?, time);
/// assert_eq!(stamp.to_string(), "1969-12-31T23:59:59.750Z");
/// assert_eq!("1970-01-01T00:59:59.75+01:00".parse(), Ok(stamp));
/// # Ok::<(), wireview::well_known::RangeError>(())
/// ```
#[derive(
    View, Visit, Encode, Decode, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord,
)]
#[wire(name = "google.protobuf.Timestamp")]
pub struct Timestamp {
    /// Whole seconds from the start of 1970 in UTC, rounded down, with no leap seconds.
    #[wire(1)]
    pub seconds: i64,
    /// Nanoseconds after that second: from 0 to 999,999,999, also before 1970.
    #[wire(2)]
    pub nanos: i32,
}

/// A span of time of up to 10,000 years either way. It prints and parses as a string like `1.500s`,
/// which is also its JSON form.
///
/// It converts to and from the standard `Duration`, and fails outside the range of either. Its view
/// converts to the standard one too. None of this allocates.
///
/// ```
/// use wireview::well_known::Duration;
///
/// let span = Duration::try_from(std::time::Duration::from_millis(1500))?;
/// assert_eq!(span, Duration { seconds: 1, nanos: 500_000_000 });
/// assert!(std::time::Duration::try_from(Duration { seconds: -1, nanos: 0 }).is_err());
/// assert_eq!(span.to_string(), "1.500s");
/// assert_eq!("1.5s".parse(), Ok(span));
/// # Ok::<(), wireview::well_known::RangeError>(())
/// ```
#[derive(
    View, Visit, Encode, Decode, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord,
)]
#[wire(name = "google.protobuf.Duration")]
pub struct Duration {
    /// Whole seconds, rounded towards zero.
    #[wire(1)]
    pub seconds: i64,
    /// The rest, less than a second, with the same sign.
    #[wire(2)]
    pub nanos: i32,
}

/// A [`Timestamp`] or a [`Duration`] is not valid, or the other type cannot hold it.
///
/// ```
/// use wireview::well_known::Duration;
///
/// let error = Duration::try_from(std::time::Duration::MAX).unwrap_err();
/// assert_eq!(error.to_string(), "duration beyond 10,000 years");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RangeError(&'static str);

impl fmt::Display for RangeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl core::error::Error for RangeError {}

impl Timestamp {
    const SECONDS: RangeInclusive<i64> = -62_135_596_800..=253_402_300_799;

    /// The same value, if it is valid.
    pub(crate) fn checked(self) -> Result<Self, RangeError> {
        if !Self::SECONDS.contains(&self.seconds) {
            Err(RangeError("timestamp outside the years 1 to 9999"))
        } else if !(0..NANOS_PER_SECOND).contains(&self.nanos) {
            Err(RangeError("timestamp with nanos outside 0 to 999,999,999"))
        } else {
            Ok(self)
        }
    }
}

impl Duration {
    const SECONDS: RangeInclusive<i64> = -315_576_000_000..=315_576_000_000;

    /// The same value, if it is valid.
    pub(crate) fn checked(self) -> Result<Self, RangeError> {
        if !Self::SECONDS.contains(&self.seconds) {
            Err(RangeError("duration beyond 10,000 years"))
        } else if self.nanos / NANOS_PER_SECOND != 0 {
            Err(RangeError("duration whose nanos make a second or more"))
        } else if self.seconds.signum() * i64::from(self.nanos) < 0 {
            Err(RangeError(
                "duration whose seconds and nanos differ in sign",
            ))
        } else {
            Ok(self)
        }
    }
}

impl TryFrom<core::time::Duration> for Duration {
    type Error = RangeError;

    fn try_from(span: core::time::Duration) -> Result<Self, RangeError> {
        let seconds = span.as_secs().try_into().unwrap_or(i64::MAX);
        let nanos = span.subsec_nanos() as i32;
        Self { seconds, nanos }.checked()
    }
}

impl TryFrom<Duration> for core::time::Duration {
    type Error = RangeError;

    fn try_from(span: Duration) -> Result<Self, RangeError> {
        let Duration { seconds, nanos } = span.checked()?;
        match (seconds.try_into(), nanos.try_into()) {
            (Ok(seconds), Ok(nanos)) => Ok(Self::new(seconds, nanos)),
            _ => Err(RangeError("negative duration")),
        }
    }
}

impl TryFrom<DurationView<'_>> for core::time::Duration {
    type Error = RangeError;

    fn try_from(view: DurationView<'_>) -> Result<Self, RangeError> {
        let (seconds, nanos) = (view.seconds(), view.nanos());
        Duration { seconds, nanos }.try_into()
    }
}

#[cfg(feature = "std")]
mod system {
    use std::time::{Duration, SystemTime};

    use super::{NANOS_PER_SECOND, RangeError, Timestamp, TimestampView};

    impl Timestamp {
        /// The time of the system's clock.
        ///
        /// # Panics
        ///
        /// If that clock is outside the years 1 to 9999.
        pub fn now() -> Self {
            Self::try_from(SystemTime::now())
                .expect("the system's clock is within the years 1 to 9999")
        }
    }

    impl TryFrom<SystemTime> for Timestamp {
        type Error = RangeError;

        fn try_from(time: SystemTime) -> Result<Self, RangeError> {
            let nanos = match time.duration_since(SystemTime::UNIX_EPOCH) {
                Ok(after) => after.as_nanos() as i128,
                Err(before) => -(before.duration().as_nanos() as i128),
            };
            let second = i128::from(NANOS_PER_SECOND);
            let seconds = nanos.div_euclid(second).try_into().unwrap_or(i64::MAX);
            let nanos = nanos.rem_euclid(second) as i32;
            Self { seconds, nanos }.checked()
        }
    }

    impl TryFrom<Timestamp> for SystemTime {
        type Error = RangeError;

        fn try_from(stamp: Timestamp) -> Result<Self, RangeError> {
            let Timestamp { seconds, nanos } = stamp.checked()?;
            let distance = Duration::from_secs(seconds.unsigned_abs());
            let whole = if seconds < 0 {
                Self::UNIX_EPOCH.checked_sub(distance)
            } else {
                Self::UNIX_EPOCH.checked_add(distance)
            };
            whole
                .and_then(|whole| whole.checked_add(Duration::from_nanos(nanos as u64)))
                .ok_or(RangeError("timestamp beyond this system's clock"))
        }
    }

    impl TryFrom<TimestampView<'_>> for SystemTime {
        type Error = RangeError;

        fn try_from(view: TimestampView<'_>) -> Result<Self, RangeError> {
            let (seconds, nanos) = (view.seconds(), view.nanos());
            Timestamp { seconds, nanos }.try_into()
        }
    }
}
