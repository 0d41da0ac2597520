//! Any descriptor set through `Schema::load`, and then any payload through the types that it has.
//!
//! Raw bytes seldom make a set that loads. So the first byte says whether the input is a set as it
//! stands, or the choices from which `descriptors` builds one. What is left makes the payloads.

#![no_main]

#[path = "reflect/descriptors.rs"]
mod descriptors;

use std::collections::BTreeSet;

use arbitrary::Unstructured;
use wireview::json::Options;
use wireview::reflect::{Error, Kind, Label, Message, MessageType, Schema, Unread, Value};
use wireview_test_oracle::{copy, read, write};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [pick, rest @ ..] = data else { return };
    let mut dice = Unstructured::new(rest);
    let set = match pick % 8 {
        0 => rest.to_vec(),
        1 => {
            let set = descriptors::set(&mut dice);
            damaged(set, &mut dice)
        }
        _ => descriptors::set(&mut dice),
    };
    let schema = match Schema::load(&set) {
        Ok(schema) => schema,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let reads_back = schema.messages().all(json_reads_back);
    for message_type in schema.messages() {
        assert_eq!(schema.message(message_type.name()), Some(message_type));
        check_type(message_type);
        let mut bytes = payload(message_type, &mut dice, 3);
        if dice.ratio(7, 8) == Ok(false) {
            bytes = damaged(bytes, &mut dice);
        }
        check_payload(message_type, &bytes, reads_back);
    }
});

fn damaged(mut bytes: Vec<u8>, dice: &mut Unstructured<'_>) -> Vec<u8> {
    if let Ok(at) = dice.choose_index(bytes.len()) {
        bytes[at] = dice.arbitrary().unwrap_or(0);
    }
    bytes
}

/// JSON cannot be read back if fields share a name or take one that JSON keeps for itself, or if a
/// well-known type demands more of its fields than Google's does.
fn json_reads_back(message_type: MessageType<'_>) -> bool {
    let well_known = message_type.name().strip_prefix("google.protobuf.");
    let mut names = BTreeSet::from(["@type"]);
    message_type.fields().all(|field| {
        let is_demanding = well_known.is_some_and(|name| {
            field.label() == Label::Required || (field.oneof().is_some() && name != "Value")
        });
        names.insert(field.json_name()) && !is_demanding
    })
}

/// Every way to find a field or an enum value leads to the same one.
fn check_type(message_type: MessageType<'_>) {
    let numbers: Vec<_> = message_type.fields().map(|field| field.number()).collect();
    assert!(numbers.is_sorted_by(|a, b| a < b));
    // Only the extensions of a MessageSet, which need no tag, have more than 29 bits.
    let bits = |field: wireview::reflect::Field<'_>| {
        if field.name().starts_with('[') {
            31
        } else {
            29
        }
    };
    assert!(
        message_type
            .fields()
            .all(|field| (1..1 << bits(field)).contains(&field.number()))
    );
    for field in message_type.fields() {
        assert_eq!(message_type.field_by_number(field.number()), Some(field));
        assert_eq!(message_type.field(field.name()), Some(field));
        assert!(field.oneof().is_none() || field.label() == Label::Optional);
        if let Some(default) = field.default_value() {
            assert!(fits(&default, field.kind()), "{field:?} has {default:?}");
        }
        if let Kind::Enum(enum_type) = field.kind() {
            for (number, name) in enum_type.values() {
                assert_eq!(enum_type.value_number(name), Some(number));
            }
        }
    }
}

fn fits(value: &Value<'_, '_>, kind: Kind<'_>) -> bool {
    match (value, kind) {
        (Value::Message(message), Kind::Message(declared) | Kind::Group(declared)) => {
            message.message_type() == declared
        }
        pair => matches!(
            pair,
            (Value::I32(_), Kind::Int32 | Kind::Sint32 | Kind::Sfixed32)
                | (Value::I64(_), Kind::Int64 | Kind::Sint64 | Kind::Sfixed64)
                | (Value::U32(_), Kind::Uint32 | Kind::Fixed32)
                | (Value::U64(_), Kind::Uint64 | Kind::Fixed64)
                | (Value::F32(_), Kind::Float)
                | (Value::F64(_), Kind::Double)
                | (Value::Bool(_), Kind::Bool)
                | (Value::Enum(_), Kind::Enum(_))
                | (Value::String(_), Kind::String)
                | (Value::Bytes(_), Kind::String | Kind::Bytes)
        ),
    }
}

