//! The tokens of JSON, from text or from a deserializer.

use core::fmt;

use crate::json::error::{Error, Result};
use crate::quoted::Quoted;

/// A scalar, or the start of an array or an object.
#[derive(Clone, Copy)]
pub(super) enum Token<'t> {
    Null,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Double(f64),
    Str(&'t str),
    /// Only formats other than JSON have these.
    Bytes(&'t [u8]),
    Array,
    Object,
}

impl Token<'_> {
    pub(super) fn expect(self, wanted: Token<'_>) -> Result<()> {
        match core::mem::discriminant(&self) == core::mem::discriminant(&wanted) {
            true => Ok(()),
            false => Err(self.instead_of(wanted)),
        }
    }

    /// The error for finding this where another value was expected.
    #[cold]
    pub(super) fn instead_of(self, expected: impl fmt::Display) -> Error {
        Error::data(format_args!("expected {expected}, found {self}"))
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(truth) => truth.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Unsigned(number) => number.fmt(f),
            Self::Double(number) => write!(f, "{number:?}"),
            Self::Str(text) => Quoted(text).fmt(f),
            Self::Bytes(_) => f.write_str("bytes"),
            Self::Array => f.write_str("an array"),
            Self::Object => f.write_str("an object"),
        }
    }
}
