//! The key of a map's entry in an error.

use alloc::string::String;
use core::fmt;

use crate::dynamic::Key;
use crate::quoted::Quoted;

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
