//! The entries of a map: their two parts, and which of them count. That is the last of each key.
//!
//! Two ways put them in key order. One needs no heap. The other is faster, since it sorts by one number
//! for each key, in a `Vec` that the caller reuses.

use core::iter;

use super::fields::Held;
use super::key::Key;
use super::node::Node;
use super::sorted::{BATCH, Sorted};
use super::value::Value;
use crate::Result;
use crate::index::{self, Slot};
use crate::schema::Type;
use crate::wire::{self, Raw};

/// Where an entry lies, and its two parts.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// Sorts as the key does. Only strings that differ can have the same.
    rank: u64,
    pub(crate) place: Raw,
    pub(crate) key: Raw,
    #[cfg_attr(not(feature = "json"), allow(dead_code))]
    pub(crate) value: Slot,
}

impl<'s, 'a> Node<'s, 'a> {
    /// The key and the value of this map entry, or `None` if its value is an undeclared number of
    /// a closed enum, which makes the whole entry an unknown field.
    #[inline]
    pub(crate) fn entry(self) -> Result<Option<(Value<'s, 'a>, Value<'s, 'a>)>> {
        let [key, value] = self.message_type.fields() else {
            return Ok(None);
        };
        let (slots, is_known) = self.entry_slots()?;
        let pair = (self.value(key, slots[0])?, self.value(value, slots[1])?);
        Ok(is_known.then_some(pair))
    }

    /// As [`Node::entry`], but leaves the value unread.
    #[cfg(feature = "reflect")]
    #[inline]
    pub(crate) fn key(self) -> Result<Option<Value<'s, 'a>>> {
        let [key, _] = self.message_type.fields() else {
            return Ok(None);
        };
        let (slots, is_known) = self.entry_slots()?;
        Ok(is_known.then_some(self.value(key, slots[0])?))
    }

    /// The slots of the two fields of this map entry, and whether it is a known field.
    #[inline]
    pub(crate) fn entry_slots(&self) -> Result<([Slot; 2], bool)> {
        match self.plain_entry() {
            Some(slots) => Ok((slots, true)),
            None => self.any_entry(),
        }
    }

    /// The slots of an entry that is its key, its value and nothing else, as writers make it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn plain_entry(&self) -> Option<[Slot; 2]> {
        let [key, value] = self.message_type.fields() else {
            return None;
        };
        let mut cursor = self.source.cursor(self.source.span()?);
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn part(cursor: &mut wire::Cursor<'_>, tag: u32) -> Option<Raw> {
            let peeked = cursor
                .peek()
                .filter(|peeked| u32::from(peeked.first) == tag)?;
            cursor.seek(cursor.pos() + 1);
            cursor.value_by_compares(tag, peeked.second)
        }
        let key = part(&mut cursor, wire::tag(1, key.ty.wire_type()))?;
        let parts = [key, part(&mut cursor, wire::tag(2, value.ty.wire_type()))?];
        let is_plain = cursor.is_done() && self.message_type.admits(value, parts[1].bits());
        is_plain.then(|| parts.map(Slot::from))
    }

    #[inline(never)]
    fn any_entry(&self) -> Result<([Slot; 2], bool)> {
        let [key, value] = self.message_type.fields() else {
            return Ok(([Slot::EMPTY; 2], false));
        };
        let mut index = [Slot::EMPTY; index::slot_count(2, 0)];
        self.index(&mut index)?;
        let is_known = value.ty != Type::ClosedEnum
            || Self::slot(&index, value)
                .is_none_or(|slot| self.message_type.admits(value, slot.raw().bits()));
        Ok(([key.slot.get(&index), value.slot.get(&index)], is_known))
    }
}

impl<'n, 's, 'a> Held<'n, 's, 'a> {
    /// The entries of a map in wire order, without those that are unknown fields: where each lies, its
    /// key and its value.
    pub(crate) fn entries(
        &self,
    ) -> impl Iterator<Item = Result<(Raw, Value<'s, 'a>, Value<'s, 'a>)>> + Clone + use<'n, 's, 'a>
    {
        let (node, field) = (self.node, self.field);
        self.payloads().filter_map(move |place| {
            let pair = node
                .nested(field, place.into())
                .and_then(Node::entry)
                .transpose()?;
            Some(pair.map(|(key, value)| (place, key, value)))
        })
    }

