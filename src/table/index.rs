//! The whole index of a message, in room that is used again and again.
//!
//! An index within each message would make every `reflect::Value` as large as the widest type needs. So
//! it is borrowed from a stack that the thread keeps, and given back when it is dropped. A walk then
//! needs one for each level of nesting, however many messages it meets.

use alloc::{boxed::Box, vec::Vec};
use core::mem::ManuallyDrop;

use super::fields::Held;
use super::node::Node;
use super::pass::Met;
use crate::index::Slot;
use crate::schema::Field;
use crate::{Limits, Result};

/// Every room has this many slots, since emptying a constant number takes no call.
const LEAST_SLOTS: usize = 16;

#[derive(Clone, Default)]
struct Room {
    slots: Vec<Slot>,
    /// How many of them the index takes.
    len: usize,
    met: Met,
    /// Those that a message was parsed with, for its editor. A `Message` has no room for them itself.
    limits: Option<Limits>,
    /// While it is spare: the room below it on the stack, and how many lie there.
    #[cfg(feature = "std")]
    below: (Option<Box<Room>>, u32),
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
pub(crate) struct Index(ManuallyDrop<Option<Box<Room>>>);

impl Index {
    /// Makes one pass over the message's own fields. It fails if a required one is absent.
    #[cfg(feature = "_registry")]
    #[inline(always)]
    pub(crate) fn of(node: &Node<'_, '_>) -> Result<Self> {
        Self::new(node, true)
    }

    /// As `of`, for a message that may lack its required fields.
    #[inline(always)]
    pub(crate) fn of_partial(node: &Node<'_, '_>) -> Result<Self> {
        Self::new(node, false)
    }

    #[inline(never)]
    fn new(node: &Node<'_, '_>, needs_required: bool) -> Result<Self> {
        let mut room = spare::take().unwrap_or_default();
        (room.len, room.limits) = (node.message_type.table.slots as usize, None);
        match room.slots.first_chunk_mut::<LEAST_SLOTS>() {
            Some(slots) if room.len <= LEAST_SLOTS => *slots = [Slot::EMPTY; LEAST_SLOTS],
            _ => room.empty(),
        }
        room.met = node.fill::<true>(&mut room.slots[..room.len], needs_required)?;
        Ok(Self(ManuallyDrop::new(Some(room))))
    }

    /// The limits that were noted with [`Index::set_limits`].
    #[cfg(feature = "reflect")]
    pub(crate) fn limits(&self) -> Option<Limits> {
        self.0.as_ref()?.limits
    }

    #[cfg(feature = "reflect")]
    #[inline]
    pub(crate) fn set_limits(&mut self, limits: Limits) {
        if let Some(room) = &mut *self.0 {
            room.limits = Some(limits);
        }
    }

    #[inline(always)]
    fn parts(&self) -> (&[Slot], Met) {
        match &*self.0 {
            Some(room) => (&room.slots[..room.len], room.met),
            None => (&[], Met::default()),
        }
    }

    /// The slot of a field, if that is there.
    #[inline(always)]
    pub(crate) fn slot(&self, field: &Field<'_>) -> Option<Slot> {
        Node::slot(self.parts().0, field)
    }

    /// If not, an unknown field can only hide in a list or a map.
    #[cfg(any(feature = "json", feature = "text"))]
    #[inline(always)]
    pub(crate) fn may_have_unknown(&self) -> bool {
        self.parts().1.may_have_unknown()
    }

    /// The fields that occur in `node`, whose index this is, in number order.
    #[inline(always)]
    pub(crate) fn fields<'n, 's, 'a>(&'n self, node: &'n Node<'s, 'a>) -> Occurring<'n, 's, 'a> {
        let (slots, met) = self.parts();
        Occurring {
            node,
            slots,
            met,
            position: usize::MAX,
        }
    }
}

/// The iterator of [`Index::fields`].
#[derive(Clone)]
pub(crate) struct Occurring<'n, 's, 'a> {
    node: &'n Node<'s, 'a>,
    slots: &'n [Slot],
    met: Met,
    /// That of the field that was looked at last.
    position: usize,
}

impl<'n, 's, 'a> Iterator for Occurring<'n, 's, 'a> {
    type Item = Held<'n, 's, 'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let position = self.met.take(self.position);
            let field = self.node.message_type.fields().get(position)?;
            self.position = position;
            // A field that was met is there, unless another member of its oneof has replaced it.
            let slot = match Met::is_exact(position) && !field.slot.is_oneof() {
                true => Some(field.slot.get(self.slots)),
                false => Node::slot(self.slots, field),
            };
            if let Some(slot) = slot {
                let node = self.node;
                return Some(Held {
                    node,
                    field,
                    position,
                    slot,
                });
            }
        }
    }
}

impl Drop for Index {
    #[inline(always)]
    fn drop(&mut self) {
        spare::give_back(self.0.take());
    }
}

#[cfg(feature = "std")]
mod spare {
    use alloc::boxed::Box;
    use core::{cell::Cell, mem};

    use super::Room;

    /// How many rooms a thread keeps. A walk to the default depth limit needs 101.
    const MOST: u32 = 128;

    std::thread_local!(static TOP: Cell<Option<Box<Room>>> = const { Cell::new(None) });

    #[inline(always)]
    pub(super) fn take() -> Option<Box<Room>> {
        let pop = |top: &Cell<Option<Box<Room>>>| {
            let mut room = top.take()?;
            // `set` would drop what it replaces, which is known to be nothing.
            mem::forget(top.replace(room.below.0.take()));
            Some(room)
        };
        TOP.try_with(pop).ok().flatten()
    }

    /// While a thread ends, its stack may be gone. The room is then freed, as it is if the stack is full.
    #[inline(never)]
    pub(super) fn give_back(room: Option<Box<Room>>) {
        let Some(mut room) = room else { return };
        let _ = TOP.try_with(|top| {
            let below = top.take();
            let height = below.as_ref().map_or(0, |below| below.below.1 + 1);
            if height == MOST {
                return top.set(below);
            }
            mem::forget(mem::replace(&mut room.below, (below, height)));
            mem::forget(top.replace(Some(room)));
        });
    }
}

/// Without threads of its own, the crate has no place to keep rooms.
#[cfg(not(feature = "std"))]
mod spare {
    pub(super) use core::mem::drop as give_back;

    pub(super) fn take<T>() -> Option<T> {
        None
    }
}
