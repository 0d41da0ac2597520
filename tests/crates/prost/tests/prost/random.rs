//! Random messages of any type, which prost-reflect encodes.

use fastrand::Rng;
use prost_reflect::{Cardinality, DynamicMessage, FieldDescriptor, Kind, MessageDescriptor, Value};

/// Below this many levels, only required fields are set.
const DEPTH: u32 = 3;

pub fn message(descriptor: &MessageDescriptor, rng: &mut Rng) -> DynamicMessage {
    nested(descriptor, rng, 0)
}

fn nested(descriptor: &MessageDescriptor, rng: &mut Rng, depth: u32) -> DynamicMessage {
    let mut message = DynamicMessage::new(descriptor.clone());
    for field in descriptor.fields() {
        if field.cardinality() == Cardinality::Required || (depth < DEPTH && rng.bool()) {
            message.set_field(&field, whole(&field, rng, depth + 1));
        }
    }
    message
}

fn whole(field: &FieldDescriptor, rng: &mut Rng, depth: u32) -> Value {
    let count = 0..rng.u8(1..4);
    let mut one = |field: &FieldDescriptor| one(field.kind(), rng, depth);
    match field.kind() {
        Kind::Message(entry) if field.is_map() => {
            let (key, value) = (entry.map_entry_key_field(), entry.map_entry_value_field());
            let entries = count.map(|_| (one(&key).into_map_key().unwrap(), one(&value)));
            Value::Map(entries.collect())
        }
        _ if field.is_list() => Value::List(count.map(|_| one(field)).collect()),
        _ => one(field),
    }
}

fn one(kind: Kind, rng: &mut Rng, depth: u32) -> Value {
    let bits = rng.i64(..) >> rng.u32(..64);
    match kind {
        Kind::Double => Value::F64(bits as f64 / 8.0),
        Kind::Float => Value::F32(bits as f32 / 8.0),
        Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => Value::I32(bits as i32),
        Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 => Value::I64(bits),
        Kind::Uint32 | Kind::Fixed32 => Value::U32(bits as u32),
        Kind::Uint64 | Kind::Fixed64 => Value::U64(bits as u64),
        Kind::Bool => Value::Bool(rng.bool()),
        Kind::String => Value::String(format!("é{bits}")),
        Kind::Bytes => Value::Bytes(bits.to_le_bytes()[rng.usize(..=8)..].to_vec().into()),
        Kind::Enum(_) => Value::EnumNumber(rng.i32(-1..5)),
        Kind::Message(descriptor) => Value::Message(nested(&descriptor, rng, depth)),
    }
}
