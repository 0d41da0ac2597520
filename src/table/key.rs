//! The keys of maps, in the order in which they are compared and written.

use super::value::Value;

/// Variants sort as declared, so negative keys may be `Signed` and the others `Unsigned`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key<'a> {
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Str(&'a str),
    /// A string that need not be UTF-8.
    Bytes(&'a [u8]),
}

impl<'a> Key<'a> {
    pub(crate) fn of(key: Value<'_, 'a>) -> Self {
        match key {
            Value::Bool(truth) => Self::Bool(truth),
            Value::I32(number) => Self::Signed(number.into()),
            Value::I64(number) => Self::Signed(number),
            Value::U32(number) => Self::Unsigned(number.into()),
            Value::U64(number) => Self::Unsigned(number),
            Value::Str(text) => Self::Str(text),
            Value::Bytes(text) => Self::Bytes(text),
            // No key has another type.
            _ => Self::default(),
        }
    }
}

impl Default for Key<'_> {
    fn default() -> Self {
        Self::Unsigned(0)
    }
}

/// As a step of the path in an error.
#[cfg(feature = "alloc")]
impl core::fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        use crate::quoted::Quoted;
        match *self {
            Self::Bool(truth) => truth.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Unsigned(number) => number.fmt(f),
            Self::Str(text) => Quoted(text).fmt(f),
            Self::Bytes(bytes) => Quoted(&alloc::string::String::from_utf8_lossy(bytes)).fmt(f),
        }
    }
}
