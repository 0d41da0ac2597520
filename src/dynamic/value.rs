//! Turning slots into values by a table.

use super::node::Node;
use crate::Result;
use crate::index::{self, Slot};
use crate::schema::{Field, Type};
use crate::wire::utf8;

/// One value of any protobuf type.
#[derive(Clone, Copy)]
pub(crate) enum Value<'s, 'a> {
    I32(i32),
    I64(i64),
    U32(u32),
    U64(u64),
    F32(f32),
    F64(f64),
    Bool(bool),
    Enum(i32),
    Str(&'a str),
    /// Bytes, or a string that need not be UTF-8.
    Bytes(&'a [u8]),
    Message(Node<'s, 'a>),
}

impl Value<'_, '_> {
    /// Whether a field without presence is left out when it holds this.
    #[inline]
    pub(crate) fn is_zero(self) -> bool {
        match self {
            Self::I32(number) | Self::Enum(number) => number == 0,
            Self::I64(number) => number == 0,
            Self::U32(number) => number == 0,
            Self::U64(number) => number == 0,
            Self::F32(number) => number.to_bits() == 0,
            Self::F64(number) => number.to_bits() == 0,
            Self::Bool(truth) => !truth,
            Self::Str(text) => text.is_empty(),
            Self::Bytes(bytes) => bytes.is_empty(),
            Self::Message(_) => false,
        }
    }

    /// The number of this type in a lane of its packing.
    #[inline(always)]
    pub(crate) fn from_lane(ty: Type, lane: u64) -> Self {
        match ty {
            Type::Int32 | Type::Sint32 | Type::Sfixed32 => Self::I32(lane as i32),
            Type::Int64 | Type::Sint64 | Type::Sfixed64 => Self::I64(lane as i64),
            Type::Uint32 | Type::Fixed32 => Self::U32(lane as u32),
            Type::Float => Self::F32(f32::from_bits(lane as u32)),
            Type::Double => Self::F64(f64::from_bits(lane)),
            Type::Bool => Self::Bool(lane != 0),
            Type::OpenEnum | Type::ClosedEnum => Self::Enum(lane as i32),
            _ => Self::U64(lane),
        }
    }

    /// The number of an integer or an enum, or a bool as 0 or 1.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn integer(self) -> Option<i128> {
        Some(match self {
            Self::I32(number) | Self::Enum(number) => number.into(),
            Self::I64(number) => number.into(),
            Self::U32(number) => number.into(),
            Self::U64(number) => number.into(),
            Self::Bool(truth) => truth.into(),
            _ => return None,
        })
    }
}

impl<'s, 'a> Node<'s, 'a> {
    /// The value in a singular field's slot, or in one element's. An empty slot gives the zero value.
    #[inline]
    pub(crate) fn value(self, field: &Field, slot: Slot) -> Result<Value<'s, 'a>> {
        let (buffer, span) = (self.source.buffer, slot.raw().span());
        Ok(match field.ty {
            Type::String => match utf8::check(buffer, span) {
                Some(text) => Value::Str(text),
                None => return Err(self.name_field(utf8::error(buffer, span), field.number)),
            },
            Type::Text | Type::Bytes => Value::Bytes(span.of(buffer)),
            Type::Message | Type::Group => Value::Message(self.nested(field, slot)?),
            Type::Sint32 | Type::Sint64 => {
                Value::from_lane(field.ty, field.ty.packing().lane(slot.raw().bits()))
            }
            ty => Value::from_lane(ty, slot.raw().bits()),
        })
    }

    /// The key and the value of this map entry, or `None` if its value is an undeclared number of
    /// a closed enum, which makes the whole entry an unknown field.
    #[inline]
    pub(crate) fn entry(self) -> Result<Option<(Value<'s, 'a>, Value<'s, 'a>)>> {
        let [key, value] = self.message_type.fields() else {
            return Ok(None);
        };
        let (slots, is_known) = self.entry_slots()?;
        let pair = (self.value(key, slots[0])?, self.value(value, slots[1])?);
        Ok(is_known.then_some(pair))
    }

    /// As [`Node::entry`], but leaves the value unread.
    #[cfg(feature = "reflect")]
    #[inline]
    pub(crate) fn key(self) -> Result<Option<Value<'s, 'a>>> {
        let [key, _] = self.message_type.fields() else {
            return Ok(None);
        };
        let (slots, is_known) = self.entry_slots()?;
        Ok(is_known.then_some(self.value(key, slots[0])?))
    }

    /// The slots of the two fields of this map entry, and whether it is a known field.
    #[inline]
    pub(crate) fn entry_slots(&self) -> Result<([Slot; 2], bool)> {
        let [key, value] = self.message_type.fields() else {
            return Ok(([Slot::EMPTY; 2], false));
        };
        let mut index = [Slot::EMPTY; index::slot_count(2, 0)];
        self.fill(&mut index)?;
        let is_known = value.ty != Type::ClosedEnum
            || Self::slot(&index, value)
                .is_none_or(|slot| self.message_type.admits(value, slot.raw().bits()));
        Ok(([key.slot.get(&index), value.slot.get(&index)], is_known))
    }
}
