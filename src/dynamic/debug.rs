//! `Debug` for messages: the values of the fields that are there, and errors where they occur.

use core::fmt::{self, Debug, Formatter};

use super::lookup::Window;
use super::node::Node;
use super::value::Value;
use crate::Result;
use crate::index::Slot;
use crate::redact::{Payload, Redacted};
use crate::schema::{Field, Label};

impl Debug for Node<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        message(*self, f)
    }
}

fn message(node: Node<'_, '_>, f: &mut Formatter<'_>) -> fmt::Result {
    let name = node.message_type.name().rsplit('.').next();
    let (mut out, mut window) = (f.debug_struct(name.unwrap_or_default()), Window::START);
    for (position, field) in node.message_type.fields().iter().enumerate() {
        let slot = match window.slot(node, position) {
            Ok(Some(slot)) => slot,
            Ok(None) if field.label == Label::Implicit => Slot::EMPTY,
            Ok(None) => continue,
            Err(error) => return out.field("error", &error).finish_non_exhaustive(),
        };
        let field = Shown {
            node,
            field,
            what: slot,
        };
        out.field(node.message_type.field_name(position), &field);
    }
    out.finish()
}

/// A field's slot, or one of its values.
#[derive(Clone, Copy)]
struct Shown<'s, 'a, T> {
    node: Node<'s, 'a>,
    field: &'s Field<'s>,
    what: T,
}

impl<'s, 'a> Shown<'s, 'a, Slot> {
    fn value(&self, what: Result<Value<'s, 'a>>) -> Shown<'s, 'a, Result<Value<'s, 'a>>> {
        Shown {
            node: self.node,
            field: self.field,
            what,
        }
    }

    #[inline(never)]
    fn list(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_list();
        for element in &mut self.node.elements(self.field, self.what) {
            out.entry(&self.value(element));
        }
        out.finish()
    }

    #[inline(never)]
    fn map(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_map();
        for element in &mut self.node.elements(self.field, self.what) {
            let Ok(Value::Message(entry)) = element else {
                out.entry(&format_args!("_"), &self.value(element));
                continue;
            };
            let part = |at: usize, what| Shown {
                node: entry,
                field: &entry.message_type.fields()[at],
                what: Ok(what),
            };
            match entry.entry() {
                Ok(Some((key, value))) => out.entry(&part(0, key), &part(1, value)),
                Ok(None) => continue,
                Err(error) => out.entry(
                    &format_args!("_"),
                    &self.node.name_field(error, self.field.number),
                ),
            };
        }
        out.finish()
    }
}

impl Debug for Shown<'_, '_, Slot> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.field.label {
            _ if self.field.debug_redact => Redacted.fmt(f),
            Label::Repeated => self.list(f),
            Label::Map => self.map(f),
            _ => self.value(self.node.value(self.field, self.what)).fmt(f),
        }
    }
}

impl<'s, 'a> Debug for Shown<'s, 'a, Result<Value<'s, 'a>>> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.what {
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
            Ok(Value::Bytes(bytes)) if self.node.message_type.is_any_payload(self.field) => {
                Payload(bytes).fmt(f)
            }
            Ok(Value::Bytes(bytes)) => write!(f, "b\"{}\"", bytes.escape_ascii()),
            Ok(Value::Message(node)) => message(node, f),
            Err(error) => error.fmt(f),
        }
    }
}
