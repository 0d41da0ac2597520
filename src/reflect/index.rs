//! Room for the index of a message, which is used again and again.
//!
//! An index within each `Message` would make every `Value` as large as the widest type needs. So a
//! message borrows one from a stack that its thread keeps, and gives it back when it is dropped. A
//! walk then needs one for each level of nesting, however many messages it meets.

use alloc::{boxed::Box, vec::Vec};
use core::cell::Cell;
use core::mem::{self, ManuallyDrop};

use crate::dynamic::{Met, Node};
use crate::index::Slot;
use crate::schema::Field;
use crate::{Limits, Result};

/// How many spare rooms a thread keeps. A walk to the default depth limit needs 101.
const MOST_SPARE: u32 = 128;

/// Every room has this many slots, since emptying a constant number takes no call.
const LEAST_SLOTS: usize = 16;

std::thread_local! {
    static SPARE: Cell<Option<Box<Room>>> = const { Cell::new(None) };
}

#[derive(Clone, Default)]
struct Room {
    slots: Vec<Slot>,
    /// How many of them the index takes.
    len: usize,
    met: Met,
    /// Those that a message was parsed with, for its editor. A `Message` has no room for them itself.
    limits: Option<Limits>,
    /// While it is spare: the room below it on the stack, and how many lie there.
    below: Option<Box<Room>>,
    height: u32,
}

impl Room {
    /// Empties as many slots as the index takes, after adding them if need be.
    #[inline(never)]
    fn empty(&mut self) {
        self.slots.clear();
        self.slots.resize(self.len.max(LEAST_SLOTS), Slot::EMPTY);
    }
}

/// The slots of one message. It has a room until it is dropped.
///
/// With `ManuallyDrop`, dropping it is one call and no more. The compiler inlines that everywhere,
/// so a user's `Value` can stay in registers.
#[derive(Clone)]
pub(super) struct Index(ManuallyDrop<Option<Box<Room>>>);

impl Index {
    /// Makes one pass over the message's own fields.
    #[inline(never)]
    pub(super) fn of(node: &Node<'_, '_>) -> Result<Self> {
        let spare = SPARE.try_with(|spare| {
            let mut room = spare.take()?;
            // `set` would drop what it replaces, which is known to be nothing.
            mem::forget(spare.replace(room.below.take()));
            Some(room)
        });
        let mut room = spare.ok().flatten().unwrap_or_default();
        (room.len, room.limits) = (node.message_type.slots(), None);
        match room.slots.first_chunk_mut::<LEAST_SLOTS>() {
            Some(slots) if room.len <= LEAST_SLOTS => *slots = [Slot::EMPTY; LEAST_SLOTS],
            _ => room.empty(),
        }
        room.met = node.fill_with::<true>(&mut room.slots[..room.len])?;
        Ok(Self(ManuallyDrop::new(Some(room))))
    }

    /// The limits that were noted with [`Index::set_limits`].
    pub(super) fn limits(&self) -> Option<Limits> {
        self.0.as_ref()?.limits
    }

    #[inline]
    pub(super) fn set_limits(&mut self, limits: Limits) {
        if let Some(room) = &mut *self.0 {
            room.limits = Some(limits);
        }
    }

    /// The slots, and which fields to look for in them.
    #[inline(always)]
    pub(super) fn parts(&self) -> (&[Slot], Met) {
        match &*self.0 {
            Some(room) => (&room.slots[..room.len], room.met),
            None => (&[], Met::default()),
        }
    }

    /// The slot of a field, if that is there.
    #[inline(always)]
    pub(super) fn slot(&self, field: &Field<'_>) -> Option<Slot> {
        Node::slot(self.parts().0, field)
    }
}

impl Drop for Index {
    #[inline(always)]
    fn drop(&mut self) {
        give_back(self.0.take());
    }
}

/// While a thread ends, its stack may be gone. The room is then freed, as it is if the stack is full.
#[inline(never)]
fn give_back(room: Option<Box<Room>>) {
    let Some(mut room) = room else { return };
    let _ = SPARE.try_with(|spare| {
        let top = spare.take();
        room.height = top.as_ref().map_or(0, |top| top.height + 1);
        if room.height == MOST_SPARE {
            return spare.set(top);
        }
        mem::forget(mem::replace(&mut room.below, top));
        mem::forget(spare.replace(Some(room)));
    });
}
