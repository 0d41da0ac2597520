//! Putting the entries of a map in the order in which they are printed.
//!
//! [`Node::sorted_entries`] gives the same order with no heap. This way is faster: it sorts by one
//! number for each key, in a `Vec` that the caller reuses.

use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::Result;
use crate::dynamic::Node;
use crate::index::{Occurrences, Slot};
use crate::schema::{Field, Type};
use crate::wire::{self, LEN, Raw};

/// Where an entry lies, and its two parts.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// Sorts as the key does. Only strings that differ can have the same.
    rank: u64,
    place: Raw,
    pub(crate) key: Raw,
    #[cfg_attr(not(feature = "json"), allow(dead_code))]
    pub(crate) value: Slot,
}

impl Entry {
    pub(crate) fn slot(self) -> Slot {
        self.place.into()
    }
}

/// Adds to `entries` those of the map in `slot` that count, in key order: the last of each key.
///
/// Says whether these are all that the map's bytes hold. It checks neither keys nor values. If an
/// entry is malformed it fails, but has still added the others.
pub(crate) fn sort_entries(
    node: Node<'_, '_>,
    field: &Field<'_>,
    slot: Slot,
    entries: &mut Vec<Entry>,
) -> Result<bool> {
    let (base, buffer) = (entries.len(), node.source.buffer);
    let entry_type = node.message_type.message_of(field);
    let [key_field, value_field] = entry_type.fields() else {
        return Ok(false);
    };
    let tags = [key_field, value_field].map(|part| wire::tag(part.number, part.ty.wire_type()));
    let (mut occurrences, mut outcome) = (Occurrences::new(node.source, slot.list()), Ok(true));
    while let Some(place) = occurrences.next(wire::tag(field.number, LEN)) {
        let parts = plain_parts(node, place, tags)
            .filter(|(_, value)| entry_type.admits(value_field, value.raw().bits()))
            .or_else(|| {
                let parts = any_parts(node, field, place);
                outcome = outcome.and(parts.map(|_| false));
                parts.ok()?
            });
        if let Some((key, value)) = parts {
            let rank = rank(key_field.ty, key, buffer);
            entries.push(Entry {
                rank,
                place,
                key,
                value,
            });
        }
    }
    let is_text = key_field.ty.wire_type() == LEN;
    let by_key = |a: &Entry, b: &Entry| match a.rank.cmp(&b.rank) {
        Ordering::Equal if is_text => a.key.span().of(buffer).cmp(b.key.span().of(buffer)),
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

/// The parts of an entry that is its key, its value and nothing else, as writers make it.
#[inline(always)]
fn plain_parts(node: Node<'_, '_>, place: Raw, tags: [u32; 2]) -> Option<(Raw, Slot)> {
    let mut cursor = node.source.child(place)?.cursor(place.span());
    let key = cursor
        .tag()
        .filter(|&tag| tag == tags[0])
        .and_then(|tag| cursor.value(tag))?;
    let value = cursor
        .tag()
        .filter(|&tag| tag == tags[1])
        .and_then(|tag| cursor.value(tag))?;
    cursor.is_done().then_some((key, value.into()))
}

/// The parts of any entry, unless it is an unknown field.
#[inline(never)]
fn any_parts(node: Node<'_, '_>, field: &Field<'_>, place: Raw) -> Result<Option<(Raw, Slot)>> {
    let ([key, value], is_known) = node.nested(field, place.into())?.entry_slots()?;
    Ok(is_known.then_some((key.raw(), value)))
}

/// A number that sorts as the keys of this type do. For a string it is the first eight bytes.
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
