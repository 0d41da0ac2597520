//! Parses the text in which a descriptor keeps a field's default.

use alloc::{collections::BTreeMap, vec::Vec};
use core::str::{self, FromStr};

use super::{Cardinality, DefaultValue, Scalar, Type};
use crate::spelling::escape::{self, Escapes};

/// `None` if `text` is not a value of `ty`, or if such a field cannot have a default.
pub(super) fn parse(
    text: &[u8],
    ty: Type,
    cardinality: Cardinality,
    enum_numbers: &BTreeMap<(usize, &str), i32>,
) -> Option<DefaultValue> {
    use Cardinality::{Oneof, Optional, Required};
    if !matches!(cardinality, Optional | Required | Oneof(_)) {
        return None;
    }
    match ty {
        Type::String { .. } => Some(DefaultValue::Bytes(text.into())),
        Type::Bytes => unescape(text).map(DefaultValue::Bytes),
        Type::Scalar(scalar) => number(str::from_utf8(text).ok()?, scalar),
        Type::Enum(id) => {
            let number = enum_numbers.get(&(id, str::from_utf8(text).ok()?))?;
            Some(DefaultValue::Enum(*number))
        }
        Type::Message(_) | Type::Group(_) => None,
    }
}

fn number(text: &str, scalar: Scalar) -> Option<DefaultValue> {
    fn integer<T: FromStr + Into<i128>>(text: &str) -> Option<DefaultValue> {
        Some(DefaultValue::Integer(text.parse::<T>().ok()?.into()))
    }
    match scalar {
        Scalar::Double => text.parse().ok().map(DefaultValue::Double),
        Scalar::Float => text.parse().ok().map(DefaultValue::Float),
        Scalar::Bool => text.parse().ok().map(DefaultValue::Bool),
        Scalar::Int32 | Scalar::Sint32 | Scalar::Sfixed32 => integer::<i32>(text),
        Scalar::Int64 | Scalar::Sint64 | Scalar::Sfixed64 => integer::<i64>(text),
        Scalar::Uint32 | Scalar::Fixed32 => integer::<u32>(text),
        Scalar::Uint64 | Scalar::Fixed64 => integer::<u64>(text),
    }
}

/// Undoes C escapes.
fn unescape(mut text: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some((&byte, rest)) = text.split_first() {
        text = rest;
        match byte {
            b'\\' => text = &rest[escape::unescape(rest, Escapes::Strict, &mut bytes).ok()?..],
            _ => bytes.push(byte),
        }
    }
    Some(bytes)
}
