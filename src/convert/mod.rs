//! What JSON, text format and building at run time share: the one writer that goes by a table,
//! the checks before printing, and finding types and fields by name.

#![cfg_attr(not(feature = "json"), allow(dead_code, unused_imports))]

mod any;
mod flatten;
mod integer;
mod key;
mod names;
mod printable;
mod quoted;
mod writer;

pub(crate) use any::{find_type, well_known};
pub(crate) use integer::{describe_integer, integer_bits};
pub(crate) use key::Key;
pub(crate) use names::Names;
pub(crate) use printable::{Malformed, Printable, decode, table_of, validate};
pub(crate) use quoted::Quoted;
pub(crate) use writer::{Overflow, Target, Writer};
