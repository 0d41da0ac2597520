//! Merging the selected fields of a source into a destination. Projecting is merging into nothing.

use alloc::vec::Vec;

use super::copy::{self, Tidy};
use super::selection::{Branch, Selected, Selection};
use crate::dynamic::{Node, Window};
use crate::encode::writer::{Target, Writer};
use crate::index::Slot;
use crate::source::Source;
use crate::{Limits, Result};

/// No result nests deeper than an input, whose own limit has been kept in reading it.
const ANY_DEPTH: u16 = u16::MAX;

/// What becomes of one field of the destination.
enum Change {
    Clear,
    /// It gets what this slot of the source holds.
    Set(Slot),
    /// What this slot of the source holds is merged into it, or appended.
    Merge(Slot),
    /// It is a message in which something has changed, and has these fields now.
    Within(Vec<u8>),
}

impl Selection {
    pub(crate) fn project(&self, source: Node<'_, '_>) -> Result<Vec<u8>> {
        self.update(Node::new(source.message_type, Source::EMPTY), source)
    }

    /// Both messages must be valid, unless the destination is empty.
    pub(crate) fn update(
        &self,
        destination: Node<'_, '_>,
        source: Node<'_, '_>,
    ) -> Result<Vec<u8>> {
        apply(
            destination,
            source,
            &self.changes(Branch::ROOT, destination, source)?,
        )
    }

    /// The changes to one message, with the positions of their fields in ascending order.
    fn changes(
        &self,
        branch: Branch,
        destination: Node<'_, '_>,
        source: Node<'_, '_>,
    ) -> Result<Vec<(usize, Change)>> {
        let (mut changes, mut old, mut new) = (Vec::new(), Window::START, Window::START);
        for (position, selected) in self.fields(branch) {
            let field = &source.message_type.fields()[position];
            let replaces = match field.label.is_list() {
                true => self.replaces_repeated,
                false => self.replaces_messages || !field.ty.is_message(),
            };
            let change = match (selected, new.slot(source, position)?) {
                (Selected::Whole, None) if replaces => Change::Clear,
                (Selected::Whole, None) if field.label.is_list() => Change::Merge(Slot::EMPTY),
                (_, None) => continue,
                (Selected::Whole, Some(slot)) if replaces => Change::Set(slot),
                (Selected::Whole, Some(slot)) => Change::Merge(slot),
                (Selected::Parts(inner), Some(slot)) => {
                    let old = old.slot(destination, position)?.unwrap_or(Slot::EMPTY);
                    let (old, new) = (destination.nested(field, old)?, source.nested(field, slot)?);
                    let within = self.changes(inner, old, new)?;
                    // Any change, even one that clears or appends nothing, makes the message present.
                    if within.is_empty() {
                        continue;
                    }
                    Change::Within(apply(old, new, &within)?)
                }
            };
            changes.push((position, change));
        }
        Ok(changes)
    }
}

/// The destination after the changes: its fields in number order, and then its unknown ones.
#[inline(never)]
fn apply(
    destination: Node<'_, '_>,
    source: Node<'_, '_>,
    changes: &[(usize, Change)],
) -> Result<Vec<u8>> {
    let fields = destination.message_type.fields();
    let setting = changes
        .iter()
        .filter(|(_, change)| !matches!(change, Change::Clear));
    let slots = setting.map(|&(position, _)| fields[position].slot);
    let oneofs_set = Vec::from_iter(slots.filter(|slot| slot.is_oneof()));
    let (mut changes, mut window) = (changes.iter().peekable(), Window::START);
    Writer::collect(ANY_DEPTH, |out| {
        for (position, field) in fields.iter().enumerate() {
            let change = changes
                .next_if(|(at, _)| *at == position)
                .map(|(_, change)| change);
            match (change, window.slot(destination, position)?) {
                (None, Some(old)) if !oneofs_set.contains(&field.slot) => {
                    copy::field(destination, position, old, Tidy::Top, out)?;
                }
                (None | Some(Change::Clear), _) => {}
                (Some(&Change::Merge(new)), Some(old)) => {
                    merge(position, [(destination, old), (source, new)], out)?;
                }
                (Some(&(Change::Set(new) | Change::Merge(new))), _) => {
                    copy::field(source, position, new, Tidy::Top, out)?;
                }
                (Some(Change::Within(bytes)), _) => {
                    let target = Target::at(destination.message_type, position);
                    out.message(target, |out| out.encoded(bytes))?;
                }
            }
        }
        copy::unknown_fields(destination, out)
    })
}

/// Writes the merge of what two messages hold in the field at `position`.
///
/// One encoding after another reads as their merge, so the reader does the work. Each is tidied first,
/// or a zero that the source spells out would override the destination's value. The result is tidied
/// too, so that a message which is updated again and again does not grow.
fn merge(
    position: usize,
    sides: [(Node<'_, '_>, Slot); 2],
    out: &mut Writer<'_, '_>,
) -> Result<()> {
    let both = Writer::collect(ANY_DEPTH, |out| {
        let copy = |(node, slot)| copy::field(node, position, slot, Tidy::Deep, out);
        sides.into_iter().try_for_each(copy)
    })?;
    let source = Source::root(&both, Limits::new().with_max_depth(ANY_DEPTH))?;
    let merged = Node::new(sides[0].0.message_type, source);
    match merged.lookup(position)? {
        Some(slot) => copy::field(merged, position, slot, Tidy::Deep, out),
        None => Ok(()),
    }
}
