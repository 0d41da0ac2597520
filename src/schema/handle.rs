//! A message's table, with the registry that its links lead into.

use super::{EnumTable, Field, Link, Registry, Table, Type};
use crate::error::ErrorNames;

/// A message type. Fields are named by their position in [`MessageRef::fields`].
#[derive(Clone, Copy)]
pub(crate) struct MessageRef<'s> {
    pub(crate) table: &'s Table<'s>,
    pub(crate) registry: &'s Registry<'s>,
}

/// The types of a field that has no link, so that asking for one need not fail.
static NO_MESSAGE: Table<'static> = Table::new("", &[], 1);
static NO_ENUM: EnumTable<'static> = EnumTable::new("", &[]);

impl From<&'static Table<'static>> for MessageRef<'_> {
    #[inline]
    fn from(table: &'static Table<'static>) -> Self {
        let registry = Registry::empty();
        Self { table, registry }
    }
}

impl<'s> MessageRef<'s> {
    /// The message of `table`, with the extensions that `registry` has for it.
    #[inline(always)]
    pub(crate) fn new(table: &'s Table<'s>, registry: &'s Registry<'s>) -> Self {
        #[cfg(feature = "_registry")]
        let table = match registry.registered.has_extensions() {
            true => registry.registered.extend(table, registry.id),
            false => table,
        };
        Self { table, registry }
    }

    /// The full name, if one was given, or else the Rust one.
    pub(crate) fn name(self) -> &'s str {
        self.table.names.message
    }

    /// The fields in number order.
    #[inline]
    pub(crate) fn fields(self) -> &'s [Field<'s>] {
        self.table.fields
    }

    /// How many fields are required.
    #[inline]
    pub(crate) fn required(self) -> u32 {
        match self.table.required {
            0 => 0,
            _ if self.registry.is_partial => 0,
            count => count,
        }
    }

    pub(crate) fn field_name(self, position: usize) -> &'s str {
        self.fields()[position].names.field
    }

    /// The position of the field with this number.
    #[inline]
    pub(crate) fn position(self, number: u32) -> Option<usize> {
        let (fields, guess) = (self.fields(), self.table.shortcuts.get(number).position());
        if fields
            .get(guess)
            .is_some_and(|field| field.number == number)
        {
            return Some(guess);
        }
        search(fields, number)
    }

    /// The position of the field that takes values with this tag.
    #[inline]
    pub(crate) fn taker(self, tag: u32) -> Option<usize> {
        self.position(tag >> 3)
            .filter(|&position| self.fields()[position].takes(tag & 7))
    }

    /// The names for an error in the field with this number. Zero names only the message.
    #[cold]
    pub(crate) fn error_names(self, number: u32) -> Option<&'static ErrorNames<'static>> {
        let stored = self.table.stored_in?;
        let position = MessageRef::from(stored).position(number);
        Some(position.map_or(&stored.names, |at| &stored.fields[at].names))
    }

    /// The type of a message, group or map field.
    #[inline(always)]
    pub(crate) fn message_of(self, field: &Field<'_>) -> Self {
        let table = match field.link {
            Link::Message(table) => table(),
            Link::Loaded(at) if field.ty.is_message() => &self.registry.messages[at as usize],
            _ => &NO_MESSAGE,
        };
        Self::new(table, self.registry)
    }

    /// The type of an enum field.
    #[inline]
    pub(crate) fn enum_of(self, field: &Field<'_>) -> &'s EnumTable<'s> {
        match field.link {
            Link::Enum(table) => table,
            Link::Loaded(at) if field.ty.is_enum() => &self.registry.enums[at as usize],
            _ => &NO_ENUM,
        }
    }

    /// Whether the field holds the message inside an `Any`.
    pub(crate) fn is_any_payload(self, field: &Field<'_>) -> bool {
        field.number == 2 && self.table.is_any()
    }

    /// Whether `bits` is a value of the field: only a closed enum refuses any.
    #[inline]
    pub(crate) fn admits(self, field: &Field<'_>, bits: u64) -> bool {
        field.ty != Type::ClosedEnum || self.enum_of(field).name_of(bits as i32).is_some()
    }
}

#[inline(never)]
fn search(fields: &[Field<'_>], number: u32) -> Option<usize> {
    let guess = (number as usize).wrapping_sub(1);
    match fields.get(guess) {
        Some(field) if field.number == number => Some(guess),
        _ => fields
            .binary_search_by_key(&number, |field| field.number)
            .ok(),
    }
}

#[cfg(feature = "reflect")]
impl<'s> MessageRef<'s> {
    pub(crate) fn json_name(self, position: usize) -> &'s str {
        self.fields()[position].json_name
    }
}