    /// The keys of a valid map in order, each with its last entry.
    pub(crate) fn sorted_entries(&self) -> impl Iterator<Item = (Key<'a>, Raw)> + use<'n, 's, 'a> {
        let keyed = self.entries().flatten().map(|(place, key, _)| {
            // Where an entry starts keeps those with the same key in wire order.
            let span = place.span();
            (Key::of(key), span.start as u32, span.len() as u32)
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

    /// Adds the same entries of any map to `entries`, and says whether they are all that its bytes hold.
    ///
    /// It checks neither keys nor values. If an entry is malformed it fails, but has still added the others.
    #[cfg(feature = "alloc")]
    pub(crate) fn sort_entries(&self, entries: &mut alloc::vec::Vec<Entry>) -> Result<bool> {
        let (base, source) = (entries.len(), self.node.source);
        let entry_type = self.node.message_type.message_of(self.field);
        let [key_field, _] = entry_type.fields() else {
            return Ok(false);
        };
        let mut outcome = Ok(true);
        for place in self.payloads() {
            let plain = source
                .child(place)
                .and_then(|source| Node::new(entry_type, source).plain_entry());
            let parts = plain.or_else(|| {
                let parts = self
                    .node
                    .nested(self.field, place.into())
                    .and_then(|entry| entry.any_entry());
                outcome = outcome.and(parts.map(|_| false));
                parts
                    .ok()
                    .and_then(|(parts, is_known)| is_known.then_some(parts))
            });
            entries.extend(parts.map(|[key, value]| Entry {
                rank: rank(key_field.ty, key.raw(), source.buffer),
                place,
                key: key.raw(),
                value,
            }));
        }
        let is_text = key_field.ty.wire_type() == wire::LEN;
        let text = |entry: &Entry| entry.key.span().of(source.buffer);
        let by_key = |a: &Entry, b: &Entry| match a.rank.cmp(&b.rank) {
            core::cmp::Ordering::Equal if is_text => text(a).cmp(text(b)),
            order => order,
        };
        // Equal keys are sorted by their position, and so stay in wire order.
        entries[base..].sort_unstable_by(|a, b| {
            by_key(a, b).then_with(|| a.place.span().start.cmp(&b.place.span().start))
        });
        let mut kept = base;
        for at in base..entries.len() {
            if (entries.get(at + 1)).is_none_or(|next| by_key(&entries[at], next).is_ne()) {
                entries[kept] = entries[at];
                kept += 1;
            }
        }
        let is_complete = kept == entries.len();
        entries.truncate(kept);
        Ok(outcome? && is_complete)
    }
}

/// A number that sorts as the keys of this type do. For a string it is the first eight bytes.
#[cfg(feature = "alloc")]
#[inline]
fn rank(ty: Type, key: Raw, buffer: &[u8]) -> u64 {
    let lane = ty.packing().lane(key.bits());
    match ty {
        Type::String | Type::Text | Type::Bytes => rank_of_bytes(key.span().of(buffer)),
        Type::Bool => (lane != 0).into(),
        // Flipping the sign bit moves the lowest number to zero.
        Type::Int32 | Type::Sint32 | Type::Sfixed32 => lane ^ (1 << 31),
        Type::Int64 | Type::Sint64 | Type::Sfixed64 => lane ^ (1 << 63),
        _ => lane,
    }
}

/// The first eight bytes of a string as a number, which sorts as they do.
#[cfg(feature = "alloc")]
#[inline]
pub(crate) fn rank_of_bytes(bytes: &[u8]) -> u64 {
    let word = |half: &[u8; 4]| u64::from(u32::from_be_bytes(*half));
    match (bytes.first_chunk(), bytes.first_chunk(), bytes.last_chunk()) {
        (Some(&eight), ..) => u64::from_be_bytes(eight),
        // The two halves overlap.
        (_, Some(first), Some(last)) => word(first) << 32 | word(last) << (8 * (8 - bytes.len())),
        _ => (bytes.iter().zip([56, 48, 40]))
            .fold(0, |rank, (&byte, shift)| rank | u64::from(byte) << shift),
    }
}
