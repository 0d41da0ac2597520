//! The fast passes that fill slots by a table: one for all fields, and a *probe* for one.
//!
//! A field's first value, and the elements of a list, go by the shortcuts of the table. All else
//! goes through the merge step. Like a generated pass they only detect a fault, and leave it to
//! [`Node::each`] to say what and where.

use alloc::vec::Vec;

use super::merge::Places;
use super::node::Node;
use crate::index::{Slot, SlotId};
use crate::schema::{Field, Way};
use crate::wire::{Cursor, Raw, Span};

/// How many fields have a bit in [`Slots::present`].
pub(super) const NARROW: usize = 63;

/// The slots of a message by the positions of their fields. Those of absent fields hold anything.
#[derive(Clone)]
pub(super) struct Slots {
    pub(super) narrow: [Slot; NARROW + 1],
    pub(super) present: u64,
    /// From position 63 on, as far as any is present.
    pub(super) wide: Vec<Option<Slot>>,
    /// If not, an unknown field can only be a number that a closed enum lacks, in a list or a map.
    pub(super) has_unknown: bool,
    /// For each oneof, the position of its member if that is a wide one. Any other is found among `present`.
    members: Vec<Option<usize>>,
}

impl Default for Slots {
    fn default() -> Self {
        Self {
            narrow: [Slot::EMPTY; NARROW + 1],
            present: 0,
            wide: Vec::new(),
            has_unknown: false,
            members: Vec::new(),
        }
    }
}

impl Slots {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        (self.present, self.has_unknown) = (0, false);
        self.wide.clear();
        self.members.clear();
    }

    #[inline(always)]
    pub(super) fn get(&self, position: usize) -> Option<Slot> {
        match position.checked_sub(NARROW) {
            None => (self.present & (1 << position) != 0).then_some(self.narrow[position]),
            Some(at) => *self.wide.get(at)?,
        }
    }
}

impl Places for (&mut Slots, &[Field<'_>]) {
    #[inline]
    fn claim(&mut self, position: usize, field: &Field<'_>, _: Raw) -> Option<&mut Slot> {
        let (slots, fields) = self;
        let before = slots.get(position).unwrap_or(Slot::EMPTY);
        if let SlotId::Oneof(nth) = field.slot {
            slots.present &= !super::merge::members(slots.present, fields, field);
            slots
                .members
                .resize(slots.members.len().max(nth as usize + 1), None);
            let wide = core::mem::replace(
                &mut slots.members[nth as usize],
                position.checked_sub(NARROW),
            );
            wide.inspect(|&at| slots.wide[at] = None);
        }
        let Some(at) = position.checked_sub(NARROW) else {
            slots.present |= 1 << position;
            slots.narrow[position] = before;
            return Some(&mut slots.narrow[position]);
        };
        slots.wide.resize(slots.wide.len().max(at + 1), None);
        Some(slots.wide[at].insert(before))
    }
}

impl Node<'_, '_> {
    /// Fills empty slots from a message that is in one piece, unless it is malformed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pass(&self, span: Span, slots: &mut Slots) -> Option<()> {
        let (table, mut cursor) = (self.message_type.table, self.source.cursor(span));
        // The fields and the oneofs that have occurred, and so have no shortcut any more.
        let mut taken = 0;
        while let Some(peeked) = cursor.peek() {
            let start = cursor.pos();
            // The branches below wait for the shortcut, so that of a one-byte tag is loaded at once.
            let mut shortcut = table.shortcuts.get(u32::from(peeked.first) >> 3);
            let (tag, first) = cursor.tag_and_byte(peeked)?;
            if peeked.first >= 0x80 {
                shortcut = table.shortcuts.get(tag >> 3);
            }
            let value = cursor.value_by_compares(tag, first)?;
            let position = shortcut.position();
            slots.narrow[position] =
                if shortcut.leads(tag, Way::Store) && taken & shortcut.rivals() == 0 {
                    value.into()
                } else if shortcut.leads(tag, Way::Count) {
                    let before = if slots.present & (1 << position) == 0 {
                        Slot::EMPTY
                    } else {
                        slots.narrow[position]
                    };
                    before
                        .list()
                        .with_elements(start, count_run(&mut cursor, tag)?, true)
                        .into()
                } else {
                    taken |= self.take(slots, start, tag, value)?;
                    continue;
                };
            taken |= shortcut.rivals();
            slots.present |= 1 << position;
        }
        cursor.is_done().then_some(())
    }

    /// Merges any occurrence, whose tag starts at `start`. Gives the shortcuts that it has used up.
    #[inline(never)]
    fn take(&self, slots: &mut Slots, start: usize, tag: u32, value: Raw) -> Option<u64> {
        let fields = self.message_type.fields();
        let Some(position) = self.merge(&mut (&mut *slots, fields), start, tag, value) else {
            slots.has_unknown = true;
            return (tag >= 8).then_some(0);
        };
        let mut narrow = fields.iter().take(NARROW);
        Some(match fields[position].slot {
            SlotId::Field { .. } => 1 << position.min(NARROW),
            oneof => {
                1 << narrow
                    .position(|field| field.slot == oneof)
                    .unwrap_or(NARROW)
            }
        })
    }
}

