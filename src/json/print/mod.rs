//! From wire bytes to JSON.
//!
//! The message is validated, and then each level is indexed and its fields printed in number order.
//! The indexes of the open levels share one stack, so a message costs no allocation of its own.

mod collection;
mod output;
mod special;
mod text;
mod tree;

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use std::io;

use self::output::Output;
use self::text::Text;
use self::tree::Tree;
use super::key::Key;
use super::scope::Scope;
use super::special::{Special, is_null_enum};
use super::{Error, Result};
use crate::Limits;
use crate::dynamic::{FieldPath, Node, Source, Value, check};
use crate::schema::{Field, Label, Schema, Table, Type};

impl<'s> Scope<'s> {
    /// Validates the message and prints it to a string.
    pub(crate) fn string(self, node: Node<'s, '_>) -> Result<String> {
        String::from_utf8(self.text(node, None)?).map_err(Error::data)
    }

    /// Validates the message and prints it to a writer.
    pub(crate) fn write(self, node: Node<'s, '_>, writer: &mut dyn io::Write) -> Result<()> {
        self.text(node, Some(writer)).map(drop)
    }

    /// Validates the message and builds its dictionary form.
    pub(crate) fn value(self, node: Node<'s, '_>) -> Result<serde_json::Value> {
        Ok(self.print(node, Tree::default())?.root)
    }

    fn text(self, node: Node<'s, '_>, writer: Option<&mut dyn io::Write>) -> Result<Vec<u8>> {
        let wire_len = node.source.span().map_or(0, |span| span.end - span.start);
        let mut text = self.print(node, Text::new(self.options.indent, wire_len, writer))?;
        text.drain()?;
        Ok(text.buffer)
    }

    fn print<O: Output>(self, node: Node<'s, '_>, out: O) -> Result<O> {
        validate(node)?;
        let mut printer = Printer {
            scope: self,
            out,
            slots: Vec::new(),
            entries: Vec::new(),
            scratch: String::new(),
        };
        printer.message(node)?;
        Ok(printer.out)
    }
}

fn validate(node: Node<'_, '_>) -> Result<()> {
    check::validate(node)
        .map_err(|error| Error::from(error).within(path_of_fault(node).unwrap_or_default()))
}

/// The path to the fault in a contiguous message. Paths start at the root of a buffer, so this finds
/// the fault again in the message's own bytes.
#[cold]
fn path_of_fault(node: Node<'_, '_>) -> Option<String> {
    let bytes = node.source.span()?.of(node.source.buffer);
    let source = Source::root(bytes, Limits::new().with_max_depth(node.source.depth())).ok()?;
    let error = check::validate(Node::new(node.schema, source)).err()?;
    Some(FieldPath::new(node.schema, bytes, error).to_string())
}

struct Printer<'s, 'a, O> {
    scope: Scope<'s>,
    out: O,
    /// The indexes of the open messages.
    slots: Vec<u64>,
    /// The entries of the open maps: each one's key and packed span.
    entries: Vec<(Key<'a>, u64)>,
    /// Room for a string that is put together before it is printed.
    scratch: String,
}

impl<'s, 'a, O: Output> Printer<'s, 'a, O> {
    fn message(&mut self, node: Node<'s, 'a>) -> Result<()> {
        if let Some(special) = Special::of(node.schema) {
            return self.special(node, special);
        }
        self.out.open_object();
        self.members(node)?;
        self.out.close_object();
        Ok(())
    }

    /// The fields and the extensions of a message, without its braces.
    #[inline]
    fn members(&mut self, node: Node<'s, 'a>) -> Result<()> {
        let extensions = self.scope.extensions(node.schema)?;
        let options = self.scope.options;
        self.indexed(node, |this, base| {
            for (position, field) in node.schema.fields().iter().enumerate() {
                let slot = Node::slot(&this.slots[base..], field);
                let shows_default = options.defaults && has_default(node.schema, position);
                if slot.is_none() && !shows_default {
                    continue;
                }
                let name = if options.proto_names {
                    node.schema.field_name(position)
                } else {
                    node.schema.json_name(position)
                };
                this.member(node, field, slot.unwrap_or(0), name, shows_default)
                    .map_err(|error| error.within(name))?;
            }
            Ok(())
        })?;
        if extensions.is_empty() {
            Ok(())
        } else {
            self.extensions(node, extensions)
        }
    }

