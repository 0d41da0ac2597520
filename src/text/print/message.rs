//! Printing the fields of a message.

use alloc::vec::Vec;

use super::output::Output;
use super::unknown;
use crate::encode::writer::Target;
use crate::format::{find_type, require_names};
use crate::index::Slot;
use crate::schema::{Label, Type};
use crate::spelling::float;
use crate::table::{Entry, Held, Index, Node, Value, check};
use crate::text::error::Result;
use crate::text::names;
use crate::well_known::Any;

pub(super) struct Printer<'w> {
    pub(super) out: Output<'w>,
    pub(super) shows_unknown: bool,
    pub(super) keeps_utf8: bool,
    /// The entries of the open maps.
    pub(super) entries: Vec<Entry>,
}

impl Printer<'_> {
    /// The fields of a message, without its braces.
    pub(super) fn message(&mut self, node: &Node<'_, '_>) -> Result<()> {
        require_names(node.message_type, "text")?;
        let index = Index::of(node)?;
        let mut may_have_unknown = index.has_unknown();
        if !(names::is_any(node.message_type) && self.expand(*node, &index)?) {
            for held in index.fields(node) {
                may_have_unknown |= held.may_hide_unknown();
                match held.field.label {
                    _ if !held.is_set() => {}
                    Label::Map => self.map(held)?,
                    Label::Repeated if held.field.ty.is_number() => self.numbers(held)?,
                    _ => held.each_value(|value| self.value(held.target(), value))?,
                }
            }
        }
        if self.shows_unknown && may_have_unknown {
            self.unknown_fields(*node)?;
        }
        Ok(())
    }

    /// All the lines start alike.
    #[inline(never)]
    fn numbers(&mut self, held: Held<'_, '_, '_>) -> Result<()> {
        let name = held.field.names.field;
        let start = self.out.line_start(name);
        held.each_value(|value| {
            self.out.start_line_as(&start, name)?;
            self.scalar(held.target(), value)
        })
    }

    #[inline(never)]
    fn map(&mut self, held: Held<'_, '_, '_>) -> Result<()> {
        let (base, target) = (self.entries.len(), held.target());
        held.sort_entries(&mut self.entries)?;
        for at in base..self.entries.len() {
            let entry = held
                .node
                .nested(target.field, self.entries[at].place.into())?;
            let Some((key, value)) = entry.entry()? else {
                continue;
            };
            self.out.start_line()?;
            self.out.put(target.field.names.field);
            self.out.open();
            self.value(Target::at(entry.message_type, 0), key)?;
            self.value(Target::at(entry.message_type, 1), value)?;
            self.out.close()?;
        }
        self.entries.truncate(base);
        Ok(())
    }

    /// One value, after the name of its field.
    #[inline]
    fn value(&mut self, target: Target<'_>, value: Value<'_, '_>) -> Result<()> {
        self.out.start_line()?;
        let name = target.field.names.field;
        let Value::Message(node) = value else {
            self.out.put(name);
            return self.scalar(target, value);
        };
        match names::of_item(target) {
            Some(name) => self.bracketed(name),
            None => self.out.put(names::of_group(target).unwrap_or(name)),
        }
        self.nested(node)
    }

    fn bracketed(&mut self, name: &str) {
        for part in ["[", name, "]"] {
            self.out.put(part);
        }
    }

    #[inline]
    fn nested(&mut self, node: Node<'_, '_>) -> Result<()> {
        self.out.open();
        self.message(&node)?;
        self.out.close()
    }

    /// The rest of the line of a value that is no message.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scalar(&mut self, target: Target<'_>, value: Value<'_, '_>) -> Result<()> {
        let out = &mut self.out;
        out.put(": ");
        match value {
            Value::I32(number) => out.integer(number),
            Value::I64(number) => out.integer(number),
            Value::U32(number) => out.integer(number),
            Value::U64(number) => out.integer(number),
            Value::F32(number) => float::float(number, &mut out.buffer),
            Value::F64(number) => float::double(number, &mut out.buffer),
            Value::Bool(truth) => out.put(if truth { "true" } else { "false" }),
            Value::Enum(number) => {
                match target.message_type.enum_of(target.field).name_of(number) {
                    Some(name) => out.put(name),
                    None => out.integer(number),
                }
            }
            Value::Str(text) if self.keeps_utf8 => out.utf8_string(text.as_bytes())?,
            Value::Bytes(text) if self.keeps_utf8 && target.field.ty == Type::Text => {
                out.utf8_string(text)?
            }
            Value::Str(text) => out.string(text.as_bytes())?,
            Value::Bytes(bytes) => out.string(bytes)?,
            Value::Message(_) => {}
        }
        out.end_line();
        Ok(())
    }

    /// Prints the message in an `Any`, and says whether it could. If its
    /// type is not known or its bytes are malformed, the two fields of the `Any` show what there is.
    #[inline(never)]
    fn expand(&mut self, any: Node<'_, '_>, index: &Index) -> Result<bool> {
        let slot = |at: usize| index.slot(at).unwrap_or(Slot::EMPTY);
        let url =
            core::str::from_utf8(slot(0).raw().span().of(any.source.buffer)).unwrap_or_default();
        let inner = names::type_in(url)
            .and_then(|name| find_type(any.message_type.registry, name))
            .and_then(|message_type| Any::payload(any, slot(1), message_type).ok())
            .filter(|&inner| check::validate(inner).is_ok());
        let Some(inner) = inner else {
            return Ok(false);
        };
        self.out.start_line()?;
        self.bracketed(url);
        self.nested(inner).map(|()| true)
    }

    #[inline(never)]
    fn unknown_fields(&mut self, node: Node<'_, '_>) -> Result<()> {
        for field in node.unknown_fields() {
            unknown::field(
                &mut self.out,
                node.source.buffer,
                field?.record,
                unknown::GUESSES,
            )?;
        }
        Ok(())
    }
}
