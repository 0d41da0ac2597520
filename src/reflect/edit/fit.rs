//! Fitting a user's value to the type of a field.

use alloc::{format, string::String, vec::Vec};

use super::room::Room;
use super::values::{Item, Values};
use crate::Limits;
use crate::encode::writer::Target;
use crate::quoted::Quoted;
use crate::reflect::path::{MapKey, Pick};
use crate::reflect::{Error, Field, Kind, Message, MessageType, Value};
use crate::schema::integer::{describe_integer, integer_bits};
use crate::schema::{Label, Type};
use crate::table;

/// All that a list or a map is to hold. With `takes_one`, any other value is the only element of a list.
pub(super) fn collection(
    field: Field<'_>,
    value: &Value<'_, '_>,
    takes_one: bool,
    limits: Limits,
) -> Result<Values, Error> {
    let (mut values, room) = (Values::default(), &mut Room(usize::MAX));
    let target = Target::at(field.owner.handle(), field.position);
    let too_large = |error| Error::data(field.owner, &[], error);
    match (field.entry().label, value) {
        (Label::Repeated, Value::List(list)) => {
            for element in list {
                values
                    .push(target, &item(field, &element?, limits)?, room)
                    .map_err(too_large)?;
            }
        }
        (Label::Repeated, _) if takes_one => values
            .push(target, &item(field, value, limits)?, room)
            .map_err(too_large)?,
        (Label::Map, Value::Map(map)) => {
            for entry in map {
                let (key, value) = entry?;
                item(field.entry_field(0), &key, limits)?;
                let value = item(field.entry_field(1), &value, limits)?;
                if let Some(key) = key.scalar() {
                    let pick = Pick::Key(MapKey::of(key).owned());
                    values
                        .put(target, &pick, Some(value), room)
                        .map_err(too_large)?;
                }
            }
            values = values.map(target, room, |_, _| Ok(())).map_err(too_large)?;
        }
        (Label::Map, _) => return Err(misfit(field, "a map, or a key in the path", value)),
        _ => return Err(misfit(field, "a list, or an index in the path", value)),
    }
    Ok(values)
}

/// One value of `field`.
pub(super) fn item(field: Field<'_>, value: &Value<'_, '_>, limits: Limits) -> Result<Item, Error> {
    let (ty, scalar) = (field.entry().ty, value.scalar());
    let integer = scalar
        .filter(|_| !matches!(value, Value::Bool(_)))
        .and_then(table::Value::integer);
    let float = match *value {
        Value::F32(number) => Some(number.into()),
        Value::F64(number) => Some(number),
        _ => integer.map(|number| number as f64),
    };
    let (item, expected) = match (field.kind(), value) {
        (Kind::Message(ty) | Kind::Group(ty), _) => return message(field, ty, value, limits),
        (Kind::String | Kind::Bytes, Value::String(text)) => {
            return Ok(Item::Bytes((*text).into()));
        }
        (Kind::String | Kind::Bytes, &Value::Bytes(bytes)) => {
            let fits = ty != Type::String || core::str::from_utf8(bytes).is_ok();
            (fits.then(|| Item::Bytes(bytes.into())), "UTF-8")
        }
        (Kind::String | Kind::Bytes, _) => (None, "a string or bytes"),
        (Kind::Bool, &Value::Bool(truth)) => return Ok(Item::Bits(truth.into())),
        (Kind::Bool, _) => (None, "a bool"),
        (Kind::Double, _) => (float.map(|number| Item::Bits(number.to_bits())), "a number"),
        (Kind::Float, Value::F32(number)) => return Ok(Item::Bits(number.to_bits().into())),
        (Kind::Float, _) => {
            let fitting = float.filter(|&number| (number as f32).is_finite() == number.is_finite());
            let bits = fitting.map(|number| (number as f32).to_bits().into());
            (bits.map(Item::Bits), "a number that a `float` can hold")
        }
        (Kind::Enum(enum_type), _) => {
            let number = match value {
                Value::String(name) => enum_type.value_number(name).map(i128::from),
                _ => integer,
            };
            let bits = number.and_then(|number| integer_bits(ty, number));
            let bits = bits.filter(|&bits| field.owner.handle().admits(field.entry(), bits));
            (
                bits.map(Item::Bits),
                "the name or number of one of its values",
            )
        }
        _ => (
            integer
                .and_then(|number| integer_bits(ty, number))
                .map(Item::Bits),
            describe_integer(ty),
        ),
    };
    item.ok_or_else(|| misfit(field, expected, value))
}

/// A message of the same name from another schema is checked against the field's own type.
fn message(
    field: Field<'_>,
    ty: MessageType<'_>,
    value: &Value<'_, '_>,
    limits: Limits,
) -> Result<Item, Error> {
    let joined;
    let bytes = match value {
        Value::Bytes(bytes) => *bytes,
        Value::Message(message) if message.message_type().name() == ty.name() => {
            joined = message.node().fragment_bytes().collect::<Vec<_>>().concat();
            &joined
        }
        _ => return Err(misfit(field, &format!("a {ty:?} or its bytes"), value)),
    };
    let message = Message::parse_partial(ty, bytes, limits)?;
    message.validate()?;
    Ok(Item::of(
        Type::Message,
        table::Value::Message(message.node()),
    ))
}

fn misfit(field: Field<'_>, expected: &str, value: &Value<'_, '_>) -> Error {
    let found: String = match value {
        Value::String(text) => format!("{}", Quoted(text)),
        Value::Bytes(bytes) => format!("{} bytes", bytes.len()),
        Value::Message(message) => format!("a {:?}", message.message_type()),
        Value::List(_) => "a list".into(),
        Value::Map(_) => "a map".into(),
        number => format!("{number:?}"),
    };
    Error::schema(format_args!(
        "expected {expected} for {field:?}, found {found}"
    ))
}
