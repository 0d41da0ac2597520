//! Encodes one option, and says which options a descriptor keeps.

use wireview::raw;

use crate::built_in::model::{Id, Pool, Type, Values};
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
    !options.encoded.is_empty()
        || options
            .settings
            .iter()
            .any(|setting| !is_for_source_only(pool, setting.field))
}
