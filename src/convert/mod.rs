//! What JSON, text format and building at run time share: the one writer that goes by a table,
//! the checks before printing, and finding types by name.

#![cfg_attr(
    not(all(feature = "json", feature = "text")),
    allow(dead_code, unused_imports)
)]

mod any;
mod entries;
pub(crate) mod escape;
mod flatten;
mod key;
mod printable;

pub(crate) use crate::dynamic::Key;
#[cfg(feature = "json")]
pub(crate) use crate::encode::writer::prepared::Header;
pub(crate) use crate::encode::writer::{Overflow, Target, Writer};
pub(crate) use crate::quoted::Quoted;
pub(crate) use crate::schema::integer::{describe_integer, integer_bits};
pub(crate) use any::{find_type, has_well_known_fields};
pub(crate) use entries::{Entry, rank_of_bytes, sort_entries};
pub(crate) use flatten::flatten;
pub(crate) use printable::{Malformed, Printable, decode, table_of, validate};
