//! A message that is being edited: its bytes, and the fields that have been taken out of them.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::room::{NODE, Room};
use super::values::Values;
use crate::encode::writer::{Target, Writer};
use crate::schema::MessageRef;
use crate::source::Source;
use crate::table::Index;
use crate::table::Node;
use crate::table::rewrite::splice;
use crate::{Limits, Result};

/// Its methods take its type, with a registry that lets `required` fields be absent.
#[derive(Clone, Debug, Default)]
pub(super) struct Draft {
    /// A well-formed message, without the fields in `opened`.
    base: Vec<u8>,
    /// By position. The members of a oneof are opened together.
    opened: BTreeMap<usize, Values>,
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
        self.base.len() + opened.sum::<usize>()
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
            let mut positions = Vec::from_iter(rivals(ty, position).chain([position]));
            positions.sort_unstable();
            let (node, before) = (self.node(ty)?, self.base.len());
            let index = Index::of(&node)?;
            let open = |&at: &usize| match index.slot(at) {
                Some(slot) => Ok((at, Values::of(&node.held(at, slot))?)),
                None => Ok((at, Values::default())),
            };
            let opened = positions.iter().map(open).collect::<Result<Vec<_>>>()?;
            let rest = |out: &mut Writer<'_, '_>| splice(&node, &positions, |_, _| Ok(()), out);
            self.base = Writer::collect(u16::MAX, rest)?;
            self.base.shrink_to_fit();
            // The bytes have only moved, and so are not refused.
            room.give_back(before);
            let weight: usize = opened
                .iter()
                .map(|(_, values)| NODE + values.weight())
                .sum();
            room.0 = (room.0).saturating_sub(self.base.len() + weight);
            self.opened.extend(opened);
        }
        Ok(self.opened.entry(position).or_default())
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

    /// Copies `base`, and puts the opened fields into it.
    pub(super) fn write(&self, ty: MessageRef<'_>, writer: &mut Writer<'_, '_>) -> Result<()> {
        let write =
            |at, writer: &mut Writer<'_, '_>| self.opened[&at].write(Target::at(ty, at), writer);
        splice(
            &self.node(ty)?,
            &Vec::from_iter(self.opened.keys().copied()),
            write,
            writer,
        )
    }
}

/// The positions of the other members of a field's oneof.
fn rivals(ty: MessageRef<'_>, position: usize) -> impl Iterator<Item = usize> {
    let (fields, slot) = (ty.fields(), ty.fields()[position].slot);
    let len = if slot.is_oneof() { fields.len() } else { 0 };
    (0..len).filter(move |&at| at != position && fields[at].slot == slot)
}
