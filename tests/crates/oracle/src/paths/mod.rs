//! Random paths, followed in a message that was decoded in full, against queries and edits.

mod edits;
mod queries;

use wireview::reflect::{self, Kind, MessageType};

pub use self::edits::check_edits;
pub use self::queries::check_query;
use crate::generate::Generator;
use crate::model::{Message, Value};
use crate::read;
use crate::schema::{Field, Label, Schema, Type};

#[derive(Clone)]
enum Pick {
    All,
    Nth(usize),
    Key(Value),
}

/// One field of a path. Only its name and the signs of its numbers come from wireview.
#[derive(Clone)]
struct Step<'s> {
    field: &'static Field,
    reflected: reflect::Field<'s>,
    pick: Pick,
}

impl<'s> Step<'s> {
    /// The field of its values, which for a map is the entry's second.
    fn value_field(&self) -> (&'static Field, reflect::Field<'s>) {
        self.entry_field(2).unwrap_or((self.field, self.reflected))
    }

    fn entry_field(&self, number: u32) -> Option<(&'static Field, reflect::Field<'s>)> {
        let (Label::Map, Kind::Message(entry)) = (self.field.label, self.reflected.kind()) else {
            return None;
        };
        Some((
            self.field.ty.nested()?.field(number)?,
            entry.field_by_number(number)?,
        ))
    }

    fn inner(&self) -> Option<(MessageType<'s>, &'static Schema)> {
        let (field, reflected) = self.value_field();
        match reflected.kind() {
            Kind::Message(ty) | Kind::Group(ty) => Some((ty, field.ty.nested()?)),
            _ => None,
        }
    }

    /// Whether the element at `nth`, or this entry, is meant.
    fn picks(&self, nth: usize, element: &Value) -> bool {
        match &self.pick {
            Pick::All => true,
            Pick::Nth(wanted) => *wanted == nth,
            Pick::Key(key) => format!("{key:?}") == format!("{:?}", part(element, 1)),
        }
    }

    /// Whether it means one value, which has a default.
    fn is_single(&self) -> bool {
        !self.field.is_list() || matches!(self.pick, Pick::Key(_))
    }

    /// The values that it leads to.
    fn values<'m>(&self, message: &'m Message) -> Vec<&'m Value> {
        let picked = (message.values(self.field).into_iter().enumerate())
            .filter(|&(nth, element)| self.picks(nth, element));
        let is_map = self.field.label == Label::Map;
        picked
            .map(|(_, element)| if is_map { part(element, 2) } else { element })
            .collect()
    }
}

fn inside(value: &Value) -> &Message {
    let Value::Message(message) = value else {
        unreachable!("{value:?} is no message")
    };
    message
}

/// The key or the value of an entry.
fn part(entry: &Value, number: u32) -> &Value {
    &inside(entry).fields[&number][0]
}

/// A path that mostly follows what the message has. It ends early if a message has no fields.
fn random_path<'s>(
    ty: MessageType<'s>,
    message: &Message,
    dice: &mut Generator<'_>,
) -> Vec<Step<'s>> {
    let present = Vec::from_iter(
        message
            .fields
            .keys()
            .filter_map(|&number| message.schema.field(number)),
    );
    let field = match dice.below(4) {
        1.. if !present.is_empty() => Some(present[dice.below(present.len())]),
        _ => message
            .schema
            .fields
            .get(dice.below(message.schema.fields.len())),
    };
    let Some(field) = field else {
        return Vec::new();
    };
    let elements = message.values(field);
    let pick = match (field.label, dice.below(2)) {
        (Label::Map, 0) => {
            let absent = Value::zero(&field.ty);
            let entry = elements.get(dice.below(elements.len() + 1)).copied();
            Pick::Key(part(entry.unwrap_or(&absent), 1).clone())
        }
        (Label::Packed | Label::Unpacked, 0) => Pick::Nth(dice.below(elements.len() + 1)),
        _ => Pick::All,
    };
    let reflected = ty.field_by_number(field.number).unwrap();
    let mut path = vec![Step {
        field,
        reflected,
        pick,
    }];
    if let Some((ty, schema)) = path[0].inner().filter(|_| dice.below(5) > 0) {
        let (values, absent) = (path[0].values(message), Message::new(schema));
        let inner = values
            .get(dice.below(values.len()))
            .map_or(&absent, |value| inside(value));
        path.extend(random_path(ty, inner, dice));
    }
    path
}

