//! The values of fields.

use core::{fmt, str};

use super::{Error, Field, Message, MessageType};
use crate::dynamic::{self, Node};
use crate::index::Slot;
use crate::schema::{Label, MessageRef, Registry, Table, Type};
use crate::source::Source;

/// What a field of a [`Message`] holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value<'s, 'a> {
    /// An `int32`, `sint32` or `sfixed32`.
    I32(i32),
    /// An `int64`, `sint64` or `sfixed64`.
    I64(i64),
    /// A `uint32` or `fixed32`.
    U32(u32),
    /// A `uint64` or `fixed64`.
    U64(u64),
    /// A `float`.
    F32(f32),
    /// A `double`.
    F64(f64),
    /// A `bool`.
    Bool(bool),
    /// The number of an enum value. [`EnumType`](super::EnumType) has its name.
    Enum(i32),
    /// A `string`.
    String(&'a str),
    /// A `bytes` value; or a `string` that is not UTF-8, where the schema allows that, as proto2 does.
    Bytes(&'a [u8]),
    /// A message or a group.
    Message(Message<'s, 'a>),
    /// All the values of a repeated field.
    List(List<'s, 'a>),
    /// All the entries of a map.
    Map(Map<'s, 'a>),
}

impl<'s, 'a> Value<'s, 'a> {
    /// The same value as the tables know it, unless it is a message, a list or a map.
    pub(super) fn scalar(&self) -> Option<dynamic::Value<'s, 'a>> {
        Some(match *self {
            Self::I32(number) => dynamic::Value::I32(number),
            Self::I64(number) => dynamic::Value::I64(number),
            Self::U32(number) => dynamic::Value::U32(number),
            Self::U64(number) => dynamic::Value::U64(number),
            Self::F32(number) => dynamic::Value::F32(number),
            Self::F64(number) => dynamic::Value::F64(number),
            Self::Bool(truth) => dynamic::Value::Bool(truth),
            Self::Enum(number) => dynamic::Value::Enum(number),
            Self::String(text) => dynamic::Value::Str(text),
            Self::Bytes(bytes) => dynamic::Value::Bytes(bytes),
            Self::Message(_) | Self::List(_) | Self::Map(_) => return None,
        })
    }

    /// The value of a `bytes` field, or of a string that has not been checked.
    pub(super) fn from_bytes(bytes: &'a [u8], ty: Type) -> Self {
        let text = (ty != Type::Bytes)
            .then(|| str::from_utf8(bytes).ok())
            .flatten();
        text.map_or(Self::Bytes(bytes), Self::String)
    }
}

/// The bytes of a message with their type, and the type that paths in errors start from.
#[derive(Clone, Copy)]
pub(super) struct Holder<'s, 'a> {
    pub(super) root: &'s Table<'s>,
    pub(super) ty: MessageType<'s>,
    /// That of the schema, or its twin for partial messages.
    pub(super) registry: &'s Registry<'s>,
    pub(super) source: Source<'a>,
}

impl<'s, 'a> Holder<'s, 'a> {
    /// The message that fills its buffer.
    #[inline]
    pub(super) fn root(ty: MessageType<'s>, source: Source<'a>) -> Self {
        Self {
            root: ty.table,
            ty,
            registry: ty.schema.registry(),
            source,
        }
    }

    /// Another message in the same buffer.
    #[inline]
    pub(super) fn below(self, ty: MessageType<'s>, source: Source<'a>) -> Self {
        Self { ty, source, ..self }
    }

    #[inline]
    pub(super) fn node(self) -> Node<'s, 'a> {
        let (table, registry) = (self.ty.table, self.registry);
        Node::new(MessageRef { table, registry }, self.source)
    }

    pub(super) fn explain(self, error: crate::Error) -> Error {
        let table = self.root;
        Error::data(MessageType { table, ..self.ty }, self.source.buffer, error)
    }

    /// All that `field` holds, given its slot.
    pub(super) fn read(self, field: Field<'s>, slot: Slot) -> Result<Value<'s, 'a>, Error> {
        let list = List {
            holder: self,
            field,
            slot,
        };
        match field.entry().label {
            Label::Repeated => Ok(Value::List(list)),
            Label::Map => Ok(Value::Map(Map(list))),
            _ => self.convert(field, self.node().value(field.entry(), slot)),
        }
    }

    /// One value of `field` in its public form.
    pub(super) fn convert(
        self,
        field: Field<'s>,
        value: crate::Result<dynamic::Value<'s, 'a>>,
    ) -> Result<Value<'s, 'a>, Error> {
        Ok(match value.map_err(|error| self.explain(error))? {
            dynamic::Value::I32(number) => Value::I32(number),
            dynamic::Value::I64(number) => Value::I64(number),
            dynamic::Value::U32(number) => Value::U32(number),
            dynamic::Value::U64(number) => Value::U64(number),
            dynamic::Value::F32(number) => Value::F32(number),
            dynamic::Value::F64(number) => Value::F64(number),
            dynamic::Value::Bool(truth) => Value::Bool(truth),
            dynamic::Value::Enum(number) => Value::Enum(number),
            dynamic::Value::Str(text) => Value::String(text),
            dynamic::Value::Bytes(bytes) => Value::from_bytes(bytes, field.entry().ty),
            dynamic::Value::Message(Node { source, .. }) => Value::Message(Message::index(Self {
                ty: field.message_type(),
                source,
                ..self
            })?),
        })
    }
}

/// The values of a repeated field, not yet read.
///
/// ```
#[doc = include_str!("example.md")]
/// let user = user_type.parse(b"\x12\x03new\x12\x03vip")?;
/// let Some(Value::List(tags)) = user.get("tags")? else { unreachable!() };
/// assert!(matches!(tags.iter().last().unwrap()?, Value::String("vip")));
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct List<'s, 'a> {
    holder: Holder<'s, 'a>,
    field: Field<'s>,
    slot: Slot,
}

impl<'s, 'a> List<'s, 'a> {
    /// The values in wire order. Each costs, and may fail, as in [`Message::get`]; a packed run is
    /// checked before its first value.
    pub fn iter(&self) -> impl Iterator<Item = Result<Value<'s, 'a>, Error>> + Clone + use<'s, 'a> {
        let Self {
            holder,
            field,
            slot,
        } = *self;
        let elements = holder.node().elements(field.entry(), slot);
        elements.map(move |element| holder.convert(field, element))
    }
}

impl fmt::Debug for List<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// The entries of a map field, not yet read.
///
/// ```
#[doc = include_str!("example.md")]
/// let user = user_type.parse(b"\x22\x06\x0a\x02go\x10\x09")?;
/// let Some(Value::Map(scores)) = user.get("scores")? else { unreachable!() };
/// assert!(matches!(scores.iter().next().unwrap()?, (Value::String("go"), Value::I32(9))));
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Map<'s, 'a>(List<'s, 'a>);

impl<'s, 'a> Map<'s, 'a> {
    /// The keys and values in wire order. Of entries with the same key, the last is the one that
    /// counts. Each step costs one pass over an entry, and fails if that is malformed.
    pub fn iter(
        &self,
    ) -> impl Iterator<Item = Result<(Value<'s, 'a>, Value<'s, 'a>), Error>> + Clone + use<'s, 'a>
    {
        let List {
            holder,
            field,
            slot,
        } = self.0;
        let convert = move |position, value| {
            holder.convert(
                Field {
                    owner: field.message_type(),
                    position,
                },
                Ok(value),
            )
        };
        holder
            .node()
            .elements(field.entry(), slot)
            .filter_map(move |element| {
                let pair = element.and_then(|element| match element {
                    dynamic::Value::Message(entry) => entry.entry(),
                    _ => Ok(None),
                });
                let pair = pair.map_err(|error| holder.explain(error)).transpose()?;
                Some(pair.and_then(|(key, value)| Ok((convert(0, key)?, convert(1, value)?))))
            })
    }
}

impl fmt::Debug for Map<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