#[cfg(feature = "reflect")]
impl<'a> Node<'_, 'a> {
    /// The slot that an index would have for one field, from a pass that only steps over the others.
    ///
    /// `None` if it takes the whole index to tell: for a member of a oneof, in a message that is split
    /// or has items, if the shortcuts do not show that the required fields are there, and for a fault.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn probe(&self, field: &Field) -> Option<Option<Slot>> {
        let mut cursor = self.source.cursor(self.source.span()?);
        let (slot, _) = self.probe_until(&mut cursor, None, field)?;
        cursor.is_done().then_some(slot)
    }

    /// The same from the cursor on, up to the `end_tag` of a group. Also gives where the fields end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn probe_until(
        &self,
        cursor: &mut Cursor<'a>,
        end_tag: Option<u32>,
        field: &Field,
    ) -> Option<(Option<Slot>, usize)> {
        if field.slot.is_oneof() || self.is_message_set() {
            return None;
        }
        let (mut slot, table, number) = (None, self.message_type.table, field.number);
        let mut awaited = table.required_positions;
        while let Some(peeked) = cursor.peek() {
            let start = cursor.pos();
            let (tag, first) = cursor.tag_and_byte(peeked)?;
            if awaited != 0 {
                let shortcut = table.shortcuts.get(tag >> 3);
                awaited &= !(u64::from(shortcut.leads(tag, Way::Store)) << shortcut.position());
            }
            if Some(tag) == end_tag {
                return (awaited == 0).then_some((slot, start));
            } else if tag >> 3 != number {
                cursor.skip_from(tag, first)?;
                continue;
            }
            let (value, shortcut) = (
                cursor.value_by_compares(tag, first)?,
                table.shortcuts.get(number),
            );
            if shortcut.leads(tag, Way::Store) && slot.is_none()
                || shortcut.leads(tag, Way::Consult) && self.counts(field, value)
            {
                slot = Some(value.into());
            } else if shortcut.leads(tag, Way::Count) {
                let list = slot.unwrap_or(Slot::EMPTY).list();
                slot = Some(
                    list.with_elements(start, count_run(cursor, tag)?, true)
                        .into(),
                );
            } else {
                slot = self.take_one(slot, start, tag, value);
            }
        }
        (awaited == 0 && end_tag.is_none()).then_some((slot, cursor.pos()))
    }

    #[inline(never)]
    fn take_one(&self, mut slot: Option<Slot>, start: usize, tag: u32, value: Raw) -> Option<Slot> {
        self.merge(&mut slot, start, tag, value);
        slot
    }
}

/// Steps over the further elements of a list that follow at once, and counts them with the first.
#[cfg_attr(not(debug_assertions), inline(always))]
fn count_run(cursor: &mut Cursor<'_>, tag: u32) -> Option<u64> {
    let mut count = 1;
    while let Some(peeked) = cursor
        .peek()
        .filter(|peeked| u32::from(peeked.first) == tag && tag < 0x80)
    {
        cursor.prefetch();
        let first = cursor.enter(tag, peeked)?;
        cursor.value_by_compares(tag, first)?;
        count += 1;
    }
    Some(count)
}
