//! Putting the entries of a map in the order in which they are printed.

use alloc::vec::Vec;

use crate::Result;
use crate::dynamic::{Key, Node};
use crate::index::{Occurrences, Slot};
use crate::schema::Field;
use crate::wire::{self, LEN, Raw};

/// An entry's key, and where the entry lies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry<'a> {
    pub(crate) key: Key<'a>,
    start: u32,
    len: u32,
}

impl Entry<'_> {
    pub(crate) fn slot(self) -> Slot {
        Raw::payload(self.start, self.len).into()
    }
}

/// Adds to `entries` those of the map in `slot` that count, in key order: the last of each key.
pub(crate) fn sort_entries<'a>(
    node: Node<'_, 'a>,
    field: &Field<'_>,
    slot: Slot,
    entries: &mut Vec<Entry<'a>>,
) -> Result<()> {
    let (base, mut occurrences) = (entries.len(), Occurrences::new(node.source, slot.list()));
    while let Some(raw) = occurrences.next(wire::tag(field.number, LEN)) {
        let Some((key, _)) = node.nested(field, raw.into())?.entry()? else {
            continue;
        };
        let key = Key::of(key);
        let (start, len) = (raw.span().start as u32, raw.span().len() as u32);
        entries.push(Entry { key, start, len });
    }
    // Equal keys are sorted by their position, and so stay in wire order.
    entries[base..].sort_unstable();
    let mut kept = base;
    for at in base..entries.len() {
        if (entries.get(at + 1)).is_none_or(|next| next.key != entries[at].key) {
            entries[kept] = entries[at];
            kept += 1;
        }
    }
    entries.truncate(kept);
    Ok(())
}
