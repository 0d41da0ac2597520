//! The index pass by a table, and the rules by which occurrences merge.
//!
//! A field's first value, and the elements of a list, go by the shortcuts of the table. All else
//! goes through [`Field::absorb`].
//!
//! Like a generated pass it only detects a fault, and leaves it to [`Node::each`] to say what and where.

use super::node::Node;
use crate::Result;
use crate::index::Slot;
use crate::schema::{Field, Label, Type, Way};
use crate::wire::{Cursor, Raw, Span};

/// Which fields a pass has met, by their position in the table. A member of a oneof may have been
/// replaced since. The top bit stands for all the positions from 63 on, and for unknown fields.
#[derive(Clone, Copy, Default)]
pub(crate) struct Met(u64);

impl Met {
    const OTHERS: Self = Self(1 << 63);

    /// How many fields are present at most, of the `declared` ones.
    #[inline(always)]
    pub(crate) fn most(self, declared: usize) -> usize {
        match self.may_have_unknown() {
            true => declared,
            false => self.0.count_ones() as usize,
        }
    }

    /// If not, an unknown field can only be a number that a closed enum lacks, in a list or a map.
    #[inline(always)]
    pub(crate) fn may_have_unknown(self) -> bool {
        self.0 & Self::OTHERS.0 != 0
    }
}

#[cfg(feature = "reflect")]
impl Met {
    /// Whether the position has a bit of its own.
    #[inline(always)]
    pub(crate) fn is_exact(position: usize) -> bool {
        position < 63
    }

    /// The next position that may be in use, given the one before. It may lie past the last field.
    #[inline(always)]
    pub(crate) fn take(&mut self, previous: usize) -> usize {
        let position = self.0.trailing_zeros() as usize;
        if Self::is_exact(position) {
            self.0 &= self.0 - 1;
            return position;
        }
        match self.0 {
            0 => usize::MAX,
            _ => previous.wrapping_add(1).max(63),
        }
    }
}

impl Node<'_, '_> {
    /// Fills an empty index as the generated pass would, merging fragments and checking that the
    /// required fields are there. Gives how many fields are present at most.
    #[inline]
    pub(crate) fn index(self, index: &mut [Slot]) -> Result<usize> {
        Ok(self.fill(index)?.most(self.message_type.fields().len()))
    }

    /// As [`Node::index`], and tells which fields to look for.
    #[inline(always)]
    pub(crate) fn fill(&self, index: &mut [Slot]) -> Result<Met> {
        self.fill_with::<false>(index)
    }

