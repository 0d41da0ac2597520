//! Removing every field that a custom option marks, at any depth and inside `Any`.

use std::error::Error;

use wireview::reflect::{Field, Kind, Message, Schema, Value};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Each `Any` starts a new message, to which the library's depth limit applies afresh.
const MAX_DEPTH: usize = 100;

pub struct Scrubber<'s> {
    schema: &'s Schema,
    /// The option, which is an extension of `FieldOptions`.
    mark: Field<'s>,
}

impl<'s> Scrubber<'s> {
    /// `option` is the full name of a `bool` option of fields.
    pub fn new(schema: &'s Schema, option: &str) -> Result<Self> {
        let options = schema.message("google.protobuf.FieldOptions");
        match options.and_then(|options| options.field(&format!("[{option}]"))) {
            Some(mark) if mark.kind() == Kind::Bool => Ok(Self { schema, mark }),
            _ => Err(format!("the schema has no bool option of fields named {option}").into()),
        }
    }

    /// The message without its marked fields. Unknown fields stay.
    pub fn scrub(&self, message: &Message<'s, '_>) -> Result<Vec<u8>> {
        self.message(message, 0)
    }

    fn message(&self, message: &Message<'s, '_>, depth: usize) -> Result<Vec<u8>> {
        if depth > MAX_DEPTH {
            return Err(format!("messages nest more than {MAX_DEPTH} deep").into());
        }
        if message.message_type().name() == "google.protobuf.Any" {
            return self.any(message, depth);
        }
        let mut editor = message.edit()?;
        // Fields that read as absent are cleared too: the bytes may still hold a member of a oneof
        // that a later one has replaced.
        for field in message.message_type().fields() {
            let name = field.name();
            if matches!(
                field.options()?.get_field(self.mark)?,
                Some(Value::Bool(true))
            ) {
                editor.clear(name)?;
            } else if matches!(field.kind(), Kind::Message(_) | Kind::Group(_)) {
                editor.clear(name)?;
                match message.get_field(field)? {
                    Some(Value::List(list)) => {
                        for element in list {
                            self.put(element?, depth, |value| {
                                editor.append(name, value).map(drop)
                            })?;
                        }
                    }
                    Some(Value::Map(map)) => {
                        for entry in map {
                            let (key, value) = entry?;
                            let path = format!("{name}[{}]", spell(&key)?);
                            self.put(value, depth, |value| editor.set(&path, value).map(drop))?;
                        }
                    }
                    Some(value) => {
                        self.put(value, depth, |value| editor.set(name, value).map(drop))?
                    }
                    None => {}
                }
            }
        }
        Ok(editor.finish()?)
    }

    /// Hands `value` to `store`, scrubbed if it is a message.
    fn put(
        &self,
        value: Value<'s, '_>,
        depth: usize,
        store: impl FnOnce(Value<'_, '_>) -> std::result::Result<(), wireview::reflect::Error>,
    ) -> Result<()> {
        Ok(match value {
            Value::Message(inner) => store(Value::Bytes(&self.message(&inner, depth + 1)?)),
            other => store(other),
        }?)
    }

    /// An `Any` of a type that the schema lacks may hold anything, so it is refused.
    fn any(&self, any: &Message<'s, '_>, depth: usize) -> Result<Vec<u8>> {
        let (Some(Value::String(url)), Some(Value::Bytes(payload))) =
            (any.get("type_url")?, any.get("value")?)
        else {
            return Err("this schema's Any is not Google's".into());
        };
        let mut editor = any.edit()?;
        if payload.is_empty() {
            return Ok(editor.clear("value")?.finish()?);
        }
        let ty = url
            .rsplit('/')
            .next()
            .and_then(|name| self.schema.message(name));
        let ty = ty.ok_or_else(|| format!("an Any holds {url:?}, which the schema lacks"))?;
        let scrubbed = self.message(&ty.parse(payload)?, depth + 1)?;
        Ok(editor.set("value", &scrubbed)?.finish()?)
    }
}

/// A key as a path has it.
fn spell(key: &Value<'_, '_>) -> Result<String> {
    Ok(match key {
        Value::String(text) => format!("{text:?}"),
        Value::Bytes(bytes) => format!("\"{}\"", bytes.escape_ascii()),
        Value::Bool(truth) => truth.to_string(),
        Value::I32(number) => number.to_string(),
        Value::I64(number) => number.to_string(),
        Value::U32(number) => number.to_string(),
        Value::U64(number) => number.to_string(),
        other => return Err(format!("{other:?} is no key").into()),
    })
}
