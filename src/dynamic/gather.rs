//! Merging with a heap: one pass over a message notes the fragments of all its fields.
//!
//! It takes linear time however messages are split, and so needs none of the limits of `split`.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::node::Node;
use super::value::Value;
use crate::Result;
use crate::index::{Slot, SlotId};
use crate::schema::{Label, MessageRef};
use crate::source::Source;
use crate::wire::{Raw, Span};

/// Reads input that is known to be well formed and within the depth limit.
#[derive(Clone, Copy)]
pub(super) struct Gatherer<'a> {
    buffer: &'a [u8],
    depth: u16,
}

impl<'a> Gatherer<'a> {
    pub(super) fn new(root: Source<'a>) -> Self {
        Self {
            buffer: root.buffer,
            depth: root.depth(),
        }
    }

    pub(super) fn node<'s>(self, message_type: MessageRef<'s>, span: Span) -> Node<'s, 'a> {
        Node::new(
            message_type,
            Source::contiguous(self.buffer, Raw::from_span(span), self.depth),
        )
    }

    /// For each slot in use, the position of its field and, of a message, the payloads that count.
    pub(super) fn slots(
        self,
        message_type: MessageRef<'_>,
        fragments: &[Span],
    ) -> Result<BTreeMap<SlotId, (usize, Vec<Span>)>> {
        let mut slots = BTreeMap::new();
        for &fragment in fragments {
            self.node(message_type, fragment)
                .each(|position, field, record| {
                    if message_type.admits(field, record.value.bits()) {
                        let (set, spans) =
                            slots.entry(field.slot).or_insert((position, Vec::new()));
                        if core::mem::replace(set, position) != position {
                            spans.clear();
                        }
                        spans.extend(field.ty.is_message().then(|| record.payload()));
                    }
                    Ok(())
                })?;
        }
        Ok(slots)
    }
}

/// Checks the required fields of a well-formed message after merging. Unlike a view, it leaves out
/// map entries that a later one replaces.
///
/// `extended` is given for a `merge`, and lists in order the occurrences that need nothing.
#[cold]
#[inline(never)]
pub(crate) fn check_required(node: Node<'_, '_>, extended: Option<&[usize]>) -> Result<()> {
    let walk = Required {
        gatherer: Gatherer::new(node.source),
        extended: extended.unwrap_or_default(),
    };
    let fragments = Vec::from_iter(node.source.fragments());
    walk.message(node.message_type, &fragments, extended.is_some())
}

struct Required<'a> {
    gatherer: Gatherer<'a>,
    extended: &'a [usize],
}

impl Required<'_> {
    fn message(
        &self,
        message_type: MessageRef<'_>,
        fragments: &[Span],
        existed: bool,
    ) -> Result<()> {
        let slots = self.gatherer.slots(message_type, fragments)?;
        let Some(&first) = fragments.first() else {
            return Ok(());
        };
        for (position, field) in message_type.fields().iter().enumerate() {
            let inner = message_type.message_of(field);
            let spans = slots
                .get(&field.slot)
                .filter(|slot| slot.0 == position)
                .map(|slot| &slot.1[..]);
            match (field.label, spans) {
                (Label::Required, None) if !existed => {
                    return Err(self.gatherer.node(message_type, first).missing(position));
                }
                _ if !field.ty.is_message() => {}
                // A map entry without a value stands for an empty message.
                (Label::Implicit, None) => self.message(
                    inner,
                    &[Span {
                        end: first.start,
                        ..first
                    }],
                    false,
                )?,
                (_, None) => {}
                (Label::Repeated, Some(spans)) => spans
                    .iter()
                    .try_for_each(|&span| self.message(inner, &[span], false))?,
                (Label::Map, Some(spans)) => self.entries(inner, spans)?,
                (label, Some(spans)) => {
                    let was_set = label == Label::Required
                        || self.extended.binary_search(&spans[0].start).is_ok();
                    self.message(inner, spans, existed && was_set)?;
                }
            }
        }
        Ok(())
    }

    fn entries(&self, message_type: MessageRef<'_>, spans: &[Span]) -> Result<()> {
        let mut last = BTreeMap::new();
        for &span in spans {
            let node = self.gatherer.node(message_type, span);
            let field = &message_type.fields()[0];
            let key: (u64, &[u8]) =
                match node.value(field, node.lookup(0)?.unwrap_or(Slot::EMPTY))? {
                    Value::I32(key) => (key as u64, &[]),
                    Value::I64(key) => (key as u64, &[]),
                    Value::U32(key) => (key.into(), &[]),
                    Value::U64(key) => (key, &[]),
                    Value::Bool(key) => (key.into(), &[]),
                    Value::Str(key) => (0, key.as_bytes()),
                    Value::Bytes(key) => (0, key),
                    _ => (span.start as u64, &[]),
                };
            last.insert(key, span);
        }
        last.into_values()
            .try_for_each(|span| self.message(message_type, &[span], false))
    }
}
