//! Making the [`Source`] of a split message from its slot, within the bounds on levels and branches.

use super::fragments::MAX_LEVELS;
use crate::ErrorKind;
use crate::source::{Anchor, MAX_LISTED, Source, Split};
use crate::wire::START_GROUP;

/// The most branches that a scattered message may have. Each branch reads the anchor again. Without this
/// bound, a walk that did not validate first could read the whole anchor once for every few bytes of it.
const MAX_BRANCHES: usize = 256;

/// What an index knows of a split message: where the fields of its first and last fragments start.
#[derive(Clone, Copy)]
pub(crate) struct Ends {
    pub(crate) first: usize,
    pub(crate) last: usize,
    /// Whether there are fragments between them. Finding those takes a pass over the parent.
    pub(crate) has_more: bool,
}

/// The split message in the field of `parent` with this tag.
///
/// `count_splits` says how many fields of `parent` are split.
#[cold]
pub(crate) fn open<'a>(
    parent: Source<'a>,
    tag: u32,
    ends: Ends,
    count_splits: impl FnOnce() -> usize,
) -> Result<Source<'a>, ErrorKind> {
    let depth = parent.depth().checked_sub(1).ok_or(ErrorKind::TooDeep)?;
    let above = parent.as_split();
    let (anchor, levels, branches) = match list(parent, tag, ends) {
        Some(starts) => {
            let are_groups = tag & 7 == START_GROUP;
            (Anchor::Listed { starts, are_groups }, 0, 1)
        }
        None if above.levels == 0 => (above.anchor, 1, 1),
        None => {
            let branches = above.branches * count_splits().max(1);
            (above.anchor, above.levels + 1, branches)
        }
    };
    if levels > MAX_LEVELS || branches > MAX_BRANCHES {
        return Err(ErrorKind::TooManySplits);
    }
    let split = Split {
        anchor,
        levels,
        branches,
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
