//! The slots of a message for code that has no heap, and so no room for an index of unknown size.
//!
//! One pass indexes a window of neighbouring fields. Most messages fit one window, and windows in
//! which no field is present cost nothing.

use super::merge::{Places, members};
use super::node::Node;
use crate::Result;
use crate::index::Slot;
use crate::schema::Field;
use crate::wire::Raw;

const WINDOW: usize = 32;

/// The slots of the fields from one position on.
pub(crate) struct Window<'s> {
    fields: &'s [Field<'s>],
    from: usize,
    slots: [Slot; WINDOW],
    /// A bit for each of `slots`.
    present: u32,
    /// The first position after the window whose field occurs.
    next: usize,
}

impl Places for Window<'_> {
    #[inline]
    fn claim(&mut self, position: usize, field: &Field<'_>, _: Raw) -> Option<&mut Slot> {
        let before = position
            .checked_sub(self.from)
            .and_then(|_| self.get(position));
        // A member of a oneof replaces the others, whether it lies in the window or not.
        self.present &= !(members(self.present.into(), &self.fields[self.from..], field) as u32);
        let at = position.checked_sub(self.from)?;
        if at >= WINDOW {
            self.next = self.next.min(position);
            return None;
        }
        self.slots[at] = before.unwrap_or(Slot::EMPTY);
        self.present |= 1 << at;
        Some(&mut self.slots[at])
    }
}

impl<'s> Window<'s> {
    /// Stands before the first field.
    pub(super) fn new(node: &Node<'s, '_>) -> Self {
        Self {
            fields: node.message_type.fields(),
            from: 0,
            slots: [Slot::EMPTY; WINDOW],
            present: 0,
            next: 0,
        }
    }

    /// The slot of the field at `position`, if it is present. Positions must not decrease.
    #[inline]
    pub(super) fn slot(&mut self, node: &Node<'_, '_>, position: usize) -> Result<Option<Slot>> {
        if position >= self.next {
            (self.from, self.present, self.next) = (position, 0, usize::MAX);
            node.merge_all(self)?;
        }
        Ok(self.get(position))
    }

    /// The first position after the one that was asked for last at which a field may be present.
    #[inline]
    pub(super) fn after(&self, position: usize) -> usize {
        let passed = u32::try_from(position + 1 - self.from).unwrap_or(u32::MAX);
        match self.present.checked_shr(passed).unwrap_or(0) {
            0 => self.next,
            later => position + 1 + later.trailing_zeros() as usize,
        }
    }

    fn get(&self, position: usize) -> Option<Slot> {
        let at = position - self.from;
        (at < WINDOW && self.present & (1 << at) != 0).then(|| self.slots[at])
    }
}

impl Node<'_, '_> {
    /// The slot of the field at `position`, if it is present. It costs a pass.
    pub(crate) fn lookup(self, position: usize) -> Result<Option<Slot>> {
        Window::new(&self).slot(&self, position)
    }
}
