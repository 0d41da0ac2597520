//! Decoding, straight from the rules of the wire format. `None` means malformed.

use crate::model::{Message, Value};
use crate::schema::{Field, Label, Schema, Type};
use crate::write;

/// How many levels may lie below the root.
const DEPTH: u32 = 100;

/// One field on the wire.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// Its number.
    pub number: u32,
    /// Its wire type.
    pub wire_type: u64,
    /// Its value, if that is a number.
    pub bits: u64,
    /// Its payload, or what lies between a group's tags.
    pub payload: &'a [u8],
    /// All its bytes.
    pub whole: &'a [u8],
}

fn take<'a>(input: &mut &'a [u8], len: usize) -> Option<&'a [u8]> {
    let taken;
    (taken, *input) = input.split_at_checked(len)?;
    Some(taken)
}

/// Takes a varint of at most `max_bytes` off the input.
pub fn varint(input: &mut &[u8], max_bytes: u32) -> Option<u64> {
    let mut sum = 0_u128;
    for place in 0..max_bytes {
        let byte = take(input, 1)?[0];
        sum += u128::from(byte % 128) * 128_u128.pow(place);
        if byte < 128 {
            return Some(sum as u64);
        }
    }
    None
}

fn number(input: &mut &[u8], wire_type: u64) -> Option<u64> {
    let width = match wire_type {
        0 => return varint(input, 10),
        1 => 8,
        _ => 4,
    };
    let bytes = take(input, width)?.iter().rev();
    Some(bytes.fold(0, |bits, &byte| bits * 256 + u64::from(byte)))
}

/// Takes a field or an end-group tag off the input.
fn record<'a>(input: &mut &'a [u8], depth: u32) -> Option<Record<'a>> {
    let start = *input;
    let tag = u32::try_from(varint(input, 5)?)
        .ok()
        .filter(|tag| tag / 8 != 0)?;
    let (wire_type, body) = (u64::from(tag % 8), *input);
    let (bits, payload) = match wire_type {
        0 | 1 | 5 => (number(input, wire_type)?, &[][..]),
        2 => {
            let len = usize::try_from(varint(input, 5)?).ok()?;
            (0, take(input, len)?)
        }
        3 => loop {
            let len = body.len() - input.len();
            match record(input, depth.checked_sub(1)?)? {
                end if end.wire_type == 4 && end.number == tag / 8 => break (0, &body[..len]),
                end if end.wire_type == 4 => return None,
                _ => {}
            }
        },
        4 => (0, &[][..]),
        _ => return None,
    };
    let whole = &start[..start.len() - input.len()];
    Some(Record {
        number: tag / 8,
        wire_type,
        bits,
        payload,
        whole,
    })
}

fn records_at(mut input: &[u8], depth: u32) -> Option<Vec<Record<'_>>> {
    let mut all = Vec::new();
    while !input.is_empty() {
        all.push(record(&mut input, depth).filter(|record| record.wire_type != 4)?);
    }
    Some(all)
}

/// The fields of a message, without a schema.
pub fn records(input: &[u8]) -> Option<Vec<Record<'_>>> {
    records_at(input, DEPTH)
}

/// Decodes a message. Required fields are left to [`Message::is_complete`].
pub fn decode(schema: &'static Schema, input: &[u8]) -> Option<Message> {
    let mut message = Message::new(schema);
    message.merge(input, DEPTH)?;
    Some(message)
}

fn narrowed(ty: &Type, bits: u64) -> Value {
    Value::Bits(match ty {
        Type::Int32 | Type::Closed(_) => i64::from(bits as i32) as u64,
        Type::Uint32 | Type::Sint32 => bits % (1 << 32),
        Type::Bool => (bits != 0).into(),
        _ => bits,
    })
}

fn is_undeclared(ty: &Type, bits: u64) -> bool {
    matches!(ty, Type::Closed(numbers) if !numbers.contains(&(bits as i32)))
}

impl Message {
    fn merge(&mut self, input: &[u8], depth: u32) -> Option<()> {
        self.occurrences += 1;
        for record in records_at(input, depth)? {
            let is_known = match self.schema.field(record.number) {
                Some(field) if field.ty.wire_type() == record.wire_type => {
                    self.occurrence(field, record, depth)?
                }
                Some(field) if field.is_packable() && record.wire_type == 2 => {
                    self.run(field, record.payload).map(|()| true)?
                }
                _ => false,
            };
            if !is_known && !self.schema.is_entry {
                self.unknown.extend(record.whole);
            }
        }
        Some(())
    }

    fn run(&mut self, field: &Field, mut run: &[u8]) -> Option<()> {
        while !run.is_empty() {
            let bits = number(&mut run, field.ty.wire_type())?;
            if is_undeclared(&field.ty, bits) {
                self.unknown.extend(write::number(field.number, 0, bits));
            } else {
                self.put(field, narrowed(&field.ty, bits));
            }
        }
        Some(())
    }

    /// Applies one occurrence, unless it is unknown after all.
    fn occurrence(&mut self, field: &Field, record: Record<'_>, depth: u32) -> Option<bool> {
        let value = match (&field.ty, field.ty.nested()) {
            (_, Some(schema)) => {
                let earlier = (!field.is_list()).then(|| self.fields.remove(&field.number)?.pop());
                let mut message = match earlier.flatten() {
                    Some(Value::Message(earlier)) => earlier,
                    _ => Self::new(schema),
                };
                message.merge(record.payload, depth.checked_sub(1)?)?;
                self.has_repeats |= message.has_repeats;
                if schema.is_entry
                    && matches!(message.fields[&2][0], Value::Bits(bits) if is_undeclared(&schema.fields[1].ty, bits))
                {
                    return Some(false);
                }
                Value::Message(message)
            }
            (Type::String, _) => Value::Bytes(std::str::from_utf8(record.payload).ok()?.into()),
            (Type::Bytes, _) => Value::Bytes(record.payload.into()),
            (ty, _) if is_undeclared(ty, record.bits) && !self.schema.is_entry => {
                return Some(false);
            }
            (ty, _) => narrowed(ty, record.bits),
        };
        self.put(field, value);
        Some(true)
    }

    fn put(&mut self, field: &Field, value: Value) {
        if !field.is_list() {
            let is_rival = |other: &Field| {
                matches!(field.label, Label::Member(_)) && other.label == field.label
            };
            let mut earlier = self
                .arrivals
                .iter()
                .flat_map(|&number| self.schema.field(number));
            self.has_repeats |=
                earlier.any(|other| other.number == field.number || is_rival(other));
            self.arrivals.retain(|&number| number != field.number);
            self.arrivals.push(field.number);
        }
        if let Label::Member(_) = field.label {
            let schema = self.schema;
            self.fields
                .retain(|&number, _| schema.field(number).unwrap().label != field.label);
        }
        let values = self.fields.entry(field.number).or_default();
        if !field.is_list() {
            values.clear();
        }
        values.push(value);
    }
}
