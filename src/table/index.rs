//! The whole index of a message, in room that is used again and again.
//!
//! An index within each message would make every `reflect::Value` as large as the widest type needs. So
//! it is borrowed from a stack that the thread keeps, and given back when it is dropped. A walk then
//! needs one for each level of nesting, however many messages it meets.

use alloc::boxed::Box;
use core::mem::ManuallyDrop;

use super::fields::Held;
use super::node::Node;
use super::pass::{NARROW, Slots};
use crate::index::Slot;
use crate::{Limits, Result};

#[derive(Clone, Default)]
struct Room {
    slots: Slots,
    /// Those that a message was parsed with, for its editor. A `Message` has no room for them itself.
    #[cfg_attr(not(feature = "reflect"), allow(dead_code))]
    limits: Option<Limits>,
    /// While it is spare: the room below it on the stack, and how many lie there.
    #[cfg(feature = "std")]
    below: (Option<Box<Room>>, u32),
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
        let mut room = spare::take().unwrap_or_else(new_room);
        room.limits = None;
        room.slots.clear();
        let passed = node
            .source
            .span()
            .and_then(|span| node.pass(span, &mut room.slots));
        if passed.is_none() || node.message_type.table.required_positions & !room.slots.present != 0
        {
            settle(node, &mut room.slots, passed.is_some(), needs_required)?;
        }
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
    fn slots(&self) -> &Slots {
        &self
            .0
            .as_ref()
            .expect("it has a room until it is dropped")
            .slots
    }

    /// The slot of the field at `position`, if that is there.
    #[inline(always)]
    pub(crate) fn slot(&self, position: usize) -> Option<Slot> {
        self.slots().get(position)
    }

    /// If not, an unknown field can only hide in a list or a map.
    #[cfg(any(feature = "json", feature = "text", feature = "reflect"))]
    #[inline(always)]
    pub(crate) fn has_unknown(&self) -> bool {
        self.slots().has_unknown
    }

    /// The fields that occur in `node`, whose index this is, in number order.
    #[inline(always)]
    pub(crate) fn fields<'n, 's, 'a>(&'n self, node: &'n Node<'s, 'a>) -> Occurring<'n, 's, 'a> {
        let slots = self.slots();
        Occurring {
            node,
            slots,
            narrow: slots.present,
            wide: 0,
        }
    }
}

#[cold]
fn new_room() -> Box<Room> {
    Box::default()
}

/// Deals with a message that is split or malformed, unless it `has_passed`, and with its required fields.
#[cold]
#[inline(never)]
fn settle(
    node: &Node<'_, '_>,
    slots: &mut Slots,
    has_passed: bool,
    needs_required: bool,
) -> Result<()> {
    if !has_passed {
        slots.clear();
        node.merge_all(&mut (&mut *slots, node.message_type.fields()))?;
        debug_assert!(
            node.source.span().is_none(),
            "both passes refuse the same messages"
        );
        slots.has_unknown = node.has_unknown_fields();
    }
    node.check_required(|_, position| !needs_required || slots.get(position).is_some())
}

/// The iterator of [`Index::fields`].
#[derive(Clone)]
pub(crate) struct Occurring<'n, 's, 'a> {
    node: &'n Node<'s, 'a>,
    slots: &'n Slots,
    /// The narrow fields that are still to come, and how many wide ones have been passed.
    narrow: u64,
    wide: usize,
}

impl<'n, 's, 'a> Iterator for Occurring<'n, 's, 'a> {
    type Item = Held<'n, 's, 'a>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        let (position, slot) = if self.narrow != 0 {
            let position = self.narrow.trailing_zeros() as usize;
            self.narrow &= self.narrow - 1;
            (position, self.slots.narrow[position])
        } else {
            loop {
                let slot = *self.slots.wide.get(self.wide)?;
                self.wide += 1;
                if let Some(slot) = slot {
                    break (NARROW + self.wide - 1, slot);
                }
            }
        };
        let (node, field) = (self.node, self.node.message_type.fields().get(position)?);
        Some(Held {
            node,
            field,
            position,
            slot,
        })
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
