//! What a loaded schema says about one field.

use core::fmt;

use super::load::Origin;
use super::{EnumType, MessageType, Value};
use crate::descriptor::{self, DefaultValue};
use crate::index::SlotId;
use crate::schema::declared::Declared;
use crate::schema::{self, Type};
use crate::{raw, table, wire};

/// A field of a [`MessageType`]. All its methods take constant time.
///
/// ```
#[doc = include_str!("example.md")]
/// let tags = user_type.field("tags").unwrap();
/// assert_eq!((tags.number(), tags.label(), tags.kind()), (2, Label::Repeated, Kind::String));
/// assert!(tags.accepts(wireview::raw::Value::Len(b"new")));
/// assert!(!tags.accepts(wireview::raw::Value::Varint(1)));
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Field<'s> {
    pub(super) owner: MessageType<'s>,
    pub(super) position: usize,
}

/// How many values a field holds, and whether its absence shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Label {
    /// One value, which is zero if the field is absent.
    Implicit,
    /// One value or none. The members of a oneof are optional.
    Optional,
    /// One value, whose absence is an error.
    Required,
    /// A list.
    Repeated,
    /// A map. Its [`Kind`] is the entry: a message with the key in field 1 and the value in field 2.
    Map,
}

/// The type of a field. It displays as in a `.proto` file: `sint32`, `shop.Order`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind<'s> {
    /// `double`
    Double,
    /// `float`
    Float,
    /// `int32`
    Int32,
    /// `int64`
    Int64,
    /// `uint32`
    Uint32,
    /// `uint64`
    Uint64,
    /// `sint32`
    Sint32,
    /// `sint64`
    Sint64,
    /// `fixed32`
    Fixed32,
    /// `fixed64`
    Fixed64,
    /// `sfixed32`
    Sfixed32,
    /// `sfixed64`
    Sfixed64,
    /// `bool`
    Bool,
    /// `string`
    String,
    /// `bytes`
    Bytes,
    /// An enum.
    Enum(EnumType<'s>),
    /// A message that is written with a length.
    Message(MessageType<'s>),
    /// A message that is written between group tags.
    Group(MessageType<'s>),
}

impl<'s> Field<'s> {
    /// The name in the schema. That of an extension is `[package.name]`.
    #[inline]
    pub fn name(self) -> &'s str {
        self.owner.handle().field_name(self.position)
    }

    /// The name in JSON.
    pub fn json_name(self) -> &'s str {
        self.owner.handle().json_name(self.position)
    }

    /// The message that has it, or that it extends.
    pub fn owner(self) -> MessageType<'s> {
        self.owner
    }

    /// The field number.
    #[inline]
    pub fn number(self) -> u32 {
        self.entry().number
    }

    /// Its place among the [`fields`](MessageType::fields) of its owner, from zero. It suits an array of what
    /// a program has worked out for each field.
    #[inline]
    pub fn position(self) -> usize {
        self.position
    }

    /// How many values it holds.
    #[inline]
    pub fn label(self) -> Label {
        match self.entry().label {
            schema::Label::Implicit => Label::Implicit,
            schema::Label::Optional => Label::Optional,
            schema::Label::Required => Label::Required,
            schema::Label::Repeated => Label::Repeated,
            schema::Label::Map => Label::Map,
        }
    }

    /// The type of its values.
    pub fn kind(self) -> Kind<'s> {
        match self.entry().ty {
            Type::Double => Kind::Double,
            Type::Float => Kind::Float,
            Type::Int32 => Kind::Int32,
            Type::Int64 => Kind::Int64,
            Type::Uint32 => Kind::Uint32,
            Type::Uint64 => Kind::Uint64,
            Type::Sint32 => Kind::Sint32,
            Type::Sint64 => Kind::Sint64,
            Type::Fixed32 => Kind::Fixed32,
            Type::Fixed64 => Kind::Fixed64,
            Type::Sfixed32 => Kind::Sfixed32,
            Type::Sfixed64 => Kind::Sfixed64,
            Type::Bool => Kind::Bool,
            Type::String | Type::Text => Kind::String,
            Type::Bytes => Kind::Bytes,
            Type::OpenEnum | Type::ClosedEnum => Kind::Enum(EnumType {
                schema: self.owner.schema,
                table: self.owner.handle().enum_of(self.entry()),
            }),
            Type::Message => Kind::Message(self.message_type()),
            Type::Group => Kind::Group(self.message_type()),
        }
    }

    /// The name of the oneof that it is a member of.
    pub fn oneof(self) -> Option<&'s str> {
        match self.entry().slot {
            SlotId::Oneof(nth) => self.owner.table.oneofs.get(nth as usize).copied(),
            SlotId::Field { .. } => None,
        }
    }

    /// The default that the schema declares for it. [`Message::get`](super::Message::get) does not
    /// put it in the place of an absent value.
    pub fn default_value(self) -> Option<Value<'s, 's>> {
        let ty = self.entry().ty;
        match self.entry().default.map(|declared| declared()) {
            Some(Declared::Lane(lane)) => {
                return Value::of_scalar(table::Value::from_lane(ty, lane), ty);
            }
            Some(Declared::Bytes(bytes)) => return Some(Value::from_bytes(bytes, ty)),
            None => {}
        }
        // Loading has checked that the default fits the type.
        Some(match (self.model()?.default.as_ref()?, ty) {
            (&DefaultValue::Integer(n), Type::Uint32 | Type::Fixed32) => Value::U32(n as u32),
            (&DefaultValue::Integer(n), Type::Uint64 | Type::Fixed64) => Value::U64(n as u64),
            (&DefaultValue::Integer(n), Type::Int32 | Type::Sint32 | Type::Sfixed32) => {
                Value::I32(n as i32)
            }
            (&DefaultValue::Integer(n), _) => Value::I64(n as i64),
            (&DefaultValue::Float(number), _) => Value::F32(number),
            (&DefaultValue::Double(number), _) => Value::F64(number),
            (&DefaultValue::Bool(truth), _) => Value::Bool(truth),
            (&DefaultValue::Enum(number), _) => Value::Enum(number),
            (DefaultValue::Bytes(bytes), ty) => Value::from_bytes(bytes, ty),
        })
    }

    /// Whether `value` has a wire type that the field takes. With any other, an occurrence of its
    /// number is an unknown field.
    pub fn accepts(self, value: raw::Value<'_>) -> bool {
        self.entry().takes(match value {
            raw::Value::Varint(_) => wire::VARINT,
            raw::Value::I64(_) => wire::I64,
            raw::Value::Len(_) => wire::LEN,
            raw::Value::Group(_) => wire::START_GROUP,
            raw::Value::I32(_) => wire::I32,
        })
    }

    #[inline]
    pub(super) fn entry(self) -> &'s schema::Field<'s> {
        &self.owner.table().fields[self.position]
    }

    /// The type of a message, group or map field.
    #[inline]
    pub(super) fn message_type(self) -> MessageType<'s> {
        MessageType {
            table: self.owner.handle().message_of(self.entry()).table,
            ..self.owner
        }
    }

    /// The key, at position 0, or the value of the entries of a map field.
    pub(super) fn entry_field(self, position: usize) -> Self {
        let owner = self.message_type();
        Self { owner, position }
    }

    /// Its declaration, unless it belongs to a derived type.
    pub(super) fn model(self) -> Option<&'s descriptor::Field> {
        let model = &self.owner.schema.model;
        Some(match self.owner.details()?.origins[self.position] {
            Origin::Own(nth) => &model.messages[self.owner.id()?].fields[nth],
            Origin::Extension(id) => &model.extensions[id].field,
        })
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.owner.name(), self.name())
    }
}

impl fmt::Display for Kind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Double => "double",
            Self::Float => "float",
            Self::Int32 => "int32",
            Self::Int64 => "int64",
            Self::Uint32 => "uint32",
            Self::Uint64 => "uint64",
            Self::Sint32 => "sint32",
            Self::Sint64 => "sint64",
            Self::Fixed32 => "fixed32",
            Self::Fixed64 => "fixed64",
            Self::Sfixed32 => "sfixed32",
            Self::Sfixed64 => "sfixed64",
            Self::Bool => "bool",
            Self::String => "string",
            Self::Bytes => "bytes",
            Self::Enum(enum_type) => enum_type.name(),
            Self::Message(message) | Self::Group(message) => message.name(),
        })
    }
}
