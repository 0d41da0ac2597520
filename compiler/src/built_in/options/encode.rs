//! Writes [`Values`] with the bytes that protoc gives them.

use wireview::raw;

use crate::built_in::model::{Id, Pool, Setting, Type, Value, Values};
use crate::built_in::wire::Writer;

/// The bits of a number of the type `ty`, with its wire type.
pub fn number(ty: Type, bits: u64) -> raw::Value<'static> {
    match ty {
        Type::Float | Type::Fixed32 | Type::Sfixed32 => raw::Value::I32(bits as u32),
        Type::Double | Type::Fixed64 | Type::Sfixed64 => raw::Value::I64(bits),
        _ => raw::Value::Varint(bits),
    }
}

/// Writes an encoded message as the field `id`.
pub fn nested(pool: &Pool, id: Id, encoded: &[u8], out: &mut Writer) {
    let number = pool.items[id]
        .field()
        .map_or(0, |field| field.number as u32);
    out.field(
        number,
        if pool.is_delimited(id) {
            raw::Value::Group(encoded)
        } else {
            raw::Value::Len(encoded)
        },
    );
}

/// Whether the field has `retention = RETENTION_SOURCE`, which keeps it out of descriptors.
pub fn is_for_source_only(pool: &Pool, field: Id) -> bool {
    pool.items[field].options.number(17) == Some(2)
}

/// Whether a descriptor has any of these options.
pub fn is_kept(pool: &Pool, options: &Values) -> bool {
    !options.unknown.is_empty()
        || options
            .settings
            .iter()
            .any(|setting| !is_for_source_only(pool, setting.field))
}

/// Writes the fields in the order of their numbers. Those that are only for the source are left
/// out if `strips`.
pub fn write(pool: &Pool, values: &Values, strips: bool, out: &mut Writer) {
    for setting in &values.settings {
        if !(strips && is_for_source_only(pool, setting.field)) {
            write_setting(pool, setting, strips, out);
        }
    }
    out.0.extend_from_slice(&values.unknown);
}

fn write_setting(pool: &Pool, setting: &Setting, strips: bool, out: &mut Writer) {
    let (id, item) = (setting.field, &pool.items[setting.field]);
    let Some(field) = item.field() else { return };
    if pool.is_packed(id) && !setting.values.is_empty() {
        let start = out.open(setting.number);
        for bits in setting.values.iter().filter_map(Value::number) {
            out.payload(number(field.ty, bits));
        }
        return out.close(start);
    }
    let omits_zero = pool.has_implicit_presence(id) && !pool.items[item.parent].is_map_entry();
    for value in &setting.values {
        match value {
            Value::Number(0) if omits_zero => {}
            Value::Bytes(bytes) if omits_zero && bytes.is_empty() => {}
            Value::Number(bits) => out.field(setting.number, number(field.ty, *bits)),
            Value::Bytes(bytes) => out.bytes(setting.number, bytes),
            Value::Message(values) => {
                let mut inner = Writer::default();
                match field.message().filter(|_| pool.is_map(id)) {
                    Some(entry) => write_entry(pool, entry, values, strips, &mut inner),
                    // protoc leaves the contents of groups alone.
                    None => write(pool, values, strips && !pool.is_delimited(id), &mut inner),
                }
                if pool
                    .owner(id)
                    .is_some_and(|owner| pool.items[owner].is_message_set())
                {
                    let mut set_item = Writer::default();
                    set_item.int(2, field.number);
                    set_item.bytes(3, &inner.0);
                    out.field(1, raw::Value::Group(&set_item.0));
                } else {
                    nested(pool, id, &inner.0, out);
                }
            }
        }
    }
}

/// The entry of a map always has both its key and its value.
fn write_entry(pool: &Pool, entry: Id, values: &Values, strips: bool, out: &mut Writer) {
    for (_, field) in pool.fields(entry) {
        let field_number = field.number as u32;
        match values.position(field_number) {
            Ok(position) => write_setting(pool, &values.settings[position], strips, out),
            Err(_) if field.ty.is_packable() => out.field(field_number, number(field.ty, 0)),
            Err(_) => out.bytes(field_number, &[]),
        }
    }
}