    /// As [`Node::fill`]. `INLINE` spares the call to the pass,
    /// which shows on small messages, at the price of a copy of its code.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fill_with<const INLINE: bool>(&self, index: &mut [Slot]) -> Result<Met> {
        let met = match self.source.span() {
            Some(span) if INLINE => self.pass_inline(span, index, Met::default()),
            Some(span) => self.pass(span, index, Met::default()),
            None => self.pass_fragments(index),
        };
        let required = self.message_type.table.required_positions;
        match met {
            Some(met) if required & !(met.0 & (u64::MAX >> 1)) == 0 => Ok(met),
            _ => self.verify(met, index),
        }
    }

    #[cold]
    #[inline(never)]
    fn pass_fragments(&self, index: &mut [Slot]) -> Option<Met> {
        (self.source.fragments()).try_fold(Met::default(), |met, fragment| {
            self.pass(fragment, index, met)
        })
    }

    /// Explains a pass that has failed, or else checks the required fields.
    #[cold]
    #[inline(never)]
    fn verify(&self, met: Option<Met>, index: &[Slot]) -> Result<Met> {
        if met.is_none() {
            self.each(|_, _, _| Ok(()))?;
            debug_assert!(false, "both passes refuse the same messages");
        }
        let absent =
            |field: &Field| field.label == Label::Required && Self::slot(index, field).is_none();
        match self.message_type.fields().iter().position(absent) {
            Some(position) if self.message_type.required() > 0 => Err(self.missing(position)),
            _ => Ok(met.unwrap_or_default()),
        }
    }

    /// Adds one fragment to the index, unless it is malformed.
    #[inline(never)]
    fn pass(&self, fragment: Span, index: &mut [Slot], met: Met) -> Option<Met> {
        self.pass_inline(fragment, index, met)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pass_inline(&self, fragment: Span, index: &mut [Slot], mut met: Met) -> Option<Met> {
        let (table, mut cursor) = (self.message_type.table, self.source.cursor(fragment));
        while let Some(peeked) = cursor.peek() {
            let start = cursor.pos();
            // The branches below wait for the shortcut, so that of a one-byte tag is loaded at once.
            let mut shortcut = table.shortcuts.get(u32::from(peeked.first) >> 3);
            let (tag, first) = cursor.tag_and_byte(peeked)?;
            if peeked.first >= 0x80 {
                shortcut = table.shortcuts.get(tag >> 3);
            }
            let value = cursor.value_by_compares(tag, first)?;
            let (id, bit) = (shortcut.slot(), 1 << shortcut.position());
            if shortcut.leads(tag, Way::Store) && met.0 & bit == 0 {
                *id.claim(index, 0) = value.into();
                met.0 |= bit;
            } else if shortcut.leads(tag, Way::Count) {
                let (count, slot) = (count_run(&mut cursor, tag)?, id.claim(index, 0));
                *slot = slot.list().with_elements(start, count, true).into();
                met.0 |= bit;
            } else {
                met.0 |= self.take(index, start, tag, value)?.0;
            }
        }
        cursor.is_done().then_some(met)
    }

    /// The slot that [`Node::fill`] would give one field, from a pass that only steps over the others.
    ///
    /// `None` if it takes the whole index to tell: for a member of a oneof, in a message that is split
    /// or has items, if the shortcuts do not show that the required fields are there, and for a fault.
    #[cfg(feature = "reflect")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn probe(&self, field: &Field) -> Option<Option<Slot>> {
        if field.slot.is_oneof() || self.is_message_set() {
            return None;
        }
        let (mut cursor, number) = (self.source.cursor(self.source.span()?), field.number);
        let (mut slot, mut is_present) = (Slot::EMPTY, false);
        let table = self.message_type.table;
        let mut awaited = table.required_positions;
        while let Some(peeked) = cursor.peek() {
            let start = cursor.pos();
            let (tag, first) = cursor.tag_and_byte(peeked)?;
            if awaited != 0 {
                let shortcut = table.shortcuts.get(tag >> 3);
                awaited &= !(u64::from(shortcut.leads(tag, Way::Store)) << shortcut.position());
            }
            if tag >> 3 != number {
                cursor.skip_from(tag, first)?;
                continue;
            }
            let value = cursor.value_by_compares(tag, first)?;
            if field.takes(tag & 7) && self.counts(field, value) {
                (slot, is_present) = (field.absorb(slot, start, tag & 7, value), true);
                if field.label.is_list() && !field.is_run(tag & 7) {
                    let further = count_run(&mut cursor, tag)? - 1;
                    slot = slot.list().with_elements(start, further, false).into();
                }
            }
        }
        (cursor.is_done() && awaited == 0).then_some(is_present.then_some(slot))
    }

    /// Adds any occurrence to the index, and notes its field. Its tag starts at `start`.
    #[inline(never)]
    fn take(&self, index: &mut [Slot], start: usize, tag: u32, value: Raw) -> Option<Met> {
        let shortcut = self.message_type.table.shortcuts.get(tag >> 3);
        let (position, tag, value) = if shortcut.leads(tag, Way::Consult) {
            (shortcut.position(), tag, value)
        } else if let Some(position) = self.message_type.taker(tag) {
            (position, tag, value)
        } else if let Some((position, item)) = self.claim_item(tag, value) {
            (position, item.tag, item.value)
        } else {
            return (tag >= 8).then_some(Met::OTHERS);
        };
        let field = &self.message_type.fields()[position];
        if !self.counts(field, value) {
            return Some(Met::OTHERS);
        }
        let slot = field.slot.claim(index, field.number);
        *slot = field.absorb(*slot, start, tag & 7, value);
        Some(Met(1 << position.min(63)))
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

impl Field<'_> {
    /// The field's slot after one more occurrence, whose tag starts at `start`.
    #[inline(always)]
    pub(super) fn absorb(&self, before: Slot, start: usize, wire_type: u32, value: Raw) -> Slot {
        if !self.label.is_list() {
            if self.ty.is_message() {
                before.message().merged(value)
            } else {
                value.into()
            }
        } else if self.is_run(wire_type) {
            before.list().with_run(value).into()
        } else {
            before.list().with_elements(start, 1, true).into()
        }
    }
}
