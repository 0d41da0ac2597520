//! prost-reflect's side of the benchmark.

use std::convert::Infallible;

use anyhow::{Context, Result};
use bench_suite::{Case, Contestant, Entry, Question, Role, Schema, Term, Test, Workload};
use prost_reflect::{
    DescriptorPool, DynamicMessage, FieldDescriptor, Kind, MapKey, MessageDescriptor, Value,
};

const PROST_REFLECT: Contestant = Contestant {
    name: "prost-reflect",
    role: Role::Peer,
};

/// Adds prost-reflect's cases for one schema.
pub fn enter(cases: &mut Vec<Case>, schema: &Schema, descriptor_set: &[u8]) -> Result<()> {
    let name = format!("{}.{}", schema.name, schema.root);
    let root = DescriptorPool::decode(descriptor_set)?.get_message_by_name(&name);
    let root: &MessageDescriptor = Box::leak(Box::new(root.context(name)?));
    let decode = move |bytes| DynamicMessage::decode(root.clone(), bytes);
    let mut entry = Entry::new(cases, schema.name, PROST_REFLECT);
    // Only decoding is timed, though wireview has to walk the values too.
    entry.parse(Workload::ReadLoaded, decode, |message| {
        Ok::<_, Infallible>(read_all(message))
    });

    if let Some(question) = Question::about(schema.name) {
        let (each, record) = resolve(root, question.each)?;
        let (path, _) = resolve(&record, question.path)?;
        entry.read(Workload::Query, decode, move |message| {
            Ok::<_, Infallible>(count(message, each, &|record| {
                passes(record, path, question.test)
            }))
        });
    }
    Ok(())
}

/// The fields of a path, and the last message type on it.
fn resolve(
    root: &MessageDescriptor,
    path: &str,
) -> Result<(&'static [FieldDescriptor], MessageDescriptor)> {
    let (mut fields, mut message) = (Vec::new(), root.clone());
    for name in path.split_terminator('.') {
        let field = message.get_field_by_name(name).context(name.to_owned())?;
        if let Kind::Message(inner) = field.kind() {
            message = inner;
        }
        fields.push(field);
    }
    Ok((fields.leak(), message))
}

fn values(value: &Value) -> &[Value] {
    value.as_list().unwrap_or(std::slice::from_ref(value))
}

fn count(
    message: &DynamicMessage,
    each: &[FieldDescriptor],
    passes: &impl Fn(&DynamicMessage) -> bool,
) -> u64 {
    let [field, further @ ..] = each else {
        return passes(message).into();
    };
    let held = message.get_field(field);
    let inner = values(&held).iter().filter_map(Value::as_message);
    inner.map(|inner| count(inner, further, passes)).sum()
}

fn passes(message: &DynamicMessage, path: &[FieldDescriptor], test: Test) -> bool {
    values(&message.get_field(&path[0]))
        .iter()
        .any(|value| match (value, test) {
            (Value::Message(inner), _) => passes(inner, &path[1..], test),
            (Value::String(text), Test::Is(wanted)) => text == wanted,
            (&Value::U64(number), Test::Above(bound)) => i128::from(number) > bound.into(),
            (number, Test::Above(bound)) => term(number) as i64 > bound,
            _ => false,
        })
}

fn read_all(message: &DynamicMessage) -> u64 {
    message
        .fields()
        .map(|(_, value)| term(value))
        .fold(1, u64::wrapping_add)
}

fn term(value: &Value) -> u64 {
    match value {
        Value::Bool(truth) => truth.term(),
        Value::I32(number) | Value::EnumNumber(number) => number.term(),
        Value::I64(number) => number.term(),
        Value::U32(number) => number.term(),
        Value::U64(number) => number.term(),
        Value::F32(number) => number.term(),
        Value::F64(number) => number.term(),
        Value::String(text) => text.term(),
        Value::Bytes(bytes) => bytes.term(),
        Value::Message(message) => read_all(message),
        Value::List(list) => list.iter().map(term).fold(0, u64::wrapping_add),
        Value::Map(map) => {
            let keys = map.keys().map(|key: &MapKey| term(&key.clone().into()));
            keys.chain(map.values().map(term))
                .fold(0, u64::wrapping_add)
        }
    }
}
