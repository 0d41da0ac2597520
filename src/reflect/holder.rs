//! From the slots of a message to the values that a user sees.
//!
//! A program matches on a value as soon as it gets it. So all of this is inlined into that program,
//! where the value need never be in memory. Whatever is out of line gives back a word or two.

use super::{Error, Field, List, Map, Message, MessageType, Value};
use crate::index::Slot;
use crate::schema::{self, Label, Type};
use crate::source::Source;
use crate::table::{self, Node};
use crate::wire::{Span, utf8, varint::decode_zigzag};

/// The bytes of a message with their type, and the type that paths in errors start from.
#[derive(Clone, Copy)]
pub(super) struct Holder<'s, 'a> {
    pub(super) root: MessageType<'s>,
    pub(super) node: Node<'s, 'a>,
}

impl<'s, 'a> Holder<'s, 'a> {
    /// The message that fills its buffer.
    #[inline(always)]
    pub(super) fn root(ty: MessageType<'s>, source: Source<'a>) -> Self {
        Self {
            root: ty,
            node: Node::new(ty.handle(), source),
        }
    }

    #[inline(always)]
    pub(super) fn ty(&self) -> MessageType<'s> {
        MessageType {
            table: self.node.message_type.table,
            ..self.root
        }
    }

    #[cold]
    #[inline(always)]
    pub(super) fn explain(&self, error: crate::Error) -> Error {
        Error::data(self.root, self.node.source.buffer, error)
    }

    /// All that `field` holds, given its slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn read(
        &self,
        field: &'s schema::Field<'s>,
        slot: Slot,
    ) -> Result<Value<'s, 'a>, Error> {
        if !field.label.is_list() {
            return value(self.root, &self.node, field, field.ty, slot);
        }
        let list = List {
            holder: *self,
            field,
            slot,
        };
        Ok(match field.label {
            Label::Map => Value::Map(Map(list)),
            _ => Value::List(list),
        })
    }

    /// A value of `field`, which may belong to any message in the same buffer, in its public form.
    pub(super) fn convert(
        &self,
        field: Field<'s>,
        value: table::Value<'s, 'a>,
    ) -> Result<Value<'s, 'a>, Error> {
        match value {
            table::Value::Message(node) => {
                Ok(Value::Message(Message::index(Self { node, ..*self })?))
            }
            scalar => Ok(Value::of_scalar(scalar, field.entry().ty).expect("it is no message")),
        }
    }
}

/// The value in a singular field's slot, or in one element's: [`Node::value`] in its public form.
/// `ty` is the field's type.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn value<'s, 'a>(
    root: MessageType<'s>,
    node: &Node<'s, 'a>,
    field: &schema::Field<'_>,
    ty: Type,
    slot: Slot,
) -> Result<Value<'s, 'a>, Error> {
    let (bits, span, buffer) = (slot.raw().bits(), slot.raw().span(), node.source.buffer);
    Ok(match ty {
        Type::Sint32 => Value::I32(decode_zigzag(u64::from(bits as u32)) as i32),
        Type::Sint64 => Value::I64(decode_zigzag(bits)),
        Type::Int32 | Type::Sfixed32 => Value::of_lane(Type::Int32, bits),
        Type::Int64 | Type::Sfixed64 => Value::of_lane(Type::Int64, bits),
        Type::Uint32 | Type::Fixed32 => Value::of_lane(Type::Uint32, bits),
        Type::Uint64 | Type::Fixed64 => Value::of_lane(Type::Uint64, bits),
        Type::Float => Value::of_lane(Type::Float, bits),
        Type::Double => Value::of_lane(Type::Double, bits),
        Type::Bool => Value::of_lane(Type::Bool, bits),
        Type::OpenEnum | Type::ClosedEnum => Value::of_lane(Type::OpenEnum, bits),
        Type::Bytes => Value::Bytes(span.of(buffer)),
        Type::String | Type::Text => match utf8::check(buffer, span) {
            Some(text) => Value::String(text),
            None if ty == Type::Text => Value::Bytes(span.of(buffer)),
            None => return Err(not_utf8(root, buffer, span)),
        },
        Type::Message | Type::Group => {
            let node =
                (node.nested(field, slot)).map_err(|error| Error::data(root, buffer, error))?;
            Value::Message(Message::index(Holder { root, node })?)
        }
    })
}

#[cold]
pub(super) fn not_utf8(root: MessageType<'_>, buffer: &[u8], span: Span) -> Error {
    Error::data(root, buffer, utf8::error(buffer, span))
}
