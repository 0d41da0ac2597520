//! Validating a message at every depth by its table.
//!
//! Whether an occurrence is well formed does not depend on merging, so the first pass checks each on
//! its own, also those that a later one hides. That decides most messages. Only if it meets a split
//! message, or an occurrence that lacks a required field, a second pass walks the message as it is
//! after merging, the way a user of views would.

use super::node::Node;
use crate::index::Slot;
use crate::schema::{Field, Label, Layout, Type};
use crate::wire::{Raw, packed, utf8};
use crate::{Error, ErrorKind, Result};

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
    let (ty, mut fields) = (node.message_type, node.fields());
    let descend = |field, slot| {
        merged::<EXTENSIONS>(node.nested(field, slot)?)
            .map_err(|error| node.name_field(error, field.number))
    };
    // The fields from `next` up to one that occurs are absent.
    let (mut next, absence_counts) = (0, ty.required() > 0 || ty.table.layout == Layout::MapEntry);
    loop {
        let held = fields.next_occurring()?;
        let end = held.map_or(ty.fields().len(), |held| held.position);
        for position in next..if absence_counts { end } else { next } {
            match &ty.fields()[position] {
                field if field.label == Label::Required => return Err(node.missing(position)),
                field if field.label == Label::Implicit && field.ty.is_message() => {
                    descend(field, Slot::EMPTY)?
                }
                _ => {}
            }
        }
        next = end + 1;
        match held {
            None => break,
            Some(held) if !held.field.ty.is_message() => {}
            Some(held) if held.field.label.is_list() => {
                held.payloads()
                    .try_for_each(|payload| descend(held.field, payload.into()))?;
            }
            Some(held) => descend(held.field, held.slot)?,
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

impl Node<'_, '_> {
    /// The error for the field with this number, which a visit has met again at `offset`.
    #[cold]
    #[inline(never)]
    pub(crate) fn occurs_again(self, number: u32, offset: usize) -> Error {
        self.name_field(Error::new(ErrorKind::OccursAgain, offset), number)
    }

    /// Why a visit has refused the message, given the outcome of indexing it.
    #[cold]
    pub(crate) fn fault(self, indexed: Result<()>) -> Error {
        let outcome = indexed.and_then(|()| occurrences::<false>(self));
        debug_assert!(outcome.is_err(), "the pass refused what the table accepts");
        (outcome.err()).unwrap_or(Error::new(ErrorKind::Truncated, self.source.start()))
    }
}

/// The error for another occurrence of a singular field that holds `offset`, in so many `levels`. It may bring the
/// required field that the first one lacks, and then the input is valid.
#[cold]
pub(crate) fn later_occurrence(
    mut node: Node<'_, '_>,
    offset: usize,
    levels: u16,
) -> Option<Error> {
    for _ in 0..levels {
        let mut holder: Option<(&Field<'_>, Raw)> = None;
        let outcome = node.each(|_, field, record| {
            let is_again =
                holder.is_some_and(|(first, _)| first.slot == field.slot && !first.label.is_list());
            if is_again && node.counts(field, record.value) {
                return Err(node.occurs_again(field.number, record.extent.start));
            }
            if field.ty.is_message()
                && (record.payload().start..=record.payload().end).contains(&offset)
            {
                holder = Some((field, record.value));
            }
            Ok(())
        });
        if let Err(error) = outcome {
            return Some(error);
        }
        let (field, payload) = holder?;
        node = node.nested(field, payload.into()).ok()?;
    }
    None
}
