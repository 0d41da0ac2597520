//! Writing what a message holds again, without what later occurrences have hidden.

use crate::Result;
use crate::dynamic::{Node, Value, Window};
use crate::encode::writer::{Target, Writer};
use crate::index::{Runs, Slot};
use crate::schema::{Label, Type};
use crate::wire::{self, varint};

/// How far down a copy is tidied.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tidy {
    /// Only at the top: messages and the entries of maps are copied as they are.
    Top,
    /// Wherever a merge reaches: singular messages at any depth are written afresh, and maps get
    /// one entry for each key. The message must be valid.
    Deep,
}

/// Writes all that the field at `position` holds, given its slot.
pub(super) fn field(
    node: Node<'_, '_>,
    position: usize,
    slot: Slot,
    tidy: Tidy,
    out: &mut Writer<'_, '_>,
) -> Result<()> {
    let target = Target::at(node.message_type, position);
    let field = target.field;
    match field.label {
        Label::Map => map(node, position, slot, tidy, out),
        Label::Repeated if field.ty.is_number() => numbers(node, position, slot, out),
        Label::Repeated => node
            .payloads(field, slot)
            .try_for_each(|raw| out.value(target, node.value(field, raw.into())?)),
        _ => match node.value(field, slot)? {
            Value::Message(inner) if tidy == Tidy::Deep => {
                out.message(target, |out| message(inner, out))
            }
            held => out.value(target, held),
        },
    }
}

fn message(node: Node<'_, '_>, out: &mut Writer<'_, '_>) -> Result<()> {
    let mut window = Window::START;
    for position in 0..node.message_type.fields().len() {
        if let Some(slot) = window.slot(node, position)? {
            field(node, position, slot, Tidy::Deep, out)?;
        }
    }
    unknown_fields(node, out)
}

#[inline(never)]
pub(super) fn unknown_fields(node: Node<'_, '_>, out: &mut Writer<'_, '_>) -> Result<()> {
    for field in node.unknown_fields() {
        let record = field?.record;
        // An undeclared number from a packed closed enum has no tag of its own yet.
        if record.extent.start == record.value_at {
            let (tag, len) = varint::encode(record.tag.into());
            out.encoded(&tag[..len])?;
        }
        out.encoded(record.extent.of(node.source.buffer))?;
    }
    Ok(())
}

#[inline(never)]
fn map(
    node: Node<'_, '_>,
    position: usize,
    slot: Slot,
    tidy: Tidy,
    out: &mut Writer<'_, '_>,
) -> Result<()> {
    let target = Target::at(node.message_type, position);
    let mut copy = |raw: wire::Raw| {
        let entry = node.nested(target.field, raw.into())?;
        match entry.entry()? {
            Some(_) => out.value(target, Value::Message(entry)),
            // It is an unknown field.
            None => Ok(()),
        }
    };
    match tidy {
        Tidy::Top => node.payloads(target.field, slot).try_for_each(copy),
        Tidy::Deep => node
            .sorted_entries(position, slot)
            .try_for_each(|(_, raw)| copy(raw)),
    }
}

#[inline(never)]
fn numbers(
    node: Node<'_, '_>,
    position: usize,
    slot: Slot,
    out: &mut Writer<'_, '_>,
) -> Result<()> {
    let target = Target::at(node.message_type, position);
    let (field, source) = (target.field, node.source);
    let tag = wire::tag(field.number, field.ty.wire_type());
    if field.packed && field.ty != Type::ClosedEnum && Runs::check(source, slot.list(), tag).is_ok()
    {
        let mut runs = Runs::new(source, slot.list(), tag);
        return Ok(runs.try_for_each(|run| out.run(target, run.of(source.buffer)))?);
    }
    node.elements(field, slot)
        .try_for_each(|element| out.value(target, element?))
}
