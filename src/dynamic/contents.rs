//! What a valid message holds, in an order that does not depend on how it was encoded.
//!
//! A map gives the last entry of each key, in key order. Unknown fields come in the order of their
//! tags, and those with the same tag in wire order, since they may be a list. The items of a
//! MessageSet all have one tag, and come in the order of their extensions' numbers.
//!
//! The message must have passed `validate`. Nothing here can fail then, and a walk that reads every
//! field a few times is linear, however the message is split.

use core::iter;

use super::key::Key;
use super::node::Node;
use super::sorted::{BATCH, Sorted};
use super::value::Value;
use crate::Result;
use crate::index::{Occurrences, Slot};
use crate::schema::{Field, Table};
use crate::wire::{self, Raw, item};

/// Unknown fields are sorted without the heap up to this many, which takes 32 passes.
const MOST_UNKNOWN_WITHOUT_HEAP: usize = 32 * BATCH;

/// The type of an unknown group, all of whose fields are unknown in turn.
static NO_FIELDS: Table = Table::new("", &[], 1);

/// All that counts of a value when it is compared with another of its type.
#[derive(Clone, Copy)]
pub(crate) enum Essence<'s, 'a> {
    /// A number. Every NaN has the same bits here, and only the default value has none set.
    Bits(u64),
    Bytes(&'a [u8]),
    Message(Node<'s, 'a>),
}

impl<'s, 'a> Value<'s, 'a> {
    #[inline]
    pub(crate) fn essence(self) -> Essence<'s, 'a> {
        Essence::Bits(match self {
            Self::I32(number) | Self::Enum(number) => number as u64,
            Self::I64(number) => number as u64,
            Self::U32(number) => number.into(),
            Self::U64(number) => number,
            Self::F32(number) if !number.is_nan() => number.to_bits().into(),
            Self::F64(number) if !number.is_nan() => number.to_bits(),
            Self::F32(_) | Self::F64(_) => u64::MAX,
            Self::Bool(truth) => truth.into(),
            Self::Str(text) => return Essence::Bytes(text.as_bytes()),
            Self::Bytes(bytes) => return Essence::Bytes(bytes),
            Self::Message(node) => return Essence::Message(node),
        })
    }
}

impl<'s, 'a> Node<'s, 'a> {
    /// The bytes of each fragment.
    pub(crate) fn fragment_bytes(self) -> impl Iterator<Item = &'a [u8]> {
        let source = self.source;
        source.fragments().map(move |span| span.of(source.buffer))
    }

    /// Where the elements of a list of strings, bytes or messages lie. Unlike [`Node::elements`] it
    /// has no room for decoded numbers, and so is small enough for each level of a recursion.
    pub(crate) fn payloads(
        self,
        field: &Field,
        slot: Slot,
    ) -> impl Iterator<Item = Raw> + Clone + use<'a> {
        let mut occurrences = Occurrences::new(self.source, slot.list());
        let tag = wire::tag(field.number, field.ty.wire_type());
        iter::from_fn(move || occurrences.next(tag))
    }

    /// The keys of the map at `position` in order, each with its last entry.
    pub(crate) fn sorted_entries(
        self,
        position: usize,
        slot: Slot,
    ) -> impl Iterator<Item = (Key<'a>, Raw)> {
        let field = &self.message_type.fields()[position];
        let keyed = self.payloads(field, slot).filter_map(move |raw| {
            let (key, _) = self.nested(field, raw.into()).ok()?.entry().ok()??;
            // Where an entry starts keeps those with the same key in wire order.
            let span = raw.span();
            Some((Key::of(key), span.start as u32, span.len() as u32))
        });
        let mut sorted = Sorted::new(keyed, BATCH).peekable();
        iter::from_fn(move || {
            let mut entry = sorted.next()?;
            while let Some(later) = sorted.next_if(|later| later.0 == entry.0) {
                entry = later;
            }
            Some((entry.0, Raw::payload(entry.1, entry.2)))
        })
    }

    /// The value in an entry that [`Node::sorted_entries`] gave.
    pub(crate) fn entry_value(self, field: &Field, entry: Raw) -> Result<Value<'s, 'a>> {
        let pair = self.nested(field, entry.into())?.entry()?;
        Ok(pair.map_or(Value::Enum(0), |(_, value)| value))
    }

    pub(crate) fn has_unknown_fields(self) -> bool {
        self.unknown_fields().next().is_some()
    }

    /// The unknown fields in order: each one's tag, how many with that tag come before it, and its value.
    pub(crate) fn sorted_unknown_fields<'m>(self) -> impl Iterator<Item = ((u32, usize), Raw)> + 'm
    where
        's: 'm,
        'a: 'm,
    {
        let node: Node<'m, 'm> = self;
        let has_items = node.has_items();
        let fields = node.unknown_fields().map_while(Result::ok);
        let fields = fields.map(move |field| {
            let record = field.record;
            let opened = (has_items && record.tag == item::START)
                .then(|| item::open(node.source.cursor(record.value.span())));
            let extension = opened.flatten().map_or(0, |(number, _)| number);
            let start = record.extent.start as u32;
            ((record.tag, extension), start, record.value.bits())
        });
        Sorted::new(fields, MOST_UNKNOWN_WITHOUT_HEAP).scan((0, 0), |last, ((tag, _), _, bits)| {
            *last = (tag, if last.0 == tag { last.1 + 1 } else { 0 });
            Some((*last, Raw::from_bits(bits)))
        })
    }

    /// The value of an unknown field. Only a group is known to be a message.
    pub(crate) fn unknown_value(self, tag: u32, raw: Raw) -> Result<Value<'s, 'a>> {
        Ok(match tag & 7 {
            wire::LEN => Value::Bytes(raw.span().of(self.source.buffer)),
            wire::START_GROUP => {
                Value::Message(Node::new(&NO_FIELDS, self.nested_source(tag, raw.into())?))
            }
            _ => Value::U64(raw.bits()),
        })
    }
}