/// A few fields of the type, mostly with their own wire types.
fn payload(message_type: MessageType<'_>, dice: &mut Unstructured<'_>, depth: u8) -> Vec<u8> {
    let has_tag = |field: &wireview::reflect::Field<'_>| field.number() < 1 << 29;
    let fields: Vec<_> = message_type.fields().filter(has_tag).collect();
    let mut bytes = Vec::new();
    for _ in 0..dice.int_in_range(0..=depth + 1).unwrap_or(0) {
        let Ok(field) = dice.choose(&fields) else {
            break;
        };
        let (number, bits) = (field.number(), dice.arbitrary::<i8>().unwrap_or(0) as u64);
        bytes.extend(match field.kind() {
            _ if bits == 100 => write::number(number, 0, bits),
            _ if bits % 16 == 15 => write::len(number, dice.bytes(4).unwrap_or_default()),
            Kind::Message(_) | Kind::Group(_) if depth == 0 => Vec::new(),
            Kind::Message(inner) => write::len(number, &payload(inner, dice, depth - 1)),
            Kind::Group(inner) => write::group(number, &payload(inner, dice, depth - 1)),
            Kind::String | Kind::Bytes => {
                let texts = ["", "a", "a_b", "x/p.A", "x/google.protobuf.Value"];
                write::len(number, texts[bits as usize % texts.len()].as_bytes())
            }
            Kind::Double | Kind::Fixed64 | Kind::Sfixed64 => write::number(number, 1, bits),
            Kind::Float | Kind::Fixed32 | Kind::Sfixed32 => write::number(number, 5, bits),
            _ => write::number(number, 0, bits),
        });
    }
    bytes
}

fn check_payload(message_type: MessageType<'_>, bytes: &[u8], reads_back: bool) {
    let message = match message_type.parse(bytes) {
        Ok(message) => message,
        Err(error) => return check_error(&error, bytes),
    };
    assert!(read::records(bytes).is_some(), "the judge refuses this");
    assert!(!format!("{message:?}").is_empty());
    let options = Options::new();
    let unread = Unread::new(message_type, bytes).unwrap();
    let has_tags = message_type.fields().all(|field| field.number() < 1 << 29);
    let [one_pass, merged] =
        [unread, unread.merged()].map(|one| has_tags.then(|| copy::by_visitor(one, 0)));
    let (walked, printed) = (walk(&message), message.to_json(&options));
    if let Err(error) = message.validate() {
        // JSON has a heap, so it is free of the bound on split messages.
        assert!(printed.is_err() || error.kind() == Some(wireview::ErrorKind::TooManySplits));
        return check_error(&error, bytes);
    }
    walked.expect("no read fails once `validate` has passed");
    let is_again = |error: Error| error.kind() == Some(wireview::ErrorKind::OccursAgain);
    assert!(
        merged.is_none_or(|copy| copy.is_ok())
            && one_pass.and_then(Result::err).is_none_or(is_again)
    );
    // A valid message may still have no JSON form.
    if let (Ok(text), true) = (printed, reads_back) {
        let again = message_type.json_to_wire(&text, &options).expect(&text);
        let again = message_type.parse(&again).unwrap().to_json(&options);
        // Any number of `NullValue` prints as `null`, which reads back as zero.
        assert!(
            again.as_ref().unwrap() == &text || text.contains("null"),
            "{text} {again:?}"
        );
    }
}

fn check_error(error: &Error, bytes: &[u8]) {
    assert!(error.kind().is_some() && error.path().is_some(), "{error}");
    assert!(
        error.offset().is_some_and(|offset| offset <= bytes.len()),
        "{error}"
    );
}

/// Reads every value, and checks it against the type of its field.
fn walk(message: &Message<'_, '_>) -> Result<(), Error> {
    let one = |value: Value<'_, '_>, kind: Kind<'_>| {
        assert!(fits(&value, kind), "{value:?} is no {kind}");
        match value {
            Value::Message(inner) => walk(&inner),
            _ => Ok(()),
        }
    };
    for found in message.fields() {
        let (field, value) = found?;
        assert!(message.get(field.name())?.is_some());
        match (field.label(), value, field.kind()) {
            (Label::Repeated, Value::List(list), kind) => {
                list.iter().try_for_each(|item| one(item?, kind))?;
            }
            (Label::Map, Value::Map(map), Kind::Message(entry)) => {
                let kind = |number| entry.field_by_number(number).unwrap().kind();
                for pair in map.iter() {
                    let (key, value) = pair?;
                    one(key, kind(1))?;
                    one(value, kind(2))?;
                }
            }
            (label, value, kind) => {
                assert!(!matches!(label, Label::Repeated | Label::Map));
                one(value, kind)?;
            }
        }
    }
    message
        .unknown_fields()
        .try_for_each(|field| field.map(drop))
}