    #[inline(never)]
    fn extensions(&mut self, extended: Node<'s, 'a>, tables: &[&'static Table]) -> Result<()> {
        for (count, &table) in tables.iter().enumerate() {
            let node = Node::new(table, extended.source);
            validate(node)?;
            self.indexed(node, |this, base| {
                for field in table.fields {
                    let Some(slot) = Node::slot(&this.slots[base..], field) else {
                        continue;
                    };
                    let earlier = tables[..count].iter().map(|&table| table.into());
                    if earlier
                        .chain([extended.schema])
                        .all(|other| other.position(field.number).is_none())
                    {
                        let name = format!("[{}]", field.site.field);
                        this.member(node, field, slot, &name, false)
                            .map_err(|error| error.within(name))?;
                    }
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Runs `print` with the message's index on the stack, and tells it where that starts.
    #[inline]
    fn indexed(
        &mut self,
        node: Node<'s, 'a>,
        print: impl FnOnce(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let base = self.slots.len();
        self.slots.resize(base + node.schema.slots(), 0);
        node.index(&mut self.slots[base..])?;
        print(self, base)?;
        self.slots.truncate(base);
        Ok(())
    }

    /// One field with its key, unless it holds nothing to show.
    #[inline]
    fn member(
        &mut self,
        node: Node<'s, 'a>,
        field: &'s Field,
        slot: u64,
        name: &str,
        shows_default: bool,
    ) -> Result<()> {
        if field.label.is_list() {
            return self.collection(node, field, slot, |out, is_empty| {
                let is_shown = shows_default || !is_empty;
                is_shown.then(|| out.key(name)).is_some()
            });
        }
        let value = node.value(field, slot)?;
        if field.label == Label::Implicit && !shows_default && is_zero(value) {
            return Ok(());
        }
        self.out.key(name);
        self.value(node.schema, field, value)
    }

    /// One value of a field of `schema`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self, schema: Schema<'s>, field: &Field, value: Value<'s, 'a>) -> Result<()> {
        match value {
            Value::I32(number) => self.out.signed(number.into()),
            Value::U32(number) => self.out.signed(number.into()),
            Value::I64(number) => self.out.quoted_signed(number),
            Value::U64(number) => self.out.quoted_unsigned(number),
            Value::F32(number) if number.is_finite() => self.out.float(number),
            Value::F64(number) if number.is_finite() => self.out.double(number),
            Value::F32(number) => self.out.string(name_of_non_finite(number.into())),
            Value::F64(number) => self.out.string(name_of_non_finite(number)),
            Value::Bool(truth) => self.out.bool(truth),
            Value::Enum(_) if is_null_enum(schema, field) => self.out.null(),
            Value::Enum(number) => match schema.enum_of(field).name_of(number) {
                Some(name) => self.out.string(name),
                None => self.out.signed(number.into()),
            },
            Value::Bytes(bytes) if field.ty == Type::Bytes => self.out.bytes(bytes),
            Value::Str(text) => self.out.string(text),
            Value::Bytes(_) => self.out.string(text_of(value)?),
            Value::Message(node) => self.message(node)?,
        }
        self.out.relieve()
    }
}

/// Whether an absent field has a value to print. Extensions never do.
fn has_default(schema: Schema<'_>, position: usize) -> bool {
    let label = schema.fields()[position].label;
    (label == Label::Implicit || label.is_list()) && !schema.field_name(position).starts_with('[')
}

#[inline]
fn is_zero(value: Value<'_, '_>) -> bool {
    match value {
        Value::I32(number) | Value::Enum(number) => number == 0,
        Value::I64(number) => number == 0,
        Value::U32(number) => number == 0,
        Value::U64(number) => number == 0,
        Value::F32(number) => number.to_bits() == 0,
        Value::F64(number) => number.to_bits() == 0,
        Value::Bool(truth) => !truth,
        Value::Str(text) => text.is_empty(),
        Value::Bytes(bytes) => bytes.is_empty(),
        Value::Message(_) => false,
    }
}

/// The value of a string field, also of one that the wire format does not check.
fn text_of<'a>(value: Value<'_, 'a>) -> Result<&'a str> {
    let text = match value {
        Value::Str(text) => Some(text),
        Value::Bytes(bytes) => simdutf8::basic::from_utf8(bytes).ok(),
        _ => None,
    };
    text.ok_or_else(|| Error::data("expected a string of UTF-8, the only kind that JSON can hold"))
}

fn name_of_non_finite(number: f64) -> &'static str {
    if number.is_nan() {
        "NaN"
    } else if number > 0.0 {
        "Infinity"
    } else {
        "-Infinity"
    }
}
