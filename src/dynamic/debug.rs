//! `Debug` for messages: the values of the fields that are there, and errors where they occur.

use core::fmt::{self, Debug, Formatter};

use super::{Node, Value};
use crate::Result;
use crate::schema::{Field, Label};

impl Debug for Node<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = self
            .message_type
            .name()
            .rsplit('.')
            .next()
            .unwrap_or_default();
        let mut out = f.debug_struct(name);
        for (position, field) in self.message_type.fields().iter().enumerate() {
            let slot = match self.lookup(field) {
                Ok(Some(slot)) => slot,
                Ok(None) if field.label == Label::Implicit => 0,
                Ok(None) => continue,
                Err(error) => return out.field("error", &error).finish_non_exhaustive(),
            };
            out.field(
                self.message_type.field_name(position),
                &Contents {
                    node: *self,
                    field,
                    slot,
                },
            );
        }
        out.finish()
    }
}

/// All that a field holds.
struct Contents<'s, 'a> {
    node: Node<'s, 'a>,
    field: &'s Field,
    slot: u64,
}

impl Debug for Contents<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { node, field, slot } = *self;
        let show = |value| Shown { node, field, value };
        match field.label {
            Label::Repeated => f
                .debug_list()
                .entries(node.elements(field, slot).map(show))
                .finish(),
            Label::Map => {
                let mut out = f.debug_map();
                for element in node.elements(field, slot) {
                    let Ok(Value::Message(entry)) = element else {
                        out.entry(&format_args!("_"), &show(element));
                        continue;
                    };
                    let part = |at, value| Shown {
                        node: entry,
                        field: &entry.message_type.fields()[at],
                        value,
                    };
                    match entry.entry() {
                        Ok(Some((key, value))) => out.entry(&part(0, Ok(key)), &part(1, Ok(value))),
                        Ok(None) => continue,
                        Err(error) => {
                            out.entry(&format_args!("_"), &node.name_field(error, field.number))
                        }
                    };
                }
                out.finish()
            }
            _ => show(node.value(field, slot)).fmt(f),
        }
    }
}

/// One value of a field.
struct Shown<'s, 'a> {
    node: Node<'s, 'a>,
    field: &'s Field,
    value: Result<Value<'s, 'a>>,
}

impl Debug for Shown<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.value {
            Ok(Value::I32(number)) => number.fmt(f),
            Ok(Value::I64(number)) => number.fmt(f),
            Ok(Value::U32(number)) => number.fmt(f),
            Ok(Value::U64(number)) => number.fmt(f),
            Ok(Value::F32(number)) => number.fmt(f),
            Ok(Value::F64(number)) => number.fmt(f),
            Ok(Value::Bool(truth)) => truth.fmt(f),
            Ok(Value::Enum(number)) => {
                match self.node.message_type.enum_of(self.field).name_of(number) {
                    Some(name) => f.write_str(name),
                    None => number.fmt(f),
                }
            }
            Ok(Value::Str(text)) => text.fmt(f),
            Ok(Value::Bytes(bytes)) => write!(f, "b\"{}\"", bytes.escape_ascii()),
            Ok(Value::Message(node)) => node.fmt(f),
            Err(error) => error.fmt(f),
        }
    }
}
