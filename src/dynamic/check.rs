//! Validating a message at every depth by its table.
//!
//! The first pass checks each occurrence on its own, also those that a later one hides. That
//! settles most messages. Only if it meets a split message, or an occurrence that lacks a required
//! field, a second pass looks at the message as it is after merging.

use super::{Node, Occurrences};
use crate::Result;
use crate::schema::{Label, Type};
use crate::wire::{packed, utf8};

/// Checks everything that an accessor could refuse, and everything that is hidden from them.
pub(crate) fn validate(node: Node<'_, '_>) -> Result<()> {
    let mut in_lists = false;
    if occurrences(node, &mut in_lists)? {
        Ok(())
    } else {
        merged(node, in_lists)
    }
}

/// The first pass. Says whether it settles the message, and sets `in_lists` if it leaves an
/// element of any list unsettled.
pub(crate) fn occurrences(node: Node<'_, '_>, in_lists: &mut bool) -> Result<bool> {
    let buffer = node.source.buffer;
    // Fields 64 positions apart share a bit. That can only ask for a needless second pass.
    let (mut seen, mut required, mut settled) = (0_u64, 0, true);
    node.each(|position, field, record| {
        let blame = |error| node.name_field(error, field.number);
        let bit = 1 << (position % 64);
        let is_first = seen & bit == 0;
        if field.is_run(record.wire_type()) {
            if !packed::is_well_formed(buffer, record.payload(), field.ty.wire_type()) {
                return Err(blame(packed::error(
                    buffer,
                    record.payload(),
                    field.ty.wire_type(),
                )));
            }
        } else if field.ty == Type::String {
            if utf8::check(buffer, record.payload()).is_none() {
                return Err(blame(utf8::error(buffer, record.payload())));
            }
        } else if field.ty.is_message() {
            let inner = occurrences(node.nested(field, record.bits)?, in_lists).map_err(blame)?;
            *in_lists |= !inner && field.label.is_list();
            settled &= inner && (is_first || field.label.is_list());
        } else if !node.message_type.admits(field, record.bits) {
            return Ok(());
        }
        required += u32::from(is_first && field.label == Label::Required);
        seen |= bit;
        Ok(())
    })?;
    // A map entry without its value stands for an empty message, which may lack required fields.
    if let [_, value] = node.message_type.fields() {
        let is_implied = value.label == Label::Implicit && value.ty.is_message() && seen & 2 == 0;
        settled &= !is_implied || node.message_type.message_of(value).required() == 0;
    }
    Ok(settled && required == node.message_type.required())
}

/// The second pass: required fields, and the limit on splits.
fn merged(node: Node<'_, '_>, in_lists: bool) -> Result<()> {
    for (position, field) in node.message_type.fields().iter().enumerate() {
        let may_hide_faults = field.ty.is_message() && (in_lists || !field.label.is_list());
        if field.label != Label::Required && !may_hide_faults {
            continue;
        }
        let descend = |slot| {
            merged(node.nested(field, slot)?, in_lists)
                .map_err(|error| node.name_field(error, field.number))
        };
        match (node.lookup(field)?, field.label) {
            (None, Label::Required) => return Err(node.missing(position)),
            (None, Label::Implicit) => descend(0)?,
            (Some(slot), Label::Repeated | Label::Map) => {
                let mut elements = Occurrences::new(node.source, slot);
                while let Some(span) = elements.next_payload(field.number, field.ty.wire_type()) {
                    descend(span.pack())?;
                }
            }
            (Some(slot), _) if field.ty.is_message() => descend(slot)?,
            _ => {}
        }
    }
    Ok(())
}