fn spell_path(path: &[Step<'_>]) -> String {
    let steps = path
        .iter()
        .map(|step| match (&step.pick, step.entry_field(1)) {
            (Pick::Key(key), Some((_, field))) => format!(
                "{}[{}]",
                step.reflected.json_name(),
                spell(key, field.kind())
            ),
            (Pick::Nth(nth), _) => format!("{}[{nth}]", step.reflected.name()),
            (_, Some(_)) => format!("{}[*]", step.reflected.name()),
            _ => step.reflected.name().into(),
        });
    Vec::from_iter(steps).join(".")
}

/// A scalar, in a form that is ordered as its type is.
#[derive(PartialEq, PartialOrd)]
enum Meaning<'v> {
    Integer(i128),
    Float(f64),
    Bytes(&'v [u8]),
}

fn meaning<'v>(value: &'v Value, kind: Kind<'_>) -> Meaning<'v> {
    let bits = match value {
        Value::Bits(bits) => *bits,
        Value::Bytes(bytes) => return Meaning::Bytes(bytes),
        Value::Message(_) => unreachable!("a message is no scalar"),
    };
    Meaning::Integer(match kind {
        Kind::Float => return Meaning::Float(f32::from_bits(bits as u32).into()),
        Kind::Double => return Meaning::Float(f64::from_bits(bits)),
        Kind::Sint32 | Kind::Sint64 if bits % 2 == 1 => -i128::from(bits / 2) - 1,
        Kind::Sint32 | Kind::Sint64 => (bits / 2).into(),
        Kind::Sfixed32 => (bits as i32).into(),
        Kind::Int32 | Kind::Int64 | Kind::Sfixed64 | Kind::Enum(_) => (bits as i64).into(),
        _ => bits.into(),
    })
}

fn spell(value: &Value, kind: Kind<'_>) -> String {
    match meaning(value, kind) {
        Meaning::Integer(number) if kind == Kind::Bool => (number == 1).to_string(),
        Meaning::Integer(number) => number.to_string(),
        Meaning::Float(number) => format!("{number:e}"),
        // In quotes these could also be base64, or hex.
        Meaning::Bytes(bytes @ [_, ..]) if kind == Kind::Bytes && bytes.is_ascii() => format!(
            "0x{}",
            String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")))
        ),
        Meaning::Bytes(bytes) => format!(
            "\"{}\"",
            String::from_iter(bytes.iter().map(|byte| format!("\\x{byte:02x}")))
        ),
    }
}

/// What a field that is not set stands for.
fn default_of(field: &Field, is_map_value: bool) -> Value {
    match &field.ty {
        Type::Closed(numbers) if !is_map_value => Value::Bits(i64::from(numbers[0]) as u64),
        ty => Value::zero(ty),
    }
}

/// An encoding that is equal for equal messages, in whatever order their unknown fields are.
fn canonical(message: &Message) -> Vec<u8> {
    fn tidy(message: &mut Message) {
        let records = read::records(&message.unknown).unwrap();
        let mut unknown = Vec::from_iter(records.iter().map(|record| match record.wire_type {
            0 => crate::write::number(record.number, 0, record.bits),
            _ => record.whole.to_vec(),
        }));
        unknown.sort();
        message.unknown = unknown.concat();
        for value in message.fields.values_mut().flatten() {
            if let Value::Message(inner) = value {
                tidy(inner);
            }
        }
    }
    let mut message = message.clone();
    tidy(&mut message);
    message.encode()
}

/// An unusual encoding and its meaning, unless it is split beyond the limits of views.
fn random_input(schema: &'static Schema, dice: &mut Generator<'_>) -> Option<(Vec<u8>, Message)> {
    let input = dice.input(schema);
    let message = read::decode(schema, &input).unwrap();
    message.fits_views().then_some((input, message))
}
