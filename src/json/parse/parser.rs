//! The state of one conversion. `object`, `field`, `map`, `special` and `any` hold its steps.

use alloc::vec::Vec;

use super::input::{Input, skip};
use super::keys::Keys;
use crate::encode::writer::{Target, Writer};
use crate::json::error::{Error, Result};
use crate::json::options::Options;
use crate::json::plan::{Member, Plan};
use crate::schema::MessageRef;

/// What the open objects have had so far, and room for decoding.
#[derive(Default)]
pub(super) struct Stacks {
    /// A bit for each field past the first 64 of a message.
    pub(super) seen: Vec<u64>,
    /// The position of each member of a oneof that is set, and whether its key was its JSON name.
    pub(super) chosen: Vec<(usize, bool)>,
    pub(super) keys: Keys,
    /// Decoded base64 or hex.
    pub(super) bytes: Vec<u8>,
}

impl Stacks {
    /// How many bytes of the heap they hold.
    #[inline]
    pub(super) fn size(&self) -> usize {
        8 * self.seen.capacity()
            + 16 * self.chosen.capacity()
            + 16 * self.keys.all.capacity()
            + self.keys.bytes.capacity()
            + self.bytes.capacity()
    }
}

pub(super) struct Parser<'p> {
    pub(super) options: &'p Options,
    pub(super) stacks: &'p mut Stacks,
    /// How many bytes the output may have.
    pub(super) memory: usize,
    /// Whether fields have come in number order, and the keys of maps in theirs.
    pub(super) is_in_order: bool,
    /// Whether objects in text are read the quick way, whose errors say nothing.
    pub(super) is_quick: bool,
}

/// A field, and what its values need.
#[derive(Clone, Copy)]
pub(super) struct Aim<'s> {
    pub(super) target: Target<'s>,
    pub(super) member: &'s Member,
}

impl<'s> Aim<'s> {
    #[inline(always)]
    pub(super) fn at(message_type: MessageRef<'s>, plan: &'s Plan, position: usize) -> Self {
        Self {
            target: Target::at(message_type, position),
            member: &plan.members[position],
        }
    }
}

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn has_memory(&self, writer: &Writer<'_, '_>, more: usize) -> bool {
        writer.len() + more <= self.memory
    }

    /// Fails if the output and `more` bytes pass the memory limit.
    #[inline(always)]
    pub(super) fn check_memory(&self, writer: &Writer<'_, '_>, more: usize) -> Result<()> {
        match self.has_memory(writer, more) {
            true => Ok(()),
            false => Err(Error::data(crate::ErrorKind::TooMuchMemory)),
        }
    }
}

/// How deep JSON may nest where a message has `depth` levels below it. That message and each one
/// below may be an object that holds an array.
pub(super) fn levels(depth: u16) -> usize {
    2 * (usize::from(depth) + 1)
}

/// Reads the value after a key that is ignored.
#[inline(never)]
pub(super) fn skip_value(input: &mut impl Input, writer: &Writer<'_, '_>) -> Result<()> {
    input.value(|input| skip::<false>(input, levels(writer.depth())))
}
