//! Making the [`Source`] of a split message from its slot.

use super::fragments::MAX_LEVELS;
use crate::ErrorKind;
use crate::source::{Anchor, MAX_LISTED, Source, Split};
use crate::wire::START_GROUP;

/// What an index knows of a split message: where the fields of its first and last fragments start.
#[derive(Clone, Copy)]
pub(crate) struct Ends {
    pub(crate) first: usize,
    pub(crate) last: usize,
    /// Whether there are fragments between them. Finding those takes a pass over the parent.
    pub(crate) has_more: bool,
}

/// The split message in the field of `parent` with this tag.
#[cold]
pub(crate) fn open(parent: Source<'_>, tag: u32, ends: Ends) -> Result<Source<'_>, ErrorKind> {
    let depth = parent.depth().checked_sub(1).ok_or(ErrorKind::TooDeep)?;
    let above = parent.as_split();
    let (anchor, levels) = match list(parent, tag, ends) {
        Some(starts) => {
            let are_groups = tag & 7 == START_GROUP;
            (Anchor::Listed { starts, are_groups }, 0)
        }
        None if above.levels == MAX_LEVELS => return Err(ErrorKind::TooManySplits),
        None => (above.anchor, above.levels + 1),
    };
    let split = Split {
        anchor,
        levels,
        start: ends.first,
    };
    Ok(Source::split(parent.buffer, split, depth))
}

/// Where the fields of each fragment start, unless there are too many.
fn list(parent: Source<'_>, tag: u32, ends: Ends) -> Option<[u32; MAX_LISTED]> {
    if !ends.has_more {
        return Some([ends.first as u32, ends.last as u32, 0, 0]);
    }
    let (mut starts, mut len) = ([0; MAX_LISTED], 0);
    for fragment in parent
        .fragments()
        .filter(|fragment| fragment.end >= ends.first)
    {
        let mut cursor = parent.cursor(fragment);
        while let Ok(Some(record)) = cursor.record() {
            // Earlier occurrences were reset by another member of their oneof.
            if record.tag == tag && record.payload().start >= ends.first {
                *starts.get_mut(len)? = record.payload().start as u32;
                len += 1;
            }
        }
    }
    Some(starts)
}
