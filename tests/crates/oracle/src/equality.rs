//! When two decoded messages are the same, and other ways to write one. It uses nothing of wireview.

use crate::generate::Generator;
use crate::model::{Message, Value};
use crate::read::{self, Record};
use crate::schema::{Field, Label};
use crate::write;

/// Bytes that two messages share exactly if they hold the same values.
pub fn normal_form(mut message: Message) -> Vec<u8> {
    normalize(&mut message);
    message.encode()
}

fn normalize(message: &mut Message) {
    message.unknown = sorted(&message.unknown);
    for (&number, values) in &mut message.fields {
        let field = message.schema.field(number).unwrap();
        for value in values {
            match value {
                Value::Message(inner) => normalize(inner),
                Value::Bits(bits) if field.is_float && is_nan(field, *bits) => *bits = u64::MAX,
                _ => {}
            }
        }
    }
}

fn is_nan(field: &Field, bits: u64) -> bool {
    match field.ty.wire_type() {
        1 => f64::from_bits(bits).is_nan(),
        _ => f32::from_bits(bits as u32).is_nan(),
    }
}

/// Unknown fields with no padding, in a stable order by number and wire type.
fn sorted(fields: &[u8]) -> Vec<u8> {
    let mut records = read::records(fields).unwrap();
    records.sort_by_key(|record| (record.number, record.wire_type));
    let shortest = |record: &Record<'_>| match record.wire_type {
        2 => write::len(record.number, record.payload),
        3 => write::group(record.number, &sorted(record.payload)),
        wire_type => write::number(record.number, wire_type, record.bits),
    };
    records.iter().flat_map(shortest).collect()
}

/// The message with its fields and map entries shuffled, numbers packed or not and padded, hidden
/// values, zeros written out, and its messages split in two.
pub fn reencode(message: &Message, dice: &mut Generator<'_>) -> Vec<u8> {
    occurrences(message, dice).concat()
}

fn occurrences(message: &Message, dice: &mut Generator<'_>) -> Vec<Vec<u8>> {
    // Within each queue the order matters.
    let mut queues = Vec::new();
    for field in &message.schema.fields {
        let mut values = message.values(field);
        let zero = Value::zero(&field.ty);
        let may_hide = !field.is_list() && !values.is_empty() && field.ty.nested().is_none();
        if (may_hide || field.label == Label::Implicit) && dice.below(2) == 0 {
            values.insert(0, &zero);
        }
        let written = values
            .iter()
            .map(|value| occurrences_of(field, value, dice));
        if field.label == Label::Map {
            queues.extend(written);
        } else {
            queues.push(written.flatten().collect());
        }
    }
    let mut unknown = read::records(&message.unknown).unwrap();
    unknown.sort_by_key(|record| record.number);
    for same_number in unknown.chunk_by(|one, other| one.number == other.number) {
        queues.push(
            same_number
                .iter()
                .map(|record| record.whole.into())
                .collect(),
        );
    }

    let mut all = Vec::new();
    queues.retain(|queue| !queue.is_empty());
    while !queues.is_empty() {
        let at = dice.below(queues.len());
        all.push(queues[at].remove(0));
        queues.retain(|queue| !queue.is_empty());
    }
    all
}

fn occurrences_of(field: &Field, value: &Value, dice: &mut Generator<'_>) -> Vec<Vec<u8>> {
    let (number, wire_type) = (field.number, field.ty.wire_type());
    match value {
        Value::Bytes(bytes) => vec![write::len(number, bytes)],
        &Value::Bits(bits) => {
            let element = match wire_type {
                0 => write::padded(bits, dice.below(11)),
                _ => write::element(wire_type, bits),
            };
            vec![match field.is_packable() && dice.below(2) == 0 {
                true => write::len(number, &element),
                false => [write::tag(number, wire_type), element].concat(),
            }]
        }
        Value::Message(inner) => {
            let wrap = if wire_type == 3 {
                write::group
            } else {
                write::len
            };
            let parts = occurrences(inner, dice);
            if field.is_list() || dice.below(2) == 0 {
                return vec![wrap(number, &parts.concat())];
            }
            let (first, second) = parts.split_at(dice.below(parts.len() + 1));
            vec![
                wrap(number, &first.concat()),
                wrap(number, &second.concat()),
            ]
        }
    }
}
