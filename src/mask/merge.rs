//! Merging the selected fields of a source into a destination. Projecting is merging into nothing.

use alloc::vec::Vec;

use super::selection::{Branch, Selected, Selection};
use crate::encode::writer::{Target, Writer};
use crate::index::Slot;
use crate::source::Source;
use crate::table::rewrite::{self, Entries};
use crate::table::{Held, Index, Node};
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
        let (old, new) = (
            Index::of_partial(&destination)?,
            Index::of_partial(&source)?,
        );
        let mut changes = Vec::new();
        for (position, selected) in self.fields(branch) {
            let field = &source.message_type.fields()[position];
            let replaces = match field.label.is_list() {
                true => self.replaces_repeated,
                false => self.replaces_messages || !field.ty.is_message(),
            };
            let change = match (selected, new.slot(position)) {
                (Selected::Whole, None) if replaces => Change::Clear,
                (Selected::Whole, None) if field.label.is_list() => Change::Merge(Slot::EMPTY),
                (_, None) => continue,
                (Selected::Whole, Some(slot)) if replaces => Change::Set(slot),
                (Selected::Whole, Some(slot)) => Change::Merge(slot),
                (Selected::Parts(inner), Some(slot)) => {
                    let old = old.slot(position).unwrap_or(Slot::EMPTY);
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

/// The destination after the changes.
#[inline(never)]
fn apply(
    destination: Node<'_, '_>,
    source: Node<'_, '_>,
    changes: &[(usize, Change)],
) -> Result<Vec<u8>> {
    let (fields, old) = (
        destination.message_type.fields(),
        Index::of_partial(&destination)?,
    );
    let setting = changes
        .iter()
        .filter(|(_, change)| !matches!(change, Change::Clear));
    let oneofs_set = Vec::from_iter(
        setting
            .map(|&(at, _)| fields[at].slot)
            .filter(|slot| slot.is_oneof()),
    );
    let change_of = |position| {
        Some(
            &changes[changes
                .binary_search_by_key(&position, |change| change.0)
                .ok()?]
            .1,
        )
    };
    // Taking one member of a oneof out of the bytes would bring back any that it has replaced.
    let is_touched = |at: usize| {
        fields[at].slot.is_oneof()
            && changes
                .iter()
                .any(|change| fields[change.0].slot == fields[at].slot)
    };
    let changed =
        Vec::from_iter((0..fields.len()).filter(|&at| change_of(at).is_some() || is_touched(at)));
    let write = |position: usize, out: &mut Writer<'_, '_>| {
        let old = old
            .slot(position)
            .map(|slot| destination.held(position, slot));
        match (change_of(position), old) {
            (None, Some(old)) if !oneofs_set.contains(&old.field.slot) => {
                old.write(Entries::InWireOrder, None, out)
            }
            (None | Some(Change::Clear), _) => Ok(()),
            (Some(&Change::Merge(new)), Some(old)) => merge([old, source.held(position, new)], out),
            (Some(&(Change::Set(new) | Change::Merge(new))), _) => source
                .held(position, new)
                .write(Entries::InWireOrder, None, out),
            (Some(Change::Within(bytes)), _) => out
                .message(Target::at(destination.message_type, position), |out| {
                    out.encoded(bytes).map_err(Into::into)
                }),
        }
    };
    Writer::collect(ANY_DEPTH, |out| {
        rewrite::splice(&destination, &changed, write, out)
    })
}

/// Writes the merge of what two messages hold in one field.
///
/// One encoding after another reads as their merge, so the reader does the work. Each is tidied first,
/// or a zero that the source spells out would override the destination's value. The result is tidied
/// too, so that a message which is updated again and again does not grow.
fn merge(sides: [Held<'_, '_, '_>; 2], out: &mut Writer<'_, '_>) -> Result<()> {
    let tidy =
        |node: &Node<'_, '_>, out: &mut Writer<'_, '_>| rewrite::tidy(node, Entries::ByKey, out);
    let both = Writer::collect(ANY_DEPTH, |out| {
        (sides.iter()).try_for_each(|side| side.write(Entries::ByKey, Some(&tidy), out))
    })?;
    let source = Source::root(&both, Limits::new().with_max_depth(ANY_DEPTH))?;
    tidy(&Node::new(sides[0].node.message_type, source), out)
}
