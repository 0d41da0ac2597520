//! A message that is being edited: its bytes, and the fields that have been taken out of them.

use alloc::collections::BTreeMap;
use alloc::{boxed::Box, vec::Vec};

use crate::dynamic::{Node, Value};
use crate::encode::writer::{Target, Writer, bits_of};
use crate::index::Slot;
use crate::reflect::index::Index;
use crate::reflect::path::MapKey;
use crate::schema::{Label, MessageRef, Type};
use crate::source::Source;
use crate::wire::{Span, VARINT};
use crate::{Limits, Result};

/// Its methods take its type, with a registry that lets `required` fields be absent.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    /// A well-formed message. What it has of the fields in `opened` no longer counts.
    base: Vec<u8>,
    /// By position. The members of a oneof are opened together.
    opened: BTreeMap<usize, Values>,
}

/// All that a field holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    /// Those of a list, or the one of a singular field.
    pub(super) items: Vec<Item>,
    pub(super) entries: BTreeMap<MapKey, Item>,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    /// A number as it is on the wire.
    Bits(u64),
    Bytes(Vec<u8>),
    Message(Box<Draft>),
}

impl Item {
    /// A copy of a value of the type `ty`, which must be valid.
    pub(super) fn of(ty: Type, value: Value<'_, '_>) -> Self {
        match value {
            Value::Str(text) => Self::Bytes(text.into()),
            Value::Bytes(bytes) => Self::Bytes(bytes.into()),
            Value::Message(node) => Self::Message(Box::new(Draft::of(node))),
            number => Self::Bits(bits_of(ty, number)),
        }
    }

    fn write(&self, target: Target<'_>, writer: &mut Writer<'_, '_>) -> Result<()> {
        match self {
            Self::Bits(bits) => Ok(writer.number(target, *bits)?),
            Self::Bytes(bytes) => Ok(writer.bytes(target, bytes)?),
            Self::Message(draft) => {
                writer.message(target, |writer| draft.write(target.inner(), writer))
            }
        }
    }
}

impl Values {
    fn of<'s>(node: Node<'s, '_>, position: usize, slot: Slot) -> Result<Self> {
        let (field, mut values) = (&node.message_type.fields()[position], Self::default());
        if !field.label.is_list() {
            values
                .items
                .push(Item::of(field.ty, node.value(field, slot)?));
            return Ok(values);
        }
        for element in &mut node.elements(field, slot) {
            match element? {
                Value::Message(entry) if field.label == Label::Map => {
                    let ty = entry.message_type.fields()[1].ty;
                    let pair = entry.entry()?;
                    (values.entries).extend(
                        pair.map(|(key, value)| (MapKey::of(key).owned(), Item::of(ty, value))),
                    );
                }
                element => values.items.push(Item::of(field.ty, element)),
            }
        }
        Ok(values)
    }

    fn write(&self, target: Target<'_>, writer: &mut Writer<'_, '_>) -> Result<()> {
        for item in &self.items {
            item.write(target, writer)?;
        }
        for (key, item) in &self.entries {
            let [key_target, item_target] = [0, 1].map(|at| Target::at(target.inner(), at));
            writer.message(target, |writer| {
                key.write(key_target, writer)?;
                item.write(item_target, writer)
            })?;
        }
        Ok(())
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

    fn node<'s>(&self, ty: MessageRef<'s>) -> Result<Node<'s, '_>> {
        // The depth of `base` has been checked under the user's limit.
        let limits = Limits::new().with_max_depth(u16::MAX);
        Ok(Node::new(ty, Source::root(&self.base, limits)?))
    }

    /// The values of a field, to be changed. The first call for it costs a pass over the message.
    pub(super) fn open(&mut self, ty: MessageRef<'_>, position: usize) -> Result<&mut Values> {
        if !self.opened.contains_key(&position) {
            let node = self.node(ty)?;
            let index = Index::of(&node)?;
            let open = |at: usize| match index.slot(&ty.fields()[at]) {
                Some(slot) => Ok((at, Values::of(node, at, slot)?)),
                None => Ok((at, Values::default())),
            };
            let opened: Result<Vec<_>> = rivals(ty, position).chain([position]).map(open).collect();
            self.opened.extend(opened?);
        }
        Ok(self.opened.entry(position).or_default())
    }

    /// As [`Draft::open`], and clears the other members of the field's oneof.
    pub(super) fn choose(&mut self, ty: MessageRef<'_>, position: usize) -> Result<&mut Values> {
        self.open(ty, position)?;
        self.opened
            .extend(rivals(ty, position).map(|at| (at, Values::default())));
        self.open(ty, position)
    }

    /// Copies `base`, and puts each opened field before the first with a higher number.
    pub(super) fn write(&self, ty: MessageRef<'_>, writer: &mut Writer<'_, '_>) -> Result<()> {
        if self.opened.is_empty() {
            return Ok(writer.encoded(&self.base)?);
        }
        let (node, mut opened) = (self.node(ty)?, self.opened.iter().peekable());
        let mut cursor = node.source.cursor(Span::new(0, self.base.len()));
        while let Some(record) = node.record(&mut cursor)? {
            let number = match node.claim(record) {
                Some((position, _)) if self.opened.contains_key(&position) => continue,
                claimed => claimed.map_or(record, |claimed| claimed.1).number(),
            };
            while let Some((&position, values)) =
                opened.next_if(|next| ty.fields()[*next.0].number <= number)
            {
                values.write(Target::at(ty, position), writer)?;
            }
            writer.encoded(record.extent.of(&self.base))?;
        }
        for (&position, values) in opened {
            values.write(Target::at(ty, position), writer)?;
        }
        self.write_undeclared_numbers(node, writer)
    }

    /// The undeclared numbers of a closed enum are unknown fields, and so outlive a change to their field.
    #[inline(never)]
    fn write_undeclared_numbers(
        &self,
        node: Node<'_, '_>,
        writer: &mut Writer<'_, '_>,
    ) -> Result<()> {
        for unknown in node.unknown_fields() {
            let record = unknown?.record;
            let Some((position, _)) = node
                .claim(record)
                .filter(|claimed| self.opened.contains_key(&claimed.0))
            else {
                continue;
            };
            // One from a packed run has no tag of its own.
            let mut field = node.message_type.fields()[position];
            (field.packed, field.label) = (false, Label::Optional);
            let target = Target {
                message_type: node.message_type,
                field: &field,
            };
            match record.wire_type() {
                VARINT => writer.number(target, record.value.bits())?,
                _ => writer.encoded(record.extent.of(&self.base))?,
            }
        }
        Ok(())
    }
}

/// The positions of the other members of a field's oneof.
fn rivals(ty: MessageRef<'_>, position: usize) -> impl Iterator<Item = usize> {
    let (fields, slot) = (ty.fields(), ty.fields()[position].slot);
    let len = if slot.is_oneof() { fields.len() } else { 0 };
    (0..len).filter(move |&at| at != position && fields[at].slot == slot)
}
