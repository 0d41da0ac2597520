//! The error of converting to and from text format.

pub use crate::format::ErrorKind;

/// A failed conversion: where, and what was expected there.
///
/// ```
/// # #[derive(wireview::View)]
/// # struct Team { #[wire(1)] ages: Vec<u32> }
/// use wireview::text::{self, ErrorKind};
///
/// let error = text::to_wire::<Team>("ages: 36\nages: true").unwrap_err();
/// assert_eq!((error.kind(), error.line(), error.column()), (ErrorKind::Data, Some(2), Some(7)));
/// assert_eq!(
///     error.to_string(),
///     "line 2, column 7: expected an unsigned 32-bit integer for ages, found `true`",
/// );
/// ```
pub type Error = crate::format::Error<super::Text>;

/// A `Result` whose error is this module's [`Error`] unless stated otherwise.
pub type Result<T, E = Error> = core::result::Result<T, E>;
