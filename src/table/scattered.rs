//! Keeping the time to read a scattered message in proportion to its size. `split` defines the terms.
//!
//! Each pass over a scattered message also goes through the *surrounding* fields: those of its anchor,
//! and of the levels in between. Reading all of it takes such a pass for each split message in it, and
//! for each list. This walk adds those up, and stops once they come to more than [`MOST_REREADS`]
//! times the fields that it has met. So it is as linear as the reading that it allows.

use super::fields::Held;
use super::node::Node;
use crate::source::{Source, Split};
use crate::split::MAX_LEVELS;
use crate::wire::{END_GROUP, START_GROUP};
use crate::{Error, ErrorKind, Result};

/// How often the surrounding fields may be read again, on average.
const MOST_REREADS: u64 = 32;

impl Node<'_, '_> {
    /// Fails if the message is scattered, and reading all of it by this type would not take linear time.
    ///
    /// That holds for the scattered messages inside it too, which so need no check of their own.
    #[cold]
    pub(crate) fn check_scattering(self) -> Result<()> {
        let split = self.source.as_split();
        // The first fragment lies inside each ancestor, so the same `start` with fewer levels names one.
        let ancestor = |levels| Source::split(self.source.buffer, Split { levels, ..split }, 0);
        let surrounding = (0..split.levels).map(ancestor).map(count_fields).sum();
        if split.levels == 0 || afford(self, surrounding, MOST_REREADS * surrounding).is_some() {
            return Ok(());
        }
        let offset = split.start.saturating_sub(1);
        Err(Error::new(ErrorKind::TooManySplits, offset))
    }
}

/// What is left of `credit`, which counts fields, once all of `node` has been read.
fn afford(node: Node<'_, '_>, surrounding: u64, mut credit: u64) -> Option<u64> {
    credit = credit.checked_sub(surrounding)?;
    let (mut fields, mut own_fields) = (node.fields(), None);
    let split = node.source.as_split();
    // Nobody reads beyond a fault, and it is for the reader to report it.
    while let Ok(Some(Held { field, slot, .. })) = fields.next_occurring() {
        if field.label.is_list() {
            credit = credit.checked_sub(surrounding)?;
            continue;
        }
        // Three or four fragments count as scattered too, since it would take a pass to tell.
        let ends = slot.message().ends().filter(|ends| ends.has_more);
        let Some(ends) = ends.filter(|_| field.ty.is_message()) else {
            continue;
        };
        let own = *own_fields.get_or_insert_with(|| {
            let count = count_fields(node.source);
            credit += MOST_REREADS * count;
            count
        });
        let inner = Split {
            levels: split.levels + 1,
            start: ends.first,
            ..split
        };
        credit = match node.source.depth().checked_sub(1) {
            Some(depth) if inner.levels <= MAX_LEVELS && !node.is_message_set() => {
                let source = Source::split(node.source.buffer, inner, depth);
                let inner = Node::new(node.message_type.message_of(field), source);
                afford(inner, surrounding + own, credit)?
            }
            _ => credit.checked_sub(surrounding + own)?,
        };
    }
    Some(credit)
}

/// How many tags one pass reads within the fragments of a message, those in groups included.
fn count_fields(source: Source<'_>) -> u64 {
    let mut count = 0;
    for fragment in source.fragments() {
        let mut cursor = source.cursor(fragment);
        while let Some(tag) = cursor.tag() {
            count += 1;
            if !matches!(tag & 7, START_GROUP | END_GROUP) {
                cursor.skip(tag);
            }
        }
    }
    count
}
