//! Merging with a heap: one pass over a message notes the fragments of all its fields.
//!
//! It takes linear time however messages are split, and so needs none of the limits of `split`.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cell::Cell;

use super::key::Key;
use super::merge::Places;
use super::node::Node;
use crate::index::{Slot, SlotId};
use crate::schema::{Field, Label, MessageRef};
use crate::source::Source;
use crate::wire::{Raw, Span};
use crate::{Error, ErrorKind, Result};

/// Reads input that is known to be well formed and within the depth limit.
#[derive(Clone, Copy)]
pub(crate) struct Gatherer<'a> {
    buffer: &'a [u8],
    depth: u16,
}

impl<'a> Gatherer<'a> {
    pub(crate) fn new(root: Source<'a>) -> Self {
        Self {
            buffer: root.buffer,
            depth: root.depth(),
        }
    }

    pub(crate) fn node<'s>(self, message_type: MessageRef<'s>, span: Span) -> Node<'s, 'a> {
        Node::new(
            message_type,
            Source::contiguous(self.buffer, Raw::from_span(span), self.depth),
        )
    }

    /// What the fields of a message in these fragments come to. `pay` is asked for each payload that is
    /// noted.
    pub(crate) fn slots(
        self,
        message_type: MessageRef<'_>,
        fragments: &[Span],
        pay: impl Fn(Span) -> Result<()>,
    ) -> Result<Gathered> {
        let mut places = Notes {
            slots: BTreeMap::new(),
            pay,
            outcome: Ok(()),
        };
        for &fragment in fragments {
            self.node(message_type, fragment).merge_all(&mut places)?;
        }
        places.outcome.map(|()| places.slots)
    }
}

/// For each slot in use, the position of its field and, of a message, the payloads that count.
type Gathered = BTreeMap<SlotId, (usize, Vec<Span>)>;

struct Notes<P> {
    slots: Gathered,
    pay: P,
    outcome: Result<()>,
}

impl<P: Fn(Span) -> Result<()>> Places for Notes<P> {
    fn claim(&mut self, position: usize, field: &Field<'_>, value: Raw) -> Option<&mut Slot> {
        let (set, spans) = self
            .slots
            .entry(field.slot)
            .or_insert((position, Vec::new()));
        if core::mem::replace(set, position) != position {
            spans.clear();
        }
        if field.ty.is_message() {
            self.outcome = self.outcome.and_then(|()| (self.pay)(value.span()));
            spans.extend(self.outcome.ok().map(|()| value.span()));
        }
        None
    }
}

/// Checks the required fields of a well-formed message after merging. Unlike a view, it leaves out
/// map entries that a later one replaces.
///
/// `merged_into_existing` is given for a `merge`. It lists in order where the occurrences start that
/// went into a message that was already there, and so need no required fields. The walk allocates
/// about `memory` bytes at most.
#[cold]
#[inline(never)]
pub(crate) fn check_required(
    node: Node<'_, '_>,
    merged_into_existing: Option<&[usize]>,
    memory: usize,
) -> Result<()> {
    let walk = Required {
        gatherer: Gatherer::new(node.source),
        merged_into_existing: merged_into_existing.unwrap_or_default(),
        memory: Cell::new(memory),
    };
    let fragments = Vec::from_iter(node.source.fragments());
    walk.message(
        node.message_type,
        &fragments,
        merged_into_existing.is_some(),
    )
}

struct Required<'a> {
    gatherer: Gatherer<'a>,
    merged_into_existing: &'a [usize],
    memory: Cell<usize>,
}

impl Required<'_> {
    fn pay(&self, bytes: usize, payload: Span) -> Result<()> {
        let left = self.memory.get().checked_sub(bytes);
        let refusal = || Error::new(ErrorKind::TooMuchMemory, payload.start.saturating_sub(1));
        left.map(|left| self.memory.set(left)).ok_or_else(refusal)
    }

    fn message(
        &self,
        message_type: MessageRef<'_>,
        fragments: &[Span],
        existed: bool,
    ) -> Result<()> {
        let slots = self.gatherer.slots(message_type, fragments, |span| {
            self.pay(2 * size_of::<Span>(), span)
        })?;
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
                (Label::Required, None) if !existed && message_type.required() > 0 => {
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
                        || self
                            .merged_into_existing
                            .binary_search(&spans[0].start)
                            .is_ok();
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
            let key = Key::of(node.value(field, node.lookup(0)?.unwrap_or(Slot::EMPTY))?);
            // The nodes of the map are at least half full.
            self.pay(2 * size_of_val(&(key, span)), span)?;
            last.insert(key, span);
        }
        last.into_values()
            .try_for_each(|span| self.message(message_type, &[span], false))
    }
}
