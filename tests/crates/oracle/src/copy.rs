//! Writing again what reflection has read, for the naive decoder to judge.

use wireview::raw;
use wireview::reflect::{Error, Field, Kind, Label, Message, Unread, Value, Visitor};

use crate::write;

/// The values that reflection reads, written by the naive writer.
pub fn by_values(message: &Message<'_, '_>) -> Vec<u8> {
    let fields = message.fields().map(Result::unwrap);
    Vec::from_iter(fields.flat_map(|(field, value)| rewrite_field(field, value)))
}

fn rewrite_field(field: Field<'_>, value: Value<'_, '_>) -> Vec<u8> {
    let (number, kind) = (field.number(), field.kind());
    let zigzag = |number: i64| ((number << 1) ^ (number >> 63)) as u64;
    let bits = match (value, kind) {
        (Value::List(list), _) => {
            let elements = list.iter().map(Result::unwrap);
            assert_eq!(elements.clone().count(), list.len());
            return Vec::from_iter(elements.flat_map(|element| rewrite_field(field, element)));
        }
        (Value::Map(map), Kind::Message(entry)) => {
            let part = |nth, value| rewrite_field(entry.field_by_number(nth).unwrap(), value);
            return Vec::from_iter(map.iter().map(Result::unwrap).flat_map(|(key, value)| {
                write::len(number, &[part(1, key), part(2, value)].concat())
            }));
        }
        (Value::Message(inner), Kind::Group(_)) => return write::group(number, &by_values(&inner)),
        (Value::Message(inner), _) => return write::len(number, &by_values(&inner)),
        (Value::String(text), _) => return write::len(number, text.as_bytes()),
        (Value::Bytes(bytes), _) => return write::len(number, bytes),
        (Value::I32(number), Kind::Sint32) => zigzag(number.into()),
        (Value::I64(number), Kind::Sint64) => zigzag(number),
        (Value::I32(number) | Value::Enum(number), _) => number as u64,
        (Value::I64(number), _) => number as u64,
        (Value::U32(number), _) => number.into(),
        (Value::U64(number), _) => number,
        (Value::F32(number), _) => number.to_bits().into(),
        (Value::F64(number), _) => number.to_bits(),
        (Value::Bool(truth), _) => truth.into(),
        (other, _) => unreachable!("{other:?} in {field:?}"),
    };
    let wire_type = match kind {
        Kind::Double | Kind::Fixed64 | Kind::Sfixed64 => 1,
        Kind::Float | Kind::Fixed32 | Kind::Sfixed32 => 5,
        _ => 0,
    };
    write::number(number, wire_type, bits)
}

/// What a visit gives, without the fields whose number is a multiple of `skipped`.
pub fn by_visitor(message: Unread<'_, '_>, skipped: u32) -> Result<Vec<u8>, Error> {
    let mut copy = Copy {
        bytes: Vec::new(),
        key: Vec::new(),
        skipped,
    };
    message.visit(&mut copy).map(|()| copy.bytes)
}

struct Copy {
    bytes: Vec<u8>,
    /// That of the entry whose value comes next.
    key: Vec<u8>,
    skipped: u32,
}

/// The key or the value of a map's entries. For any other field it is that field.
fn part(field: Field<'_>, number: u32) -> Field<'_> {
    match (field.label(), field.kind()) {
        (Label::Map, Kind::Message(entry)) => entry.field_by_number(number).unwrap(),
        _ => field,
    }
}

impl Copy {
    fn add(&mut self, field: Field<'_>, value: Vec<u8>) {
        assert!(self.wants(field), "{field:?} was not skipped");
        self.bytes.extend(match field.label() {
            Label::Map => write::len(
                field.number(),
                &[std::mem::take(&mut self.key), value].concat(),
            ),
            _ => value,
        });
    }
}

impl<'s, 'a> Visitor<'s, 'a> for Copy {
    type Error = Error;

    fn wants(&mut self, field: Field<'s>) -> bool {
        field.number().checked_rem(self.skipped) != Some(0)
    }

    fn value(&mut self, field: Field<'s>, value: Value<'s, 'a>) -> Result<(), Error> {
        self.add(field, rewrite_field(part(field, 2), value));
        Ok(())
    }

    fn message(&mut self, field: Field<'s>, message: Unread<'s, 'a>) -> Result<(), Error> {
        let (inner, holder) = (by_visitor(message, self.skipped)?, part(field, 2));
        let wrap = if let Kind::Group(_) = holder.kind() {
            write::group
        } else {
            write::len
        };
        self.add(field, wrap(holder.number(), &inner));
        Ok(())
    }

    fn key(&mut self, field: Field<'s>, key: Value<'s, 'a>) -> Result<(), Error> {
        self.key = rewrite_field(part(field, 1), key);
        Ok(())
    }

    fn unknown(&mut self, message: Unread<'s, 'a>) -> Result<(), Error> {
        for field in message.parse()?.unknown_fields() {
            let field = field?;
            self.bytes.extend(match field.value() {
                raw::Value::Varint(bits) => write::number(field.number(), 0, bits),
                raw::Value::I64(bits) => write::number(field.number(), 1, bits),
                raw::Value::I32(bits) => write::number(field.number(), 5, bits.into()),
                raw::Value::Len(bytes) => write::len(field.number(), bytes),
                raw::Value::Group(bytes) => write::group(field.number(), bytes),
            });
        }
        Ok(())
    }
}
