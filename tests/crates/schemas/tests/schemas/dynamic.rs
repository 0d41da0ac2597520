//! What the tests of run-time schemas share, and the tests of their JSON.

use serde_json::json;
use wireview::json::{ErrorKind, Options, Value as Json};
use wireview::reflect::{Error, Message, Schema, Value};
use wireview_test_support::cases::unhex;

pub fn load(name: &str) -> Schema {
    Schema::load(&wireview_test_schemas::descriptor_set(name)).unwrap()
}

/// Reads every field by its name, at every depth, and counts the numbers, strings and bytes.
pub fn read_all(message: &Message<'_, '_>) -> Result<u64, Error> {
    fn count(value: &Value<'_, '_>) -> Result<u64, Error> {
        match value {
            Value::Message(message) => read_all(message),
            Value::List(list) => list.iter().map(|value| count(&value?)).sum(),
            Value::Map(map) => map.iter().map(|entry| Ok(1 + count(&entry?.1)?)).sum(),
            _ => Ok(1),
        }
    }
    let fields = message.message_type().fields();
    fields
        .map(|field| message.get(field.name())?.as_ref().map_or(Ok(0), count))
        .sum()
}

/// The first place where two JSON values differ. Numbers are compared by value.
pub fn difference(ours: &Json, googles: &Json) -> Option<String> {
    let inside = |step: &dyn std::fmt::Display, a, b| Some(format!("/{step}{}", difference(a, b)?));
    match (ours, googles) {
        (Json::Object(a), Json::Object(b))
            if a.len() == b.len() && a.keys().all(|key| b.contains_key(key)) =>
        {
            a.iter()
                .find_map(|(key, value)| inside(key, value, &b[key]))
        }
        (Json::Array(a), Json::Array(b)) if a.len() == b.len() => a
            .iter()
            .zip(b)
            .enumerate()
            .find_map(|(at, (a, b))| inside(&at, a, b)),
        (Json::Number(a), Json::Number(b)) if a.as_f64() == b.as_f64() => None,
        _ => (ours != googles).then(|| {
            format!(
                ": {:.200} is not {:.200}",
                ours.to_string(),
                googles.to_string()
            )
        }),
    }
}

#[track_caller]
fn converts(schema: &Schema, name: &str, hex: &str, json: &Json) {
    let (ty, bytes, options) = (schema.message(name).unwrap(), unhex(hex), Options::new());
    let message = ty.parse(&bytes).unwrap();
    let mut written = Vec::new();
    message.write_json(&mut written, &options).unwrap();
    assert_eq!(&serde_json::from_slice::<Json>(&written).unwrap(), json);
    assert_eq!(&message.to_json_value(&options).unwrap(), json);
    assert_eq!(ty.json_to_wire(&json.to_string(), &options).unwrap(), bytes);
    assert_eq!(ty.json_value_to_wire(json, &options).unwrap(), bytes);
}

#[test]
fn extensions_come_from_the_set() {
    let json = json!({"score": 1, "[groups_extensions.weights]": [-1], "[groups_extensions.Plugin.plugin]": {}});
    converts(
        &load("groups_extensions"),
        "groups_extensions.Survey",
        "1801 a2060101 c23e00",
        &json,
    );
}

#[test]
fn any_and_well_known_types_come_from_the_set() {
    let schema = load("googles");
    let json =
        json!({"detail": {"@type": "/googles.Event", "took": "2s"}, "at": "1970-01-01T00:00:01Z"});
    let hex = "0a16 0a0e2f676f6f676c65732e4576656e74 1204 12020802 3a020801";
    converts(&schema, "googles.Event", hex, &json);

    let event = schema.message("googles.Event").unwrap();
    let error = event.json_to_wire(r#"{"detail": {"@type": "/gone.Type"}}"#, &Options::new());
    assert_eq!(error.unwrap_err().kind(), ErrorKind::UnknownType);
}

#[test]
fn declared_defaults_are_values() {
    let schema = load("wire");
    let defaults = schema
        .message("cases2.Defaults")
        .unwrap()
        .fields()
        .map(|field| field.default_value());
    assert!(matches!(
        Vec::from_iter(defaults)[..],
        [
            Some(Value::I32(-7)),
            Some(Value::U64(u64::MAX)),
            Some(Value::F64(f64::NEG_INFINITY)),
            Some(Value::Bool(true)),
            Some(Value::String("café")),
            Some(Value::Bytes(b"\x00\xff")),
            Some(Value::Enum(5)),
            None,
        ]
    ));
}
