//! The keys of maps, in the order that both directions write them.

use alloc::string::String;
use core::fmt;

use crate::quoted::Quoted;

/// Variants sort as declared, so negative keys may be `Signed` and the others `Unsigned`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key<'t> {
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Str(&'t str),
    /// A string that need not be UTF-8.
    Bytes(&'t [u8]),
}

/// As a step of a path.
impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bool(truth) => truth.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Unsigned(number) => number.fmt(f),
            Self::Str(text) => Quoted(text).fmt(f),
            Self::Bytes(bytes) => Quoted(&String::from_utf8_lossy(bytes)).fmt(f),
        }
    }
}
