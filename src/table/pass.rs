//! The index pass by a table.
//!
//! A field's first value, and the elements of a list, go by the shortcuts of the table. All else
//! goes through the merge step.
//!
//! Like a generated pass it only detects a fault, and leaves it to [`Node::each`] to say what and where.

use super::node::Node;
use crate::Result;
use crate::index::Slot;
use crate::schema::{Field, Label, Way};
use crate::wire::{Cursor, Raw, Span};

/// Which fields a pass has met, by their position in the table. A member of a oneof may have been
/// replaced since. The top bit stands for all the positions from 63 on, and for unknown fields.
#[derive(Clone, Copy, Default)]
pub(super) struct Met(u64);

impl Met {
    const OTHERS: Self = Self(1 << 63);
}

#[cfg(feature = "alloc")]
impl Met {
    /// If not, an unknown field can only be a number that a closed enum lacks, in a list or a map.
    #[cfg(any(feature = "json", feature = "text"))]
    #[inline(always)]
    pub(super) fn may_have_unknown(self) -> bool {
        self.0 & Self::OTHERS.0 != 0
    }

    /// Whether the position has a bit of its own.
    #[inline(always)]
    pub(super) fn is_exact(position: usize) -> bool {
        position < 63
    }

    /// The next position that may be in use, given the one before. It may lie past the last field.
    #[inline(always)]
    pub(super) fn take(&mut self, previous: usize) -> usize {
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
    /// required fields are there.
    #[inline]
    pub(super) fn index(self, index: &mut [Slot]) -> Result<()> {
        self.fill::<false>(index, true).map(drop)
    }

    /// As [`Node::index`], and tells which fields to look for. `INLINE` spares the call to the pass,
    /// which shows on small messages, at the price of a copy of its code.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fill<const INLINE: bool>(
        &self,
        index: &mut [Slot],
        needs_required: bool,
    ) -> Result<Met> {
        let met = match self.source.span() {
            Some(span) if INLINE => self.pass_inline(span, index, Met::default()),
            Some(span) => self.pass(span, index, Met::default()),
            None => self.pass_fragments(index),
        };
        let required = self.message_type.table.required_positions;
        match met {
            Some(met) if required & !(met.0 & (u64::MAX >> 1)) == 0 || !needs_required => Ok(met),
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

    /// The slot that [`Node::index`] would give one field, from a pass that only steps over the others.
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
        let (mut slot, table) = (None, self.message_type.table);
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
            let shortcut = table.shortcuts.get(number);
            if shortcut.leads(tag, Way::Store) && slot.is_none() {
                slot = Some(value.into());
            } else if shortcut.leads(tag, Way::Count) {
                let (count, list) = (
                    count_run(&mut cursor, tag)?,
                    slot.unwrap_or(Slot::EMPTY).list(),
                );
                slot = Some(list.with_elements(start, count, true).into());
            } else {
                slot = self.take_one(slot, start, tag, value);
            }
        }
        (cursor.is_done() && awaited == 0).then_some(slot)
    }

    /// Adds any occurrence to the slot of a probe.
    #[cfg(feature = "reflect")]
    #[inline(never)]
    fn take_one(&self, mut slot: Option<Slot>, start: usize, tag: u32, value: Raw) -> Option<Slot> {
        self.merge(&mut slot, start, tag, value);
        slot
    }

    /// Adds any occurrence to the index, and notes its field. Its tag starts at `start`.
    #[inline(never)]
    fn take(&self, index: &mut [Slot], start: usize, tag: u32, value: Raw) -> Option<Met> {
        match self.merge(index, start, tag, value) {
            Some(position) => Some(Met(1 << position.min(63))),
            None => (tag >= 8).then_some(Met::OTHERS),
        }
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
