//! The tables of a schema that was loaded at run time. `reflect` fills them in.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Field;

/// Every type of a loaded schema. Each `Link::Loaded` is a position in one of the two lists.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    pub(crate) messages: Vec<LoadedMessage>,
    pub(crate) enums: Vec<LoadedEnum>,
}

/// The counterpart of [`Table`](super::Table).
#[derive(Debug, Default)]
pub(crate) struct LoadedMessage {
    pub(crate) name: Box<str>,
    /// In number order.
    pub(crate) fields: Vec<Field>,
    /// One for each of `fields`.
    pub(crate) names: Vec<FieldNames>,
    pub(crate) slots: u32,
    pub(crate) required: u32,
}

#[derive(Debug, Default)]
pub(crate) struct FieldNames {
    pub(crate) name: Box<str>,
    pub(crate) json_name: Box<str>,
}

/// The counterpart of [`EnumTable`](super::EnumTable).
#[derive(Debug, Default)]
pub(crate) struct LoadedEnum {
    pub(crate) name: Box<str>,
    /// The first name declared for each number.
    pub(crate) names: BTreeMap<i32, Box<str>>,
    pub(crate) numbers: BTreeMap<Box<str>, i32>,
}
