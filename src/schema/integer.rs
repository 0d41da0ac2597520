//! Fitting an integer to the type of a field.

use super::{Number, Type};
use crate::encoding::{Fixed, Plain, Sint};

/// The wire bits of an integer, if this type can hold it.
#[inline]
pub(crate) fn integer_bits(ty: Type, number: i128) -> Option<u64> {
    fn fit<T: TryFrom<i128> + Number<E>, E>(number: i128) -> Option<u64> {
        T::try_from(number).ok().map(T::to_bits)
    }
    match ty {
        Type::Int32 | Type::OpenEnum | Type::ClosedEnum => fit::<i32, Plain>(number),
        Type::Sint32 => fit::<i32, Sint>(number),
        Type::Sfixed32 => fit::<i32, Fixed>(number),
        Type::Int64 | Type::Sfixed64 => fit::<i64, Plain>(number),
        Type::Sint64 => fit::<i64, Sint>(number),
        Type::Uint32 | Type::Fixed32 => fit::<u32, Plain>(number),
        Type::Uint64 | Type::Fixed64 => fit::<u64, Plain>(number),
        _ => None,
    }
}

/// What [`integer_bits`] takes for this type, in words.
#[cfg(feature = "_registry")]
pub(crate) fn describe_integer(ty: Type) -> &'static str {
    match ty {
        Type::Int64 | Type::Sint64 | Type::Sfixed64 => "a signed 64-bit integer",
        Type::Uint32 | Type::Fixed32 => "an unsigned 32-bit integer",
        Type::Uint64 | Type::Fixed64 => "an unsigned 64-bit integer",
        _ => "a signed 32-bit integer",
    }
}
