//! The values of fields.

use alloc::{string::String, vec::Vec};
use core::str;

use super::{List, Map, Message};
use crate::schema::Type;
use crate::table;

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
    pub(super) fn scalar(&self) -> Option<table::Value<'s, 'a>> {
        Some(match *self {
            Self::I32(number) => table::Value::I32(number),
            Self::I64(number) => table::Value::I64(number),
            Self::U32(number) => table::Value::U32(number),
            Self::U64(number) => table::Value::U64(number),
            Self::F32(number) => table::Value::F32(number),
            Self::F64(number) => table::Value::F64(number),
            Self::Bool(truth) => table::Value::Bool(truth),
            Self::Enum(number) => table::Value::Enum(number),
            Self::String(text) => table::Value::Str(text),
            Self::Bytes(bytes) => table::Value::Bytes(bytes),
            Self::Message(_) | Self::List(_) | Self::Map(_) => return None,
        })
    }

    /// The way back from [`Value::scalar`], for a field of the type `ty`.
    #[inline(always)]
    pub(super) fn of_scalar(value: table::Value<'s, 'a>, ty: Type) -> Option<Self> {
        Some(match value {
            table::Value::I32(number) => Self::I32(number),
            table::Value::I64(number) => Self::I64(number),
            table::Value::U32(number) => Self::U32(number),
            table::Value::U64(number) => Self::U64(number),
            table::Value::F32(number) => Self::F32(number),
            table::Value::F64(number) => Self::F64(number),
            table::Value::Bool(truth) => Self::Bool(truth),
            table::Value::Enum(number) => Self::Enum(number),
            table::Value::Str(text) => Self::String(text),
            table::Value::Bytes(bytes) => Self::from_bytes(bytes, ty),
            table::Value::Message(_) => return None,
        })
    }

    /// The number of this type in a lane of its packing.
    #[inline(always)]
    pub(super) fn of_lane(ty: Type, lane: u64) -> Self {
        Self::of_scalar(table::Value::from_lane(ty, lane), ty).expect("a number is no message")
    }

    /// The value of a `bytes` field, or of a string that has not been checked.
    pub(super) fn from_bytes(bytes: &'a [u8], ty: Type) -> Self {
        let text = (ty != Type::Bytes)
            .then(|| str::from_utf8(bytes).ok())
            .flatten();
        text.map_or(Self::Bytes(bytes), Self::String)
    }
}

macro_rules! values_from {
    ($($ty:ty => $variant:ident,)*) => {$(
        impl<'s, 'a> From<$ty> for Value<'s, 'a> {
            fn from(value: $ty) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

values_from! {
    i32 => I32,
    i64 => I64,
    u32 => U32,
    u64 => U64,
    f32 => F32,
    f64 => F64,
    bool => Bool,
    &'a str => String,
    &'a String => String,
    &'a [u8] => Bytes,
    &'a Vec<u8> => Bytes,
    Message<'s, 'a> => Message,
    List<'s, 'a> => List,
    Map<'s, 'a> => Map,
}

impl<'a, const N: usize> From<&'a [u8; N]> for Value<'_, 'a> {
    fn from(bytes: &'a [u8; N]) -> Self {
        Self::Bytes(bytes)
    }
}
