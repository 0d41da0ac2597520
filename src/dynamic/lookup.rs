//! The slots of a message for code that has no heap, and so no room for an index of unknown size.
//!
//! One pass indexes a window of neighbouring fields. Most messages fit one window, and windows in
//! which no field is present cost nothing.

use super::node::Node;
use crate::Result;
use crate::index::Slot;

const WINDOW: usize = 32;

/// The slots of the fields from one position on.
pub(crate) struct Window {
    from: usize,
    slots: [Slot; WINDOW],
    /// A bit for each of `slots`.
    present: u32,
    /// The first position after the window whose field occurs.
    next: usize,
}

impl Window {
    /// Stands before the first field.
    pub(crate) const START: Self = Self {
        from: 0,
        slots: [Slot::EMPTY; WINDOW],
        present: 0,
        next: 0,
    };

    fn fill(&mut self, node: Node<'_, '_>, from: usize) -> Result<()> {
        (self.from, self.present, self.next) = (from, 0, usize::MAX);
        let (fields, mut in_oneofs) = (node.message_type.fields(), 0_u32);
        node.each(|position, field, record| {
            if !node.counts(field, record.value) {
                return Ok(());
            }
            // A member of a oneof replaces the others, whether it lies in the window or not.
            let mut members = if field.slot.is_oneof() {
                self.present & in_oneofs
            } else {
                0
            };
            while members != 0 {
                let at = members.trailing_zeros() as usize;
                if from + at != position && fields[from + at].slot == field.slot {
                    self.present &= !(1 << at);
                }
                members &= members - 1;
            }
            match position.checked_sub(from) {
                Some(at @ ..WINDOW) => {
                    let before = self.get(position).unwrap_or(Slot::EMPTY);
                    self.slots[at] = field.absorb(
                        before,
                        record.extent.start,
                        record.wire_type(),
                        record.value,
                    );
                    self.present |= 1 << at;
                    in_oneofs |= u32::from(field.slot.is_oneof()) << at;
                }
                Some(_) => self.next = self.next.min(position),
                None => {}
            }
            Ok(())
        })
    }

    /// The slot of the field at `position`, if it is present. Positions must not decrease.
    #[inline]
    pub(crate) fn slot(&mut self, node: Node<'_, '_>, position: usize) -> Result<Option<Slot>> {
        if position >= self.next {
            self.fill(node, position)?;
        }
        Ok(self.get(position))
    }

    /// The first position after the one that was asked for last at which a field may be present.
    #[inline]
    pub(crate) fn after(&self, position: usize) -> usize {
        let passed = u32::try_from(position + 1 - self.from).unwrap_or(u32::MAX);
        match self.present.checked_shr(passed).unwrap_or(0) {
            0 => self.next,
            later => position + 1 + later.trailing_zeros() as usize,
        }
    }

    /// The next field that is present, from `position` on, which it moves past that field. So a walk
    /// over these takes no time for the fields that a wide type declares and its message lacks.
    #[inline]
    pub(crate) fn next_present(
        &mut self,
        node: Node<'_, '_>,
        position: &mut usize,
    ) -> Result<Option<(usize, Slot)>> {
        while *position < node.message_type.fields().len() {
            let (at, slot) = (*position, self.slot(node, *position)?);
            *position = self.after(at);
            if let Some(slot) = slot {
                return Ok(Some((at, slot)));
            }
        }
        Ok(None)
    }

    fn get(&self, position: usize) -> Option<Slot> {
        let at = position - self.from;
        (at < WINDOW && self.present & (1 << at) != 0).then(|| self.slots[at])
    }
}

impl Node<'_, '_> {
    /// The slot of the field at `position`, if it is present. It costs a pass.
    pub(crate) fn lookup(self, position: usize) -> Result<Option<Slot>> {
        let mut window = Window::START;
        window.slot(self, position)
    }
}
