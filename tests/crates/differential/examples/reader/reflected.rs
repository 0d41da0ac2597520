//! Reading by a schema that is loaded at run time.

use std::error::Error;

use serde_json::{Map, Value as Json, json};
use wireview::json::Options;
use wireview::raw;
use wireview::reflect::{Label, Message, MessageType, Value};

type Outcome = Result<Json, Box<dyn Error>>;

/// What each way of reading gives for `bytes`, and for Google's JSON of them if there is any.
pub fn outcomes(
    message_type: MessageType<'_>,
    bytes: &[u8],
    text: Option<&str>,
) -> Vec<(&'static str, Outcome)> {
    let options = Options::new();
    let walk = || {
        let message = message_type.parse(bytes)?;
        // The walk comes first, so that malformed payloads get it too.
        let tree = tree(&message);
        message.validate()?;
        Ok(tree.expect("no read fails once `validate` has passed"))
    };
    let print = || Ok(message_type.parse(bytes)?.to_json(&options)?.into());
    let parse = |text| Ok(hex::encode(message_type.json_to_wire(text, &options)?).into());
    let mut outcomes = vec![("reflection", walk()), ("reflection to JSON", print())];
    outcomes.extend(text.map(|text| ("reflection from JSON", parse(text))));
    outcomes
}

/// The message in the form that `python/tree.py` describes.
fn tree(message: &Message<'_, '_>) -> Outcome {
    let mut fields = Map::new();
    for found in message.fields() {
        let (field, value) = found?;
        let value = plain(value)?;
        let is_unset = match field.label() {
            Label::Implicit => value == 0 || value == "",
            Label::Repeated => value == json!([]),
            Label::Map => value == json!({}),
            _ => false,
        };
        if !is_unset {
            fields.insert(field.number().to_string(), value);
        }
    }
    let mut unknown = Vec::new();
    for field in message.unknown_fields() {
        let field = field?;
        let declared = message.message_type().field_by_number(field.number());
        unknown.push(match (declared.map(|field| field.label()), field.value()) {
            (Some(Label::Map), raw::Value::Len(_)) => json!([field.number(), "entry"]),
            _ => unknown_field(field)?,
        });
    }
    if !unknown.is_empty() {
        fields.insert("unknown".into(), unknown.into());
    }
    Ok(fields.into())
}

fn plain(value: Value<'_, '_>) -> Outcome {
    let float = |number: f64| match number.is_nan() {
        true => json!("NaN"),
        false => json!(number.to_bits()),
    };
    Ok(match value {
        Value::I32(number) | Value::Enum(number) => number.into(),
        Value::I64(number) => number.into(),
        Value::U32(number) => number.into(),
        Value::U64(number) => number.into(),
        Value::F32(number) => float(number.into()),
        Value::F64(number) => float(number),
        Value::Bool(truth) => u8::from(truth).into(),
        Value::String(text) => hex::encode(text).into(),
        Value::Bytes(bytes) => hex::encode(bytes).into(),
        Value::Message(message) => tree(&message)?,
        Value::List(list) => list.iter().map(|item| plain(item?)).collect::<Outcome>()?,
        Value::Map(map) => {
            let mut entries = Map::new();
            for entry in map.iter() {
                let (key, value) = entry?;
                entries.insert(plain(key)?.to_string(), plain(value)?);
            }
            entries.into()
        }
        other => unreachable!("{other:?} is newer than this test"),
    })
}

fn unknown_field(field: raw::Field<'_>) -> Outcome {
    let (wire_type, value) = match field.value() {
        raw::Value::Varint(bits) => (0, bits.into()),
        raw::Value::I64(bits) => (1, bits.into()),
        raw::Value::Len(bytes) => (2, hex::encode(bytes).into()),
        raw::Value::Group(_) => {
            let fields = field.fields().into_iter().flatten();
            (
                3,
                fields
                    .map(|field| unknown_field(field?))
                    .collect::<Outcome>()?,
            )
        }
        raw::Value::I32(bits) => (5, bits.into()),
    };
    Ok(json!([field.number(), wire_type, value]))
}
