//! Printing the fields of a message.

use alloc::vec::Vec;

use super::output::Output;
use super::{float, unknown};
use crate::convert::{Entry, find_type, require_names, sort_entries};
use crate::dynamic::{Node, Value, check};
use crate::encode::writer::Target;
use crate::index::{Occurrences, Slot};
use crate::schema::{Label, Type};
use crate::text::error::Result;
use crate::text::names;
use crate::well_known::Any;
use crate::wire;

pub(super) struct Printer<'w> {
    pub(super) out: Output<'w>,
    pub(super) shows_unknown: bool,
    pub(super) keeps_utf8: bool,
    /// The indexes of the open messages.
    pub(super) slots: Vec<Slot>,
    /// The entries of the open maps.
    pub(super) entries: Vec<Entry>,
}

impl Printer<'_> {
    /// The fields of a message, without its braces.
    pub(super) fn message(&mut self, node: Node<'_, '_>) -> Result<()> {
        let (message_type, base) = (node.message_type, self.slots.len());
        require_names(message_type)?;
        self.slots.resize(base + message_type.slots(), Slot::EMPTY);
        let met = node.fill(&mut self.slots[base..])?;
        let (mut left, mut may_have_unknown) = (
            met.most(message_type.fields().len()),
            met.may_have_unknown(),
        );
        if names::is_any(message_type) && self.expand(node, base)? {
            left = 0;
        }
        // Counting down spares the fields after the last one that is there.
        let mut fields = message_type.fields().iter();
        while let Some(field) = fields.next().filter(|_| left > 0) {
            if let Some(slot) = Node::slot(&self.slots[base..], field) {
                left -= 1;
                may_have_unknown |= field.label == Label::Map
                    || (field.ty == Type::ClosedEnum && field.label != Label::Optional);
                self.field(
                    node,
                    Target {
                        message_type,
                        field,
                    },
                    slot,
                )?;
            }
        }
        self.slots.truncate(base);
        if self.shows_unknown && may_have_unknown {
            self.unknown_fields(node)?;
        }
        Ok(())
    }

    #[inline]
    fn field(&mut self, node: Node<'_, '_>, target: Target<'_>, slot: Slot) -> Result<()> {
        let field = target.field;
        match field.label {
            Label::Map => self.map(node, target, slot),
            Label::Repeated if field.ty.is_number() => self.numbers(node, target, slot),
            Label::Repeated => {
                let mut occurrences = Occurrences::new(node.source, slot.list());
                while let Some(raw) =
                    occurrences.next(wire::tag(field.number, field.ty.wire_type()))
                {
                    self.value(target, node.value(field, raw.into())?)?;
                }
                Ok(())
            }
            label => match node.value(field, slot)? {
                value if label == Label::Implicit && value.is_zero() => Ok(()),
                value => self.value(target, value),
            },
        }
    }

    /// Out of line, so that the room for decoded varints is not on the stack of every level.
    #[inline(never)]
    fn numbers(&mut self, node: Node<'_, '_>, target: Target<'_>, slot: Slot) -> Result<()> {
        let name = target.field.names.field;
        let start = self.out.line_start(name);
        for value in &mut node.elements(target.field, slot) {
            self.out.start_line_as(&start, name)?;
            self.scalar(target, value?)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn map(&mut self, node: Node<'_, '_>, target: Target<'_>, slot: Slot) -> Result<()> {
        let base = self.entries.len();
        sort_entries(node, target.field, slot, &mut self.entries)?;
        for at in base..self.entries.len() {
            let entry = node.nested(target.field, self.entries[at].slot())?;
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
        self.message(node)?;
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

    /// Prints the message in an `Any` whose index starts at `base`, and says whether it could. If its
    /// type is not known or its bytes are malformed, the two fields of the `Any` show what there is.
    #[inline(never)]
    fn expand(&mut self, any: Node<'_, '_>, base: usize) -> Result<bool> {
        let fields = any.message_type.fields();
        let slot = |at: usize| fields[at].slot.get(&self.slots[base..]);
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
