//! The merge step: what one more occurrence does to the slot of its field.
//!
//! Every pass that fills slots by a table takes this step. They differ only in where the slots lie.

use super::node::Node;
use crate::Result;
use crate::index::Slot;
use crate::schema::{Field, Label, Type, Way};
use crate::wire::Raw;

/// Where a pass keeps the slots of a message.
pub(super) trait Places {
    /// Marks the field at `position` as present, and unmarks the other members of its oneof. Gives the
    /// field's slot, which is empty if it was not present, unless there is no room for it.
    /// `value` is that of the occurrence in hand.
    fn claim(&mut self, position: usize, field: &Field<'_>, value: Raw) -> Option<&mut Slot>;
}

/// The index of a view.
impl Places for [Slot] {
    #[inline(always)]
    fn claim(&mut self, _: usize, field: &Field<'_>, _: Raw) -> Option<&mut Slot> {
        Some(field.slot.claim(self, field.number))
    }
}

/// The slot of the only field that a pass does not step over.
impl Places for Option<Slot> {
    #[inline(always)]
    fn claim(&mut self, _: usize, _: &Field<'_>, _: Raw) -> Option<&mut Slot> {
        Some(self.get_or_insert(Slot::EMPTY))
    }
}

/// Of the `fields` that have a bit in `present`, those that are in the oneof of `field`.
pub(super) fn members(present: u64, fields: &[Field<'_>], field: &Field<'_>) -> u64 {
    let (mut left, mut members) = (present * u64::from(field.slot.is_oneof()), 0);
    while left != 0 {
        let at = left.trailing_zeros();
        members |= u64::from(fields[at as usize].slot == field.slot) << at;
        left &= left - 1;
    }
    members
}

impl Node<'_, '_> {
    /// Merges the occurrence whose tag lies at `start`. Gives the position of its field, unless it is an
    /// unknown one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn merge(
        &self,
        places: &mut (impl Places + ?Sized),
        start: usize,
        tag: u32,
        value: Raw,
    ) -> Option<usize> {
        let shortcut = self.message_type.table.shortcuts.get(tag >> 3);
        let (position, tag, value) = if shortcut.leads(tag, Way::Consult) {
            (shortcut.position(), tag, value)
        } else if let Some(position) = self.message_type.taker(tag) {
            (position, tag, value)
        } else {
            let (position, item) = self.claim_item(tag, value)?;
            (position, item.tag, item.value)
        };
        let field = &self.message_type.fields()[position];
        self.counts(field, value).then_some(())?;
        if let Some(slot) = places.claim(position, field, value) {
            *slot = match field.label.is_list() {
                false if field.ty.is_message() => slot.message().merged(value),
                false => value.into(),
                true if field.is_run(tag & 7) => slot.list().with_run(value).into(),
                true => slot.list().with_elements(start, 1, true).into(),
            };
        }
        Some(position)
    }

    /// Merges every occurrence, and fails at one that is malformed.
    pub(super) fn merge_all(&self, places: &mut (impl Places + ?Sized)) -> Result<()> {
        for fragment in &mut self.source.fragments() {
            let mut cursor = self.source.cursor(fragment);
            while let Some(record) = self.record(&mut cursor)? {
                self.merge(places, record.extent.start, record.tag, record.value);
            }
        }
        Ok(())
    }

    /// Whether an occurrence goes into its field's slot. Only an undeclared number of a closed enum
    /// may not:
    ///
    /// * In an optional or required field it does not, and the earlier value stays.
    /// * In a list it does, and the iterator passes over it.
    /// * As the value of a map entry it does, since the last value decides whether the entry is known.
    #[inline(always)]
    pub(crate) fn counts(&self, field: &Field, value: Raw) -> bool {
        field.ty != Type::ClosedEnum
            || !matches!(field.label, Label::Optional | Label::Required)
            || self.message_type.admits(field, value.bits())
    }
}
