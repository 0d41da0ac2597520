//! From a user's values to those of a draft.

use super::room::Room;
use super::values::{Item, Values};
use crate::Limits;
use crate::encode::writer::Target;
use crate::reflect::fit::{Fitted, fit, misfit};
use crate::reflect::path::{MapKey, Pick};
use crate::reflect::{Error, Field, Message, Value};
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
    Ok(match fit(field, value)? {
        Fitted::Bits(bits) => Item::Bits(bits),
        Fitted::Bytes(bytes) => Item::Bytes(bytes.into()),
        Fitted::Message(ty, bytes) => {
            let message = Message::parse_partial(ty, &bytes, limits)?;
            message.validate()?;
            Item::of(Type::Message, table::Value::Message(message.node()))
        }
    })
}
