//! Taking one step of a path in a message.

use alloc::vec::{self, Vec};

use super::{MapKey, Pick, Step};
use crate::Result;
use crate::index::{Occurrences, Slot};
use crate::schema::{Field, Label, MessageRef};
use crate::table::visit::{is_next, take};
use crate::table::{Entry, Index, Node, Value};
use crate::wire::{self, LEN, Raw, Span};

/// The values that a step leads to, unless they are the numbers of a list.
#[derive(Clone)]
pub(in crate::reflect) struct Children<'s, 'a> {
    node: Node<'s, 'a>,
    field: &'s Field<'s>,
    /// The type of the field's messages.
    inner: MessageRef<'s>,
    left: Left<'a>,
}

/// Slots of values, or of the entries that hold them.
#[derive(Clone)]
enum Left<'a> {
    One(Option<Slot>),
    InOrder(Occurrences<'a>),
    Sorted(vec::IntoIter<Entry>),
}

impl Left<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self, tag: u32) -> Option<Slot> {
        match self {
            Self::InOrder(all) => all.next_payload(tag).map(Slot::from),
            Self::One(slot) => slot.take(),
            Self::Sorted(all) => all.next().map(|entry| entry.place.into()),
        }
    }
}

/// The value of an entry if that is a message, and otherwise the entry.
#[inline(never)]
fn message_in<'s, 'a>(entry: Node<'s, 'a>) -> Result<Node<'s, 'a>> {
    Ok(match entry.entry()? {
        Some((_, Value::Message(value))) => value,
        _ => entry,
    })
}

impl<'s, 'a> Children<'s, 'a> {
    /// `slot` is that of the step's field, which is present in `node`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::reflect) fn new(node: Node<'s, 'a>, step: &Step<'s>, slot: Slot) -> Result<Self> {
        let (field, pick) = (step.entry, &step.pick);
        let all = || Occurrences::new(node.source, slot.list());
        let left = match (pick, field.label) {
            (Pick::Key(key), Label::Repeated) => Left::One(find_element(node, step, slot, key)?),
            (Pick::Key(key), _) => Left::One(find_entry(node, field, slot, key)?.map(Slot::from)),
            (&Pick::Nth(nth), _) => {
                let (mut all, tag) = (all(), wire::tag(field.number, field.ty.wire_type()));
                Left::One(
                    core::iter::from_fn(|| all.next(tag))
                        .nth(nth)
                        .map(Slot::from),
                )
            }
            (_, Label::Repeated) => Left::InOrder(all()),
            (_, Label::Map) => last_of_each_key(node, step, slot)?,
            _ => Left::One(Some(slot)),
        };
        let inner = node.message_type.message_of(field);
        Ok(Self {
            node,
            field,
            inner,
            left,
        })
    }

    /// The next message: a value or, of a map whose values are not messages, an entry.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(in crate::reflect) fn next_message(&mut self) -> Option<Result<Node<'s, 'a>>> {
        let tag = wire::tag(self.field.number, self.field.ty.wire_type());
        let slot = self.left.next(tag)?;
        let node = (self.node.nested_source(tag, slot)).map(|source| Node::new(self.inner, source));
        match node {
            Ok(entry) if self.field.label == Label::Map => Some(message_in(entry)),
            other => Some(other),
        }
    }

    /// Steps over the elements of a list of messages up to one that `passes`, given the slot of its `field`.
    ///
    /// This is the loop in which a query spends its time. It declines at an element that is not the very next
    /// field or that a probe cannot read, and leaves that to [`Children::next_message`].
    #[inline(never)]
    pub(in crate::reflect) fn sift(
        &mut self,
        field: &Field<'_>,
        passes: impl Fn(&Node<'s, 'a>, Option<Slot>) -> Result<bool>,
    ) -> Option<Result<Node<'s, 'a>>> {
        let (Left::InOrder(all), Label::Repeated) = (&mut self.left, self.field.label) else {
            return None;
        };
        let (tag, source) = (
            wire::tag(self.field.number, self.field.ty.wire_type()),
            self.node.source,
        );
        let inside = |span| Some(Node::new(self.inner, source.child(Raw::from_span(span))?));
        let mut cursor = all.cursor();
        while is_next(&mut cursor, tag) {
            let (node, slot) = if tag & 7 == LEN {
                let node = inside(take(&mut cursor, LEN)?.span())?;
                (node, node.probe(field)?)
            } else {
                // A group has no length, so the probe finds its end.
                let (rest, end_tag) = (cursor.rest(), wire::tag(tag >> 3, wire::END_GROUP));
                let group = inside(rest)?;
                let mut within = group.source.cursor(rest);
                let (slot, end) = group.probe_until(&mut within, Some(end_tag), field)?;
                cursor.seek(within.pos());
                (inside(Span { end, ..rest })?, slot)
            };
            all.pass(cursor);
            match passes(&node, slot) {
                Ok(false) => {}
                outcome => return Some(outcome.map(|_| node)),
            }
        }
        None
    }

    /// The next value, or of a map the next entry.
    #[inline]
    pub(in crate::reflect) fn next_element(&mut self) -> Option<Result<Value<'s, 'a>>> {
        let tag = wire::tag(self.field.number, self.field.ty.wire_type());
        Some(self.node.value(self.field, self.left.next(tag)?))
    }
}

