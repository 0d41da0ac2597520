//! The description of a message that code without its Rust type runs on.

use core::fmt;

use super::EnumTable;
use super::declared::Declared;
use super::shortcut::Shortcuts;
use crate::error::ErrorNames;
use crate::index::SlotId;
use crate::wire::{self, packed::Packing};

/// The protobuf type of a field. Its low three bits are its wire type, which a pass asks for often.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are protobuf's")]
#[repr(u8)]
pub enum Type {
    Int32 = nth_with(0, wire::VARINT),
    Int64 = nth_with(1, wire::VARINT),
    Uint32 = nth_with(2, wire::VARINT),
    Uint64 = nth_with(3, wire::VARINT),
    Sint32 = nth_with(4, wire::VARINT),
    Sint64 = nth_with(5, wire::VARINT),
    Bool = nth_with(6, wire::VARINT),
    OpenEnum = nth_with(7, wire::VARINT),
    ClosedEnum = nth_with(8, wire::VARINT),
    Double = nth_with(0, wire::I64),
    Fixed64 = nth_with(1, wire::I64),
    Sfixed64 = nth_with(2, wire::I64),
    Float = nth_with(0, wire::I32),
    Fixed32 = nth_with(1, wire::I32),
    Sfixed32 = nth_with(2, wire::I32),
    Message = nth_with(0, wire::LEN),
    String = nth_with(1, wire::LEN),
    /// A string that need not be UTF-8.
    Text = nth_with(2, wire::LEN),
    Bytes = nth_with(3, wire::LEN),
    Group = nth_with(0, wire::START_GROUP),
}

const fn nth_with(nth: u32, wire_type: u32) -> u8 {
    wire::tag(nth, wire_type) as u8
}

impl Type {
    #[inline(always)]
    pub(crate) const fn wire_type(self) -> u32 {
        self as u32 & 7
    }

    /// How a list of this type is unpacked, if it is a number.
    #[inline(always)]
    pub(crate) const fn packing(self) -> Packing {
        match self {
            Self::Float | Self::Fixed32 | Self::Sfixed32 => Packing::Fixed32,
            Self::Double | Self::Fixed64 | Self::Sfixed64 => Packing::Fixed64,
            Self::Int32 | Self::Uint32 | Self::OpenEnum | Self::ClosedEnum => Packing::Varint32,
            Self::Sint32 => Packing::Zigzag32,
            Self::Sint64 => Packing::Zigzag64,
            _ => Packing::Varint64,
        }
    }

    /// Whether a list of this type can be packed.
    #[inline(always)]
    pub(crate) const fn is_number(self) -> bool {
        !matches!(self.wire_type(), wire::LEN | wire::START_GROUP)
    }

    #[inline(always)]
    pub(crate) const fn is_enum(self) -> bool {
        matches!(self, Self::OpenEnum | Self::ClosedEnum)
    }

    #[inline(always)]
    pub(crate) const fn is_message(self) -> bool {
        matches!(self, Self::Message | Self::Group)
    }
}

/// How often a field occurs, and whether its absence shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    /// Absence reads as zero.
    Implicit,
    /// Absence shows. Oneof members have this label.
    Optional,
    /// Absence is an error.
    Required,
    /// A list.
    Repeated,
    /// A list of messages with a key in field 1 and a value in field 2, both `Implicit`.
    Map,
}

impl Label {
    #[inline(always)]
    pub(crate) const fn is_list(self) -> bool {
        matches!(self, Self::Repeated | Self::Map)
    }
}

/// The way from a field to the description of its message or enum.
#[derive(Clone, Copy, Debug)]
pub enum Link {
    /// The type needs none.
    None,
    /// A function, since constants cannot refer to each other in a cycle.
    Message(fn() -> &'static Table<'static>),
    /// A derived enum.
    Enum(&'static EnumTable<'static>),
    /// A position among the messages or the enums of the registry.
    #[cfg_attr(not(feature = "reflect"), allow(dead_code))]
    Loaded(u32),
}

/// What a field's Rust type says about it.
#[derive(Clone, Copy, Debug)]
pub struct FieldType {
    pub(crate) ty: Type,
    pub(crate) label: Label,
    pub(crate) link: Link,
    /// The type of one value, which for a map is not `ty`.
    pub(crate) value_type: Type,
    #[cfg_attr(not(feature = "reflect"), allow(dead_code))]
    pub(crate) default: Option<fn() -> Declared>,
}

