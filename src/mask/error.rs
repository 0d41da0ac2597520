//! The error of checking a mask against a type.

use alloc::string::String;
use core::fmt;

use crate::quoted::Quoted;

/// A path of a mask does not fit the message's type: which path, where in it, and why.
///
/// ```
/// use wireview::mask::Mask;
/// use wireview::well_known::Duration;
///
/// let error = Mask::<Duration>::new(["nanos", "seconds.high"]).unwrap_err();
/// assert_eq!((error.index(), error.path(), error.position()), (1, "seconds.high", 8));
/// assert_eq!(
///     error.to_string(),
///     "google.protobuf.Duration.seconds is no message, so a path must end there, \
///      in paths[1] \"seconds.high\" at byte 8",
/// );
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(super) problem: String,
    pub(super) index: usize,
    pub(super) path: String,
    pub(super) position: usize,
}

impl Error {
    /// The position of the path among those of the mask, from zero.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The path. It is empty if it was not UTF-8.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Where in the path the name at fault starts, in bytes.
    pub fn position(&self) -> usize {
        self.position
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (problem, path) = (&self.problem, Quoted(&self.path));
        let (index, position) = (self.index, self.position);
        write!(f, "{problem}, in paths[{index}] {path} at byte {position}")
    }
}

impl core::error::Error for Error {}
