//! The choices of a table. The comments on them are their help text.

use clap::{Args, ValueEnum};

#[derive(Args)]
#[group(requires = "schema")]
pub struct Columns {
    /// The unit of timestamps and durations; ms and us hold all years, and drop finer digits [default: ns]
    #[arg(long, value_name = "UNIT")]
    pub time_unit: Option<TimeUnit>,
    /// How often a message inside one of its own type is a struct, before it is bytes [default: 0]
    #[arg(long, value_name = "LEVELS")]
    pub unroll: Option<usize>,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum TimeUnit {
    S,
    Ms,
    Us,
    Ns,
}

impl From<TimeUnit> for arrow_schema::TimeUnit {
    fn from(unit: TimeUnit) -> Self {
        match unit {
            TimeUnit::S => Self::Second,
            TimeUnit::Ms => Self::Millisecond,
            TimeUnit::Us => Self::Microsecond,
            TimeUnit::Ns => Self::Nanosecond,
        }
    }
}
