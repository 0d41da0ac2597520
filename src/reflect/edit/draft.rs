//! A message that is being edited: its bytes, and the fields that have been taken out of them.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::room::{NODE, Room};
use super::values::Values;
use crate::dynamic::Node;
use crate::encode::writer::{Target, Writer};
use crate::reflect::index::Index;
use crate::schema::{Label, MessageRef};
use crate::source::Source;
use crate::wire::{Span, VARINT};
use crate::{Limits, Result};

/// Its methods take its type, with a registry that lets `required` fields be absent.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    /// A well-formed message, without the fields in `opened`.
    base: Vec<u8>,
    /// By position. The members of a oneof are opened together.
    opened: BTreeMap<usize, Values>,
    /// The numbers that a closed enum does not declare are unknown fields. So they outlive a change to
    /// their field, and come last.
    undeclared: Vec<u8>,
}

impl From<&[u8]> for Draft {
    fn from(message: &[u8]) -> Self {
        Self {
            base: message.into(),
            ..Self::default()
        }
    }
}

impl Draft {
    /// A copy of a message, which must be valid. Fragments merge by being joined.
    pub(super) fn of(node: Node<'_, '_>) -> Self {
        let mut draft = Self::default();
        node.fragment_bytes()
            .for_each(|bytes| draft.base.extend(bytes));
        draft
    }

    /// About how much memory it takes.
    pub(super) fn weight(&self) -> usize {
        let opened = self.opened.values().map(|values| NODE + values.weight());
        self.base.len() + self.undeclared.len() + opened.sum::<usize>()
    }

    fn node<'s>(&self, ty: MessageRef<'s>) -> Result<Node<'s, '_>> {
        // The depth of `base` has been checked under the user's limit.
        let limits = Limits::new().with_max_depth(u16::MAX);
        Ok(Node::new(ty, Source::root(&self.base, limits)?))
    }

    /// The values of a field, to be changed. The first call for it costs a few passes over the message.
    pub(super) fn open(
        &mut self,
        ty: MessageRef<'_>,
        position: usize,
        room: &mut Room,
    ) -> Result<&mut Values> {
        if !self.opened.contains_key(&position) {
            let positions = Vec::from_iter(rivals(ty, position).chain([position]));
            let (node, before) = (self.node(ty)?, self.base.len() + self.undeclared.len());
            let index = Index::of(&node)?;
            let open = |&at: &usize| match index.slot(&ty.fields()[at]) {
                Some(slot) => Ok((at, Values::of(node, Target::at(ty, at), slot)?)),
                None => Ok((at, Values::default())),
            };
            let opened = positions.iter().map(open).collect::<Result<Vec<_>>>()?;
            let is_opened = |at: usize| {
                at == position
                    || (ty.fields()[position].slot.is_oneof()
                        && ty.fields()[at].slot == ty.fields()[position].slot)
            };
            let undeclared = undeclared_numbers(node, is_opened)?;
            self.remove(ty, is_opened)?;
            self.undeclared.extend(undeclared);
            // The bytes have only moved, and so are not refused.
            room.give_back(before);
            let weight: usize = opened
                .iter()
                .map(|(_, values)| NODE + values.weight())
                .sum();
            room.0 = (room.0).saturating_sub(self.base.len() + self.undeclared.len() + weight);
            self.opened.extend(opened);
        }
        Ok(self.opened.entry(position).or_default())
    }

    /// Takes the occurrences of some fields out of `base`.
    fn remove(&mut self, ty: MessageRef<'_>, is_opened: impl Fn(usize) -> bool) -> Result<()> {
        let (mut start, mut kept) = (0, 0);
        while start < self.base.len() {
            let node = self.node(ty)?;
            let Some(record) =
                node.record(&mut node.source.cursor(Span::new(start, self.base.len())))?
            else {
                break;
            };
            if node
                .claim(record)
                .is_none_or(|claimed| !is_opened(claimed.0))
            {
                self.base.copy_within(start..record.extent.end, kept);
                kept += record.extent.end - start;
            }
            start = record.extent.end;
        }
        self.base.truncate(kept);
        self.base.shrink_to_fit();
        Ok(())
    }

    /// Clears the other members of the oneof of a field that is open.
    pub(super) fn choose(&mut self, ty: MessageRef<'_>, position: usize, room: &mut Room) {
        for rival in rivals(ty, position) {
            room.give_back(
                self.opened
                    .insert(rival, Values::default())
                    .map_or(0, |old| old.weight()),
            );
        }
    }

    /// Copies `base`, and puts each opened field before the first with a higher number.
    pub(super) fn write(&self, ty: MessageRef<'_>, writer: &mut Writer<'_, '_>) -> Result<()> {
        let node = self.node(ty)?;
        let (mut cursor, mut copied) = (node.source.cursor(Span::new(0, self.base.len())), 0);
        for (&position, values) in &self.opened {
            let number = ty.fields()[position].number;
            loop {
                let mut ahead = cursor;
                match node.record(&mut ahead)? {
                    Some(record)
                        if node
                            .claim(record)
                            .map_or(record, |claimed| claimed.1)
                            .number()
                            < number =>
                    {
                        cursor = ahead
                    }
                    _ => break,
                }
            }
            writer.encoded(&self.base[copied..cursor.pos()])?;
            copied = cursor.pos();
            values.write(Target::at(ty, position), writer)?;
        }
        writer.encoded(&self.base[copied..])?;
        Ok(writer.encoded(&self.undeclared)?)
    }
}

/// The numbers in some fields of `node` that their closed enums do not declare, as fields.
fn undeclared_numbers(node: Node<'_, '_>, is_opened: impl Fn(usize) -> bool) -> Result<Vec<u8>> {
    let mut fields = Vec::new();
    for unknown in node.unknown_fields() {
        let record = unknown?.record;
        let Some((position, _)) = node.claim(record).filter(|claimed| is_opened(claimed.0)) else {
            continue;
        };
        // One from a packed run has no tag of its own.
        let mut field = node.message_type.fields()[position];
        (field.packed, field.label) = (false, Label::Optional);
        let target = Target {
            message_type: node.message_type,
            field: &field,
        };
        Writer::append(&mut fields, 0, |writer| match record.wire_type() {
            VARINT => writer.number(target, record.value.bits()),
            _ => writer.encoded(record.extent.of(node.source.buffer)),
        })?;
    }
    Ok(fields)
}

/// The positions of the other members of a field's oneof.
fn rivals(ty: MessageRef<'_>, position: usize) -> impl Iterator<Item = usize> {
    let (fields, slot) = (ty.fields(), ty.fields()[position].slot);
    let len = if slot.is_oneof() { fields.len() } else { 0 };
    (0..len).filter(move |&at| at != position && fields[at].slot == slot)
}
