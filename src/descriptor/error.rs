//! What is wrong with a descriptor set.

use alloc::{format, string::String};
use core::fmt;

/// A descriptor set that is malformed or contradicts itself.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// A problem with the declaration or file called `subject`.
    pub(super) fn new(subject: &str, problem: impl fmt::Display) -> Self {
        Self(format!("`{}` {problem}", subject.escape_debug()))
    }

    /// Names the file that the problem is in.
    pub(super) fn in_file(self, file: &str) -> Self {
        Self(format!("{}: {}", file.escape_debug(), self.0))
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self(format!("not an encoded FileDescriptorSet: {error}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Error {}
