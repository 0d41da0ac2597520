//! What is known about messages: their tables, and how Rust types stand for protobuf's.

pub(crate) mod build;
pub(crate) mod disjoint;
mod enums;
mod handle;
#[cfg(feature = "reflect")]
pub(crate) mod loaded;
mod number;
mod table;

pub use enums::{Enum, Open};
pub(crate) use handle::MessageRef;
pub(crate) use number::for_each_number;
pub use number::{Framing, HoldsOneof, Number, Pair};
pub use table::{EnumTable, Field, FieldType, Label, Link, Table, Type};