impl<'s, 'a> Iterator for Children<'s, 'a> {
    type Item = Result<Value<'s, 'a>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        match self.next_element()? {
            Ok(Value::Message(entry)) if self.field.label == Label::Map => {
                entry.entry().map(|pair| Some(pair?.1)).transpose()
            }
            other => Some(other),
        }
    }
}

/// Calls `visit` with each entry of a map in wire order, and with its key unless it is an unknown field.
fn each_key<'a>(
    node: Node<'_, 'a>,
    field: &Field<'_>,
    slot: Slot,
    mut visit: impl FnMut(Option<MapKey<&'a [u8]>>, Raw),
) -> Result<()> {
    let mut entries = Occurrences::new(node.source, slot.list());
    while let Some(entry) = entries.next(wire::tag(field.number, LEN)) {
        visit(
            node.nested(field, entry.into())?.key()?.map(MapKey::of),
            entry,
        );
    }
    Ok(())
}

/// The last entry with this key.
#[inline(never)]
fn find_entry(
    node: Node<'_, '_>,
    field: &Field<'_>,
    slot: Slot,
    wanted: &MapKey,
) -> Result<Option<Raw>> {
    let mut found = None;
    each_key(node, field, slot, |key, entry| {
        if key == Some(wanted.borrowed()) {
            found = Some(entry);
        }
    })?;
    Ok(found)
}

/// The last element of a list whose key field has this value.
#[inline(never)]
fn find_element(
    node: Node<'_, '_>,
    step: &Step<'_>,
    slot: Slot,
    wanted: &MapKey,
) -> Result<Option<Slot>> {
    let (Some(key), mut found) = (super::key_field(step.field), None) else {
        return Ok(None);
    };
    for payload in node.held(step.field.position, slot).payloads() {
        let element = node.nested(step.entry, payload.into())?;
        let slot = Index::of(&element)?.slot(key.position);
        if MapKey::of(element.value(key.entry(), slot.unwrap_or(Slot::EMPTY))?) == wanted.borrowed()
        {
            found = Some(payload.into());
        }
    }
    Ok(found)
}

/// The entries that count, in key order. Those that are in order already need no memory.
#[inline(never)]
fn last_of_each_key<'a>(node: Node<'_, 'a>, step: &Step<'_>, slot: Slot) -> Result<Left<'a>> {
    let (mut previous, mut is_in_order) = (None, true);
    each_key(node, step.entry, slot, |key, _| {
        is_in_order &= core::mem::replace(&mut previous, key) < key;
    })?;
    if is_in_order {
        return Ok(Left::InOrder(Occurrences::new(node.source, slot.list())));
    }
    let mut entries = Vec::new();
    node.held(step.field.position, slot)
        .sort_entries(&mut entries)?;
    Ok(Left::Sorted(entries.into_iter()))
}
