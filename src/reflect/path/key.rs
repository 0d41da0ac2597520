//! The key of a map, as a path gives it.

use alloc::boxed::Box;

use super::{Literal, Scanner};
use crate::encode::writer::{Target, Writer};
use crate::reflect::{Error, Field};
use crate::schema::Type;
use crate::schema::integer::{describe_integer, integer_bits};
use crate::table::Value;

/// `B` holds the bytes of a string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::reflect) enum MapKey<B = Box<[u8]>> {
    /// An integer, or a bool as 0 or 1.
    Number(i128),
    Text(B),
}

impl MapKey {
    /// The key that `literal` stands for in `map`.
    pub(in crate::reflect) fn parse(
        map: Field<'_>,
        literal: &Literal,
        scanner: &Scanner<'_>,
    ) -> Result<Self, Error> {
        let (number, expected) = match map.entry_field(0).entry().ty {
            Type::String | Type::Text | Type::Bytes => {
                return Ok(Self::Text(literal.bytes[..].into()));
            }
            Type::Bool => (
                literal.text().parse::<bool>().ok().map(i128::from),
                "true or false",
            ),
            ty => (
                (literal.integer()).filter(|&number| integer_bits(ty, number).is_some()),
                describe_integer(ty),
            ),
        };
        number.map(Self::Number).ok_or_else(|| {
            let problem = alloc::format!("expected {expected} as a key of {map:?}");
            scanner.mistake(literal.position, problem)
        })
    }

    /// The bits on the wire of a key of the type `ty`. A bool is written as it is.
    pub(in crate::reflect) fn bits(number: i128, ty: Type) -> u64 {
        integer_bits(ty, number).unwrap_or(number as u64)
    }

    pub(in crate::reflect) fn borrowed(&self) -> MapKey<&[u8]> {
        match self {
            Self::Number(number) => MapKey::Number(*number),
            Self::Text(text) => MapKey::Text(text),
        }
    }
}

impl<'a> MapKey<&'a [u8]> {
    /// Writes it as the key of an entry.
    pub(in crate::reflect) fn write(
        self,
        target: Target<'_>,
        writer: &mut Writer<'_, '_>,
    ) -> crate::Result<()> {
        Ok(match self {
            Self::Number(number) => writer.number(target, MapKey::bits(number, target.field.ty)),
            Self::Text(text) => writer.bytes(target, text),
        }?)
    }

    pub(in crate::reflect) fn owned(self) -> MapKey {
        match self {
            Self::Number(number) => MapKey::Number(number),
            Self::Text(text) => MapKey::Text(text.into()),
        }
    }

    pub(in crate::reflect) fn of(key: Value<'_, 'a>) -> Self {
        match key {
            Value::Str(text) => Self::Text(text.as_bytes()),
            Value::Bytes(text) => Self::Text(text),
            number => Self::Number(number.integer().unwrap_or_default()),
        }
    }
}
