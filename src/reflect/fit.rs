//! Fitting a user's value to the type of a field.

use alloc::string::{String, ToString};
use alloc::{borrow::Cow, format};

use super::{Error, Field, Kind, Message, MessageType, Value};
use crate::quoted::Quoted;
use crate::schema::Type;
use crate::schema::integer::{describe_integer, integer_bits};
use crate::table;

/// A value as it is written.
pub(super) enum Fitted<'s, 'a> {
    /// A number, a bool or an enum.
    Bits(u64),
    Bytes(&'a [u8]),
    /// The bytes of a message, which are yet to be checked against this type.
    Message(MessageType<'s>, Cow<'a, [u8]>),
}

/// One value of `field`. A message may be one of the same name from another schema.
#[inline]
pub(super) fn fit<'s, 'a>(
    field: Field<'s>,
    value: &Value<'_, 'a>,
) -> Result<Fitted<'s, 'a>, Error> {
    let ty = field.entry().ty;
    let integer = (value.scalar())
        .filter(|_| !matches!(value, Value::Bool(_)))
        .and_then(table::Value::integer);
    let float = || match *value {
        Value::F32(number) => Some(number.into()),
        Value::F64(number) => Some(number),
        _ => integer.map(|number| number as f64),
    };
    let (bits, expected) = match (field.kind(), value) {
        (Kind::Message(ty) | Kind::Group(ty), _) => return message(field, ty, value),
        (Kind::String | Kind::Bytes, Value::String(text)) => {
            return Ok(Fitted::Bytes(text.as_bytes()));
        }
        (Kind::String | Kind::Bytes, &Value::Bytes(bytes)) => {
            return match ty != Type::String || core::str::from_utf8(bytes).is_ok() {
                true => Ok(Fitted::Bytes(bytes)),
                false => Err(misfit(field, "UTF-8", value)),
            };
        }
        (Kind::String | Kind::Bytes, _) => (None, "a string or bytes"),
        (Kind::Bool, &Value::Bool(truth)) => return Ok(Fitted::Bits(truth.into())),
        (Kind::Bool, _) => (None, "a bool"),
        (Kind::Double, _) => (float().map(f64::to_bits), "a number"),
        (Kind::Float, Value::F32(number)) => return Ok(Fitted::Bits(number.to_bits().into())),
        (Kind::Float, _) => {
            let fitting =
                float().filter(|&number| (number as f32).is_finite() == number.is_finite());
            let bits = fitting.map(|number| (number as f32).to_bits().into());
            (bits, "a number that a `float` can hold")
        }
        (Kind::Enum(enum_type), _) => {
            let number = match value {
                Value::String(name) => enum_type.value_number(name).map(i128::from),
                _ => integer,
            };
            let bits = number.and_then(|number| integer_bits(ty, number));
            let bits = bits.filter(|&bits| field.owner.handle().admits(field.entry(), bits));
            (bits, "the name or number of one of its values")
        }
        _ => (
            integer.and_then(|number| integer_bits(ty, number)),
            describe_integer(ty),
        ),
    };
    bits.map(Fitted::Bits)
        .ok_or_else(|| misfit(field, expected, value))
}

fn message<'s, 'a>(
    field: Field<'_>,
    ty: MessageType<'s>,
    value: &Value<'_, 'a>,
) -> Result<Fitted<'s, 'a>, Error> {
    let is_namesake = |message: &Message<'_, '_>| message.message_type().name() == ty.name();
    match value {
        &Value::Bytes(bytes) => Ok(Fitted::Message(ty, bytes.into())),
        Value::Message(message) if is_namesake(message) => {
            Ok(Fitted::Message(ty, message.unread().to_bytes()))
        }
        _ => Err(misfit(field, &format!("a {ty:?} or its bytes"), value)),
    }
}

#[cold]
pub(super) fn misfit(field: Field<'_>, expected: &str, value: &Value<'_, '_>) -> Error {
    let found: String = match value {
        Value::String(text) => Quoted(text).to_string(),
        Value::Bytes(bytes) => format!("{} bytes", bytes.len()),
        Value::Message(message) => format!("a {:?}", message.message_type()),
        Value::List(_) => "a list".into(),
        Value::Map(_) => "a map".into(),
        Value::Bool(truth) => truth.to_string(),
        Value::F32(number) => format!("{number:?}"),
        Value::F64(number) => format!("{number:?}"),
        integer => (integer.scalar().and_then(table::Value::integer))
            .unwrap_or_default()
            .to_string(),
    };
    Error::schema(format_args!(
        "expected {expected} for {field:?}, found {found}"
    ))
}
