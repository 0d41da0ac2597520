//! Between the seconds and nanoseconds of a `Timestamp` or a `Duration`, and one count of a unit.

use arrow_schema::TimeUnit;
use wireview::reflect::MessageType;

use crate::{Error, ErrorKind};

const NANOS: i64 = 1_000_000_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Time {
    Timestamp,
    Duration,
}

impl Time {
    pub(crate) fn of(ty: MessageType<'_>) -> Option<Self> {
        match ty.well_known_name()? {
            "Timestamp" => Some(Self::Timestamp),
            "Duration" => Some(Self::Duration),
            _ => None,
        }
    }

    /// Unless it must be `exact`, a timestamp is rounded down, and a duration towards zero.
    #[inline]
    pub(crate) fn count(
        self,
        seconds: i64,
        nanos: i32,
        unit: TimeUnit,
        exact: bool,
    ) -> Result<i64, Error> {
        let (nanos, per_second) = (i64::from(nanos), per_second(unit));
        if !self.is_valid(seconds, nanos) {
            return Err(self.invalid(seconds, nanos));
        }
        let fraction = match unit {
            TimeUnit::Nanosecond => nanos,
            _ if exact && nanos % (NANOS / per_second) != 0 => {
                let problem = format!("the unit {unit} cannot hold {nanos} nanoseconds");
                return Err(Error::new(ErrorKind::TimeUnit, problem));
            }
            _ => nanos / (NANOS / per_second),
        };
        i64::try_from(i128::from(seconds) * i128::from(per_second) + i128::from(fraction)).map_err(
            |_| {
                let (name, span) = match self {
                    Self::Timestamp => ("Timestamp", "the years 1678 to 2261"),
                    Self::Duration => ("Duration", "292 years"),
                };
                let problem =
                    format!("nanoseconds hold {span}, and not the {name} of {seconds} seconds");
                Error::new(ErrorKind::TimeUnit, problem)
            },
        )
    }

    /// The seconds and the nanoseconds.
    pub(crate) fn parts(self, count: i64, unit: TimeUnit) -> Result<(i64, i64), Error> {
        let per_second = per_second(unit);
        let (seconds, fraction) = match self {
            Self::Timestamp => (count.div_euclid(per_second), count.rem_euclid(per_second)),
            Self::Duration => (count / per_second, count % per_second),
        };
        let nanos = fraction * (NANOS / per_second);
        match self.is_valid(seconds, nanos) {
            true => Ok((seconds, nanos)),
            false => Err(self.invalid(seconds, nanos)),
        }
    }

    /// The ranges are those that `timestamp.proto` and `duration.proto` state.
    #[inline]
    fn is_valid(self, seconds: i64, nanos: i64) -> bool {
        match self {
            Self::Timestamp => {
                (-62_135_596_800..=253_402_300_799).contains(&seconds)
                    && (0..NANOS).contains(&nanos)
            }
            Self::Duration => {
                seconds.unsigned_abs() <= 315_576_000_000
                    && nanos.abs() < NANOS
                    && seconds.signum() * nanos.signum() >= 0
            }
        }
    }

    #[cold]
    fn invalid(self, seconds: i64, nanos: i64) -> Error {
        let name = if self == Self::Timestamp {
            "Timestamp"
        } else {
            "Duration"
        };
        let problem = format!("{seconds} seconds and {nanos} nanoseconds are no valid {name}");
        Error::new(ErrorKind::Value, problem)
    }
}

#[inline]
fn per_second(unit: TimeUnit) -> i64 {
    match unit {
        TimeUnit::Second => 1,
        TimeUnit::Millisecond => 1_000,
        TimeUnit::Microsecond => 1_000_000,
        TimeUnit::Nanosecond => NANOS,
    }
}
