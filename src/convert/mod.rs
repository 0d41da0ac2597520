//! What JSON, text format and reflection share: finding types by name, checking a message before it
//! is printed, the order of a map's entries, and the escapes of strings.

mod entries;
#[cfg(any(feature = "text", feature = "reflect"))]
pub(crate) mod escape;
#[cfg(any(feature = "json", feature = "reflect"))]
pub(crate) mod field_mask;
#[cfg(any(feature = "json", feature = "text"))]
mod flatten;
#[cfg(any(feature = "json", feature = "reflect"))]
pub(crate) mod hex;
#[cfg(any(feature = "json", feature = "text"))]
mod malformed;
#[cfg(any(feature = "json", feature = "text"))]
mod printable;
#[cfg(any(feature = "json", feature = "text"))]
mod requirements;
mod types;

#[cfg(feature = "json")]
pub(crate) use entries::rank_of_bytes;
pub(crate) use entries::{Entry, sort_entries};
#[cfg(feature = "text")]
pub(crate) use flatten::flatten;
#[cfg(feature = "json")]
pub(crate) use malformed::validate;
#[cfg(feature = "reflect")]
pub(crate) use types::well_known;
pub(crate) use types::{has_well_known_fields, table_of};
#[cfg(any(feature = "json", feature = "text"))]
pub(crate) use {
    malformed::{Malformed, decode},
    printable::Printable,
    requirements::{Unnamed, assert_extends, require_names},
    types::find_type,
};
