//! Turning slots into values by a table.

use super::node::Node;
use crate::Result;
use crate::index::Slot;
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
}

/// All that counts of a value when it is compared with another of its type.
#[derive(Clone, Copy)]
pub(crate) enum Essence<'s, 'a> {
    /// A number. Every NaN has the same bits here, and only the default value has none set.
    Bits(u64),
    Bytes(&'a [u8]),
    Message(Node<'s, 'a>),
}

impl<'s, 'a> Value<'s, 'a> {
    #[inline]
    pub(crate) fn essence(self) -> Essence<'s, 'a> {
        Essence::Bits(match self {
            Self::I32(number) | Self::Enum(number) => number as u64,
            Self::I64(number) => number as u64,
            Self::U32(number) => number.into(),
            Self::U64(number) => number,
            Self::F32(number) if !number.is_nan() => number.to_bits().into(),
            Self::F64(number) if !number.is_nan() => number.to_bits(),
            Self::F32(_) | Self::F64(_) => u64::MAX,
            Self::Bool(truth) => truth.into(),
            Self::Str(text) => return Essence::Bytes(text.as_bytes()),
            Self::Bytes(bytes) => return Essence::Bytes(bytes),
            Self::Message(node) => return Essence::Message(node),
        })
    }
}
