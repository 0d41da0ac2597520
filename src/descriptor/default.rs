//! Parses the text in which a descriptor keeps a field's default.

use alloc::{collections::BTreeMap, vec::Vec};
use core::str::{self, FromStr};

use super::{Cardinality, DefaultValue, Scalar, Type};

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
        let (byte, rest) = match (byte, rest) {
            (b'\\', [b'0'..=b'7', ..]) => digits(rest, 8, 3)?,
            (b'\\', [b'x' | b'X', rest @ ..]) => digits(rest, 16, 2)?,
            (b'\\', [letter, rest @ ..]) => {
                let position = b"abfnrtv\\?'\"".iter().position(|known| known == letter)?;
                (b"\x07\x08\x0c\n\r\t\x0b\\?'\""[position], rest)
            }
            (b'\\', []) => return None,
            plain => plain,
        };
        bytes.push(byte);
        text = rest;
    }
    Some(bytes)
}

/// Reads a byte written in one to `most` digits.
fn digits(text: &[u8], radix: u32, most: usize) -> Option<(u8, &[u8])> {
    let is_digit = |byte: &&u8| char::from(**byte).is_digit(radix);
    let (digits, rest) = text.split_at(text.iter().take(most).take_while(is_digit).count());
    let byte = u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok()?;
    Some((byte, rest))
}