/// One field of a message.
#[derive(Clone, Copy, Debug)]
pub struct Field<'s> {
    /// Among the fields of the message that it extends, an extension is named `[package.name]`.
    pub(crate) names: ErrorNames<'s>,
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    pub(crate) json_name: &'s str,
    pub(crate) link: Link,
    /// What a derived field reads as when it is absent, unless that is zero. A loaded schema has its
    /// defaults in its model.
    #[cfg(feature = "reflect")]
    pub(crate) default: Option<fn() -> Declared>,
    pub(crate) number: u32,
    pub(crate) slot: SlotId,
    pub(crate) ty: Type,
    pub(crate) label: Label,
    /// Whether a list of numbers is written as one run.
    pub(crate) packed: bool,
    /// Whether `Debug` hides its value.
    pub(crate) debug_redact: bool,
}

impl Field<'_> {
    #[cfg(feature = "alloc")]
    pub(crate) fn is_extension(&self) -> bool {
        self.names.field.starts_with('[')
    }

    /// Whether a value of this wire type belongs to the field, rather than being unknown.
    #[inline(always)]
    pub(crate) fn takes(&self, wire_type: u32) -> bool {
        wire_type == self.ty.wire_type() || self.is_run(wire_type)
    }

    /// Whether a value of this wire type is a packed run of the field.
    #[inline(always)]
    pub(crate) fn is_run(&self, wire_type: u32) -> bool {
        wire_type == wire::LEN && self.label == Label::Repeated && self.ty.is_number()
    }
}

/// How the fields of a message lie on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Plain,
    /// A key in field 1 and a value in field 2, which are written even if they are zero.
    MapEntry,
    /// Each field is an extension, and lies in an item of a MessageSet.
    MessageSet,
}

/// A message. A derive makes one at compile time, and `reflect` at run time.
#[derive(Clone, Copy)]
pub struct Table<'s> {
    pub(crate) names: ErrorNames<'s>,
    /// In number order.
    pub(crate) fields: &'s [Field<'s>],
    /// The names of the oneofs, by their [`SlotId`].
    #[cfg_attr(not(feature = "reflect"), allow(dead_code))]
    pub(crate) oneofs: &'s [&'s str],
    /// The names that no field may have any more. Text format skips them.
    #[cfg_attr(not(feature = "_registry"), allow(dead_code))]
    pub(crate) reserved: &'s [&'s str],
    /// The full name of the message that these fields extend, or empty.
    #[cfg_attr(not(any(feature = "json", feature = "text")), allow(dead_code))]
    pub(crate) extends: &'s str,
    /// The structs whose fields extend this message.
    pub(crate) extended_by: &'s [fn() -> &'static Table<'static>],
    /// The static that holds this table, if there is one. An `Error` has no lifetime, so it can
    /// quote only names from there.
    pub(crate) stored_in: Option<&'static Table<'static>>,
    pub(crate) shortcuts: Shortcuts,
    /// Where JSON keeps what it works out from a table that was made at run time. A table with none
    /// is a derived one, so its address stands for it for ever.
    #[cfg(feature = "json")]
    pub(crate) memo: Option<&'s super::arena::Memo>,
    /// How many slots an index takes.
    #[cfg_attr(not(feature = "_registry"), allow(dead_code))]
    pub(crate) slots: u32,
    /// How many fields are required.
    pub(crate) required: u32,
    /// A bit for the position of each. The top one stands for all from 63 on.
    #[cfg_attr(not(feature = "alloc"), allow(dead_code))]
    pub(crate) required_positions: u64,
    pub(crate) layout: Layout,
    /// Whether the names are the schema's own, as JSON needs. prost's attributes lose them.
    pub(crate) named: bool,
    /// prost reads an absent enum as its first variant, which no constant can name. So such a field
    /// is `Optional`, and this tells by its number whether that variant is zero, as proto3 demands.
    pub(crate) enum_starts_at_zero: Option<fn(u32) -> bool>,
}

impl Table<'_> {
    /// Whether it has the name of `Any`, whose field 2 holds a message of any type.
    pub(crate) fn is_any(&self) -> bool {
        self.names.message == "google.protobuf.Any"
    }

    /// Whether an `Optional` field has no presence after all, so that zero is the same as absence.
    #[inline]
    pub(crate) fn is_implicit_enum(&self, number: u32) -> bool {
        self.enum_starts_at_zero.is_some_and(|test| test(number))
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names.message)
    }
}
