//! Reads encoded options into [`Values`], merging them as any parser would.

use wireview::{ErrorKind, raw};

use super::encode;
use crate::built_in::model::{Field, Id, Pool, Setting, Type, Value, Values};

pub enum Fault {
    TooDeep,
    Malformed,
}

/// Merges `encoded`, which is a `message`, into `values`. `depth` more levels may follow.
pub fn merge(
    pool: &Pool,
    message: Id,
    encoded: &[u8],
    values: &mut Values,
    depth: usize,
) -> Result<(), Fault> {
    for record in raw::fields(encoded) {
        let record = record.map_err(|error| match error.kind() {
            ErrorKind::TooDeep => Fault::TooDeep,
            _ => Fault::Malformed,
        })?;
        let known = pool.numbers.get(&(message, record.number() as i32));
        let is_taken = match known.and_then(|&id| Some((id, pool.items[id].field()?))) {
            Some((id, field)) => take(pool, id, field, record.value(), values, depth)?,
            None => false,
        };
        if !is_taken {
            values.unknown.extend_from_slice(&encoded[record.range()]);
        }
    }
    Ok(())
}

/// Returns whether the value has a wire type that the field can take.
fn take(
    pool: &Pool,
    id: Id,
    field: &Field,
    value: raw::Value<'_>,
    values: &mut Values,
    depth: usize,
) -> Result<bool, Fault> {
    let is_number = field.ty.is_packable();
    let value = match (value, encode::number(field.ty, 0), field.message()) {
        (raw::Value::Len(bytes) | raw::Value::Group(bytes), _, Some(message)) => {
            let depth = depth.checked_sub(1).ok_or(Fault::TooDeep)?;
            let slot = slot(pool, id, field, values);
            let mut inner = match slot.pop_if_singular(field) {
                Some(Value::Message(inner)) => inner,
                _ => Values::default(),
            };
            merge(pool, message, bytes, &mut inner, depth)?;
            slot.values.push(Value::Message(inner));
            return Ok(true);
        }
        (raw::Value::Len(bytes), ..) if matches!(field.ty, Type::String | Type::Bytes) => {
            Value::Bytes(bytes.into())
        }
        (raw::Value::Len(run), element, _) if is_number && field.is_repeated() => {
            unpack(run, element, &mut slot(pool, id, field, values).values)
                .ok_or(Fault::Malformed)?;
            return Ok(true);
        }
        (raw::Value::Varint(bits), raw::Value::Varint(_), _)
        | (raw::Value::I64(bits), raw::Value::I64(_), _)
            if is_number =>
        {
            Value::Number(if field.ty == Type::Bool {
                u64::from(bits != 0)
            } else {
                bits
            })
        }
        (raw::Value::I32(bits), raw::Value::I32(_), _) => Value::Number(bits.into()),
        _ => return Ok(false),
    };
    let slot = slot(pool, id, field, values);
    slot.pop_if_singular(field);
    slot.values.push(value);
    Ok(true)
}

/// The setting of a field, which is made if it is new. The other members of its oneof are cleared.
fn slot<'a>(pool: &Pool, id: Id, field: &Field, values: &'a mut Values) -> &'a mut Setting {
    if field.oneof.is_some() {
        let is_rival = |other: Id| {
            other != id
                && pool.items[other]
                    .field()
                    .is_some_and(|other| other.oneof == field.oneof)
        };
        values.settings.retain(|setting| !is_rival(setting.field));
    }
    let number = field.number as u32;
    let position = values.position(number).unwrap_or_else(|position| {
        // Most messages have one setting, and most of those one value.
        values
            .settings
            .reserve_exact(usize::from(values.settings.is_empty()));
        values.settings.insert(
            position,
            Setting {
                number,
                field: id,
                values: Vec::with_capacity(1),
            },
        );
        position
    });
    &mut values.settings[position]
}

impl Setting {
    fn pop_if_singular(&mut self, field: &Field) -> Option<Value> {
        if field.is_repeated() {
            None
        } else {
            self.values.pop()
        }
    }
}

/// Reads a packed run of values that have the wire type of `element`.
fn unpack(mut run: &[u8], element: raw::Value<'_>, values: &mut Vec<Value>) -> Option<()> {
    while !run.is_empty() {
        let (bits, length) = match element {
            raw::Value::I32(_) => (u32::from_le_bytes(*run.first_chunk()?).into(), 4),
            raw::Value::I64(_) => (u64::from_le_bytes(*run.first_chunk()?), 8),
            _ => raw::decode_varint(run).ok()?,
        };
        values.push(Value::Number(bits));
        run = &run[length..];
    }
    Some(())
}
