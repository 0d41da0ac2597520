//! What is known about messages: their tables, and how Rust types stand for protobuf's.

#[cfg(feature = "_registry")]
pub(crate) mod arena;
pub(crate) mod build;
pub(crate) mod declared;
pub(crate) mod disjoint;
mod enum_table;
mod enums;
mod handle;
#[cfg(feature = "alloc")]
pub(crate) mod integer;
mod number;
#[cfg(feature = "_registry")]
pub(crate) mod registered;
mod registry;
mod shortcut;
mod table;

pub use enum_table::EnumTable;
pub use enums::{Enum, EnumError, Open, enum_by_name, enum_by_number};
pub(crate) use handle::MessageRef;
pub(crate) use number::for_each_number;
pub use number::{HoldsOneof, MapEncoding, MessageEncoding, Number};
pub(crate) use registry::Registry;
pub(crate) use shortcut::Way;
pub(crate) use table::Layout;
pub use table::{Field, FieldType, Label, Link, Table, Type};
