//! Numbers, read by their declared type or without one.

use std::fmt::{self, Display};

use wireview::raw::{self, Value};
use wireview::reflect::Kind;

use crate::escape::Escaped;

/// The bits of a number and its type.
pub struct Typed<'a>(pub Kind<'a>, pub u64);

impl Display for Typed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(kind, bits) = *self;
        match kind {
            Kind::Double => write!(f, "{:?}", f64::from_bits(bits)),
            Kind::Float => write!(f, "{:?}", f32::from_bits(bits as u32)),
            Kind::Int32 | Kind::Sfixed32 => (bits as i32).fmt(f),
            Kind::Int64 | Kind::Sfixed64 => (bits as i64).fmt(f),
            Kind::Uint32 => (bits as u32).fmt(f),
            Kind::Sint32 => raw::decode_zigzag(u64::from(bits as u32)).fmt(f),
            Kind::Sint64 => raw::decode_zigzag(bits).fmt(f),
            Kind::Bool => (bits != 0).fmt(f),
            Kind::Enum(ty) => match ty.value_name(bits as i32) {
                Some(name) => Escaped(name).fmt(f),
                None => (bits as i32).fmt(f),
            },
            _ => bits.fmt(f),
        }
    }
}

/// A number without a type, as `protoc --decode_raw` shows it, and a likely reading as a comment.
pub struct Untyped<'a>(pub Value<'a>);

impl Display for Untyped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The bits of an integer rarely make a float of everyday size.
        let is_everyday = |number: f64| (1e-9..1e15).contains(&number.abs());
        let (kind, bits) = match self.0 {
            Value::Varint(bits) if bits as i64 >= 0 => return bits.fmt(f),
            Value::Varint(bits) => {
                bits.fmt(f)?;
                (Kind::Int64, bits)
            }
            Value::I64(bits) => {
                write!(f, "{bits:#018x}")?;
                (
                    if is_everyday(f64::from_bits(bits)) {
                        Kind::Double
                    } else {
                        Kind::Sfixed64
                    },
                    bits,
                )
            }
            Value::I32(bits) => {
                write!(f, "{bits:#010x}")?;
                (
                    if is_everyday(f32::from_bits(bits).into()) {
                        Kind::Float
                    } else {
                        Kind::Sfixed32
                    },
                    bits.into(),
                )
            }
            Value::Len(_) | Value::Group(_) => return Ok(()),
        };
        write!(f, "  # {}", Typed(kind, bits))
    }
}

/// The bits of a value that is a number.
pub fn bits(value: Value<'_>) -> Option<u64> {
    match value {
        Value::Varint(bits) | Value::I64(bits) => Some(bits),
        Value::I32(bits) => Some(bits.into()),
        Value::Len(_) | Value::Group(_) => None,
    }
}

/// The bits and the length of each number in a packed run, up to the first that is malformed.
pub fn packed(kind: Kind<'_>, mut run: &[u8]) -> impl Iterator<Item = (u64, usize)> {
    std::iter::from_fn(move || {
        let (bits, len) = match kind {
            Kind::Double | Kind::Fixed64 | Kind::Sfixed64 => {
                (u64::from_le_bytes(*run.first_chunk()?), 8)
            }
            Kind::Float | Kind::Fixed32 | Kind::Sfixed32 => {
                (u32::from_le_bytes(*run.first_chunk()?).into(), 4)
            }
            _ => raw::decode_varint(run).ok()?,
        };
        run = &run[len..];
        Some((bits, len))
    })
}
