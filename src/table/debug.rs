//! `Debug` for messages: the values of the fields that are there, and errors where they occur.

use core::fmt::{self, Debug, Formatter};

use super::fields::Held;
use super::node::Node;
use super::value::Value;
use crate::Result;
use crate::index::Slot;
use crate::redact::{Payload, Redacted};
use crate::schema::{Field, Label, MessageRef};

impl Debug for Node<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = self.message_type.name().rsplit('.').next();
        let (mut out, mut fields) = (f.debug_struct(name.unwrap_or_default()), self.fields());
        for position in 0..self.message_type.fields().len() {
            let absent = Some(self.held(position, Slot::EMPTY)).filter(Held::lacks_presence);
            match fields.at(position).map(|held| held.or(absent)) {
                Ok(Some(held)) => out.field(held.field.names.field, &held),
                Ok(None) => continue,
                Err(error) => return out.field("error", &error).finish_non_exhaustive(),
            };
        }
        out.finish()
    }
}

impl Held<'_, '_, '_> {
    #[inline(never)]
    fn debug_list(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_list();
        for element in &mut self.node.elements(self.field, self.slot) {
            out.entry(&Shown(self.node.message_type, self.field, element));
        }
        out.finish()
    }

    #[inline(never)]
    fn debug_map(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (mut out, ty) = (f.debug_map(), self.node.message_type.message_of(self.field));
        let part = |at: usize, value| Shown(ty, &ty.fields()[at], Ok(value));
        for entry in self.entries() {
            match entry {
                Ok((_, key, value)) => out.entry(&part(0, key), &part(1, value)),
                Err(error) => out.entry(
                    &format_args!("_"),
                    &self.node.name_field(error, self.field.number),
                ),
            };
        }
        out.finish()
    }
}

impl Debug for Held<'_, '_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.field.label {
            _ if self.field.debug_redact => Redacted.fmt(f),
            Label::Repeated => self.debug_list(f),
            Label::Map => self.debug_map(f),
            _ => Shown(self.node.message_type, self.field, self.value()).fmt(f),
        }
    }
}

/// A message type, one of its fields, and one value of that.
struct Shown<'s, 'a>(MessageRef<'s>, &'s Field<'s>, Result<Value<'s, 'a>>);

impl Debug for Shown<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(owner, field, value) = self;
        match value {
            Ok(Value::I32(number)) => number.fmt(f),
            Ok(Value::I64(number)) => number.fmt(f),
            Ok(Value::U32(number)) => number.fmt(f),
            Ok(Value::U64(number)) => number.fmt(f),
            Ok(Value::F32(number)) => number.fmt(f),
            Ok(Value::F64(number)) => number.fmt(f),
            Ok(Value::Bool(truth)) => truth.fmt(f),
            Ok(Value::Enum(number)) => match owner.enum_of(field).name_of(*number) {
                Some(name) => f.write_str(name),
                None => number.fmt(f),
            },
            Ok(Value::Str(text)) => text.fmt(f),
            Ok(Value::Bytes(bytes)) if owner.is_any_payload(field) => Payload(bytes).fmt(f),
            Ok(Value::Bytes(bytes)) => write!(f, "b\"{}\"", bytes.escape_ascii()),
            Ok(Value::Message(node)) => node.fmt(f),
            Err(error) => error.fmt(f),
        }
    }
}
