//! How single values are spelled in text. JSON, text format, queries and the `.proto` compiler share it.

#[cfg(any(feature = "text", feature = "reflect"))]
pub(crate) mod escape;
#[cfg(any(feature = "json", feature = "reflect"))]
pub(crate) mod field_mask;
#[cfg(feature = "text")]
pub(crate) mod float;
#[cfg(any(feature = "json", feature = "reflect"))]
pub(crate) mod hex;
#[cfg(feature = "text")]
pub(crate) mod number;
