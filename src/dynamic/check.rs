//! Validating a message at every depth by its table.
//!
//! Whether an occurrence is well formed does not depend on merging, so the first pass checks each on
//! its own, also those that a later one hides. That decides most messages. Only if it meets a split
//! message, or an occurrence that lacks a required field, a second pass walks the message as it is
//! after merging, the way a user of views would.

use super::lookup::Window;
use super::node::Node;
use crate::Result;
use crate::index::{Occurrences, Slot};
use crate::schema::{Label, Layout, Type};
use crate::wire::{self, packed, utf8};

/// Checks everything that an accessor could refuse, and everything that is hidden from them.
pub(crate) fn validate(node: Node<'_, '_>) -> Result<()> {
    both_passes::<false>(node)
}

/// As [`validate`], and reads each message again as each struct of extensions that its table lists.
pub(crate) fn validate_with_extensions(node: Node<'_, '_>) -> Result<()> {
    both_passes::<true>(node)
}

fn both_passes<const EXTENSIONS: bool>(node: Node<'_, '_>) -> Result<()> {
    if occurrences::<EXTENSIONS>(node)? && node.source.levels_below_anchor() == 0 {
        Ok(())
    } else {
        merged::<EXTENSIONS>(node)
    }
}

/// The first pass. Says whether it leaves nothing for the second.
pub(crate) fn occurrences<const EXTENSIONS: bool>(node: Node<'_, '_>) -> Result<bool> {
    let buffer = node.source.buffer;
    // Fields 64 positions apart share a bit. That can only ask for a needless second pass.
    let (mut seen, mut required, mut is_decided) = (0_u64, 0, true);
    node.each(|position, field, record| {
        let named = |error| node.name_field(error, field.number);
        let bit = 1 << (position % 64);
        let is_first = seen & bit == 0;
        if field.is_run(record.wire_type()) {
            if !packed::is_well_formed(buffer, record.payload(), field.ty.wire_type()) {
                return Err(named(packed::error(
                    buffer,
                    record.payload(),
                    field.ty.wire_type(),
                )));
            }
        } else if field.ty == Type::String {
            if utf8::check(buffer, record.payload()).is_none() {
                return Err(named(utf8::error(buffer, record.payload())));
            }
        } else if field.ty.is_message() {
            let inner = occurrences::<EXTENSIONS>(node.nested(field, record.value.into())?)
                .map_err(named)?;
            is_decided &= inner && (is_first || field.label.is_list());
        } else if !node.message_type.admits(field, record.value.bits()) {
            return Ok(());
        }
        required += u32::from(is_first && field.label == Label::Required);
        seen |= bit;
        Ok(())
    })?;
    if EXTENSIONS {
        for table in node.message_type.table.extended_by {
            is_decided &= occurrences::<true>(Node::new(table(), node.source))?;
        }
    }
    // A map entry without its value stands for an empty message, which may lack required fields.
    if let [_, value] = node.message_type.fields() {
        let is_implied = value.label == Label::Implicit && value.ty.is_message() && seen & 2 == 0;
        is_decided &= !is_implied || node.message_type.message_of(value).required() == 0;
    }
    Ok(is_decided && required >= node.message_type.required())
}

/// The second pass: required fields, and the limits on scattered messages.
fn merged<const EXTENSIONS: bool>(node: Node<'_, '_>) -> Result<()> {
    let (ty, mut window, mut next) = (node.message_type, Window::START, 0);
    let absence_counts = ty.required() > 0 || ty.table.layout == Layout::MapEntry;
    while let Some(field) = ty.fields().get(next) {
        let (position, slot) = (next, window.slot(node, next)?);
        next = if absence_counts {
            next + 1
        } else {
            window.after(next)
        };
        let descend = |slot| {
            merged::<EXTENSIONS>(node.nested(field, slot)?)
                .map_err(|error| node.name_field(error, field.number))
        };
        match (slot, field.label) {
            (None, Label::Required) if node.message_type.required() > 0 => {
                return Err(node.missing(position));
            }
            _ if !field.ty.is_message() => {}
            (None, Label::Implicit) => descend(Slot::EMPTY)?,
            (None, _) => {}
            (Some(slot), Label::Repeated | Label::Map) => {
                let mut elements = Occurrences::new(node.source, slot.list());
                while let Some(payload) =
                    elements.next(wire::tag(field.number, field.ty.wire_type()))
                {
                    descend(payload.into())?;
                }
            }
            (Some(slot), _) => descend(slot)?,
        }
    }
    if EXTENSIONS {
        for table in node.message_type.table.extended_by {
            let extensions = Node::new(table(), node.source);
            extensions.check_scattering()?;
            merged::<true>(extensions)?;
        }
    }
    Ok(())
}
