//! Finding the size of a message that is mostly huge fields, before they are copied.
//!
//! A `Vec` that grows field by field copies them again each time it moves. So when a huge field
//! comes early in a new `Vec`, the pass turns into a *rehearsal*: it skips such fields and adds up
//! their lengths. Its output is thrown away, and the message is then written again, into one
//! allocation of the size that was found.
//!
//! A rehearsal stops early if the other fields, which are written twice, become too many. It also
//! stops before an [`Iter`](super::Iter), which may run only once. The `Vec` then grows as usual for
//! the rest.

use super::{Step, Stop};

/// The least length of a field that a rehearsal skips.
const HUGE: usize = 8 << 10;

/// How many bytes a rehearsal must skip for each one that it writes, since those are written twice.
const SKIPPED_PER_WRITTEN: usize = 8;

/// Whether a pass is, or may become, a rehearsal.
#[derive(Clone, Copy)]
pub(super) enum Sizing {
    /// It writes the message, and cannot become a rehearsal.
    Never,
    /// It has written everything so far, but may still become a rehearsal.
    Allowed,
    /// It is a rehearsal, and has skipped this many bytes.
    Skipped(usize),
}

impl Sizing {
    /// Whether to skip `len` bytes that do not fit after the `written` ones. It stops a rehearsal
    /// that has become costly.
    pub(super) fn skips(&mut self, len: usize, written: usize) -> Result<bool, Stop> {
        let is_worth = |skipped: usize| skipped / SKIPPED_PER_WRITTEN >= written;
        match *self {
            Self::Allowed if len >= HUGE && is_worth(len) => *self = Self::Skipped(len),
            Self::Skipped(skipped) if len >= HUGE => *self = Self::Skipped(skipped + len),
            Self::Skipped(skipped) if !is_worth(skipped) => return Err(Stop),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// How many bytes have been skipped.
    #[inline(always)]
    pub(super) fn skipped(self) -> usize {
        match self {
            Self::Skipped(skipped) => skipped,
            Self::Never | Self::Allowed => 0,
        }
    }

    /// Makes sure that what follows is written only once: it stops a rehearsal, and lets none begin.
    #[inline(always)]
    pub(super) fn forbid(&mut self) -> Step {
        if matches!(self, Self::Skipped(_)) {
            return Err(Stop);
        }
        *self = Self::Never;
        Ok(())
    }
}
