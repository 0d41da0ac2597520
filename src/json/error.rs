//! The error of converting to and from JSON.

pub use crate::format::ErrorKind;

/// A failed conversion: where, and what was expected there.
///
/// ```
/// # #[derive(wireview::View)]
/// # struct Team { #[wire(1)] ages: Vec<u32> }
/// use wireview::json::{self, ErrorKind};
///
/// let error = json::to_wire::<Team>(r#"{"ages": [36, true]}"#).unwrap_err();
/// assert_eq!((error.kind(), error.path()), (ErrorKind::Data, "ages[1]"));
/// assert_eq!(error.to_string(), "ages[1]: expected an unsigned 32-bit integer, found true");
/// ```
pub type Error = crate::format::Error<super::Json>;

/// A `Result` whose error is this module's [`Error`] unless stated otherwise.
pub type Result<T, E = Error> = core::result::Result<T, E>;
