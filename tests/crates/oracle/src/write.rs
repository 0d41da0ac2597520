//! Encoding as Google's encoders do, and pieces to put inputs together from.

use crate::model::{Message, Value};
use crate::schema::{Field, Label};

/// A way to put a message inside another.
pub type Wrap = fn(&[u8]) -> Vec<u8>;

/// A varint, padded to at least `min_len` bytes.
pub fn padded(mut value: u64, min_len: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while value >= 128 || bytes.len() + 1 < min_len {
        bytes.push(128 + (value % 128) as u8);
        value /= 128;
    }
    bytes.push(value as u8);
    bytes
}

/// The shortest varint.
pub fn varint(value: u64) -> Vec<u8> {
    padded(value, 1)
}

/// A tag.
pub fn tag(number: u32, wire_type: u64) -> Vec<u8> {
    varint(u64::from(number) * 8 + wire_type)
}

/// A number with no tag.
pub fn element(wire_type: u64, bits: u64) -> Vec<u8> {
    match wire_type {
        0 => varint(bits),
        1 => bits.to_le_bytes().into(),
        _ => (bits as u32).to_le_bytes().into(),
    }
}

/// A field that holds a number.
pub fn number(number: u32, wire_type: u64, bits: u64) -> Vec<u8> {
    [tag(number, wire_type), element(wire_type, bits)].concat()
}

/// A length-delimited field.
pub fn len(number: u32, payload: &[u8]) -> Vec<u8> {
    [&tag(number, 2), &varint(payload.len() as u64), payload].concat()
}

/// A group.
pub fn group(number: u32, fields: &[u8]) -> Vec<u8> {
    [&tag(number, 3), fields, &tag(number, 4)].concat()
}

impl Message {
    /// Its fields in number order and maps in key order, and then the unknown fields.
    pub fn encode(&self) -> Vec<u8> {
        let fields = self.schema.fields.iter();
        let known = fields.flat_map(|field| encode_field(field, &self.values(field)));
        known.chain(self.unknown.iter().copied()).collect()
    }
}

fn encode_field(field: &Field, values: &[&Value]) -> Vec<u8> {
    let wire_type = field.ty.wire_type();
    let is_packed = field.label == Label::Packed && field.is_packable();
    let is_implicit = field.label == Label::Implicit;
    let parts = values.iter().flat_map(|value| match value {
        Value::Bits(0) if is_implicit => Vec::new(),
        Value::Bits(bits) if is_packed => element(wire_type, *bits),
        Value::Bits(bits) => number(field.number, wire_type, *bits),
        Value::Bytes(bytes) if is_implicit && bytes.is_empty() => Vec::new(),
        Value::Bytes(bytes) => len(field.number, bytes),
        Value::Message(message) if wire_type == 3 => group(field.number, &message.encode()),
        Value::Message(message) => len(field.number, &message.encode()),
    });
    let bytes: Vec<_> = parts.collect();
    if is_packed && !bytes.is_empty() {
        len(field.number, &bytes)
    } else {
        bytes
    }
}
