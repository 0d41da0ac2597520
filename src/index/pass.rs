//! The pass that a derive puts together from one step for each field. The steps here fill an index.
//! Those of `view::check` validate, those of `visit` call a visitor, and those of `decode` fill a struct.
//!
//! The *field in hand* is the next one in the buffer. Writers put fields in number order, so a *round*
//! offers the field in hand to each step in that order. The step whose tag it has takes it, and the
//! round goes on with the next field and the next step. Most messages end within their first round.
//! A field that is out of order starts another, and one that no step takes is skipped. With steps for
//! the fields 1, 2 and 3:
//!
//! ```text
//! 08 07   18 09   10 08   20 01
//! 1: 7    3: 9    2: 8    4: 1     round one takes 1 and 3, round two takes 2, round three skips 4
//! ```
//!
//! Each step returns whether the pass goes on. The pass has succeeded if it stops at the message's end.
//! It also stops at a padded tag, such as `88 00` for `08`, and leaves that rare message to the table's pass.

use super::layout::{SlotId, mark_hidden_payloads};
use super::slots::Slot;
use crate::wire::{self, Cursor, END_GROUP, LEN, Peeked, Raw, rarely, varint};

/// The lowest tag that takes three bytes.
const LONG_TAG: u32 = 1 << 14;

/// [`Cursor::take`], or a function that does its job faster for one type.
pub(crate) trait Take<'a>: Fn(&mut Cursor<'a>, u32, Peeked) -> Option<Raw> + Copy {}

impl<'a, F: Fn(&mut Cursor<'a>, u32, Peeked) -> Option<Raw> + Copy> Take<'a> for F {}

/// The state of a pass.
pub struct Pass<'a> {
    cursor: Cursor<'a>,
    /// The first two bytes of the field in hand.
    peeked: Peeked,
    /// Where the round began.
    round_start: usize,
}

impl<'a> Pass<'a> {
    #[inline(always)]
    pub(crate) fn new(cursor: Cursor<'a>) -> Self {
        Self {
            cursor,
            peeked: Peeked::default(),
            round_start: 0,
        }
    }

    /// Where the pass has stopped.
    #[inline(always)]
    pub fn cursor(&self) -> Cursor<'a> {
        self.cursor
    }

    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn cursor_mut(&mut self) -> &mut Cursor<'a> {
        &mut self.cursor
    }

    /// Whether some step has taken a field in this round.
    #[inline(always)]
    pub(crate) fn has_advanced(&self) -> bool {
        self.cursor.pos() != self.round_start
    }

    /// Looks at the next field, if there is one.
    #[inline(always)]
    pub fn peek(&mut self) -> bool {
        let Some(peeked) = self.cursor.peek() else {
            return false;
        };
        self.peeked = peeked;
        true
    }

    /// Begins a round.
    #[inline(always)]
    pub fn begin_round(&mut self) -> bool {
        self.round_start = self.cursor.pos();
        true
    }

    /// Ends a round. If no step has taken anything, the field in hand is unknown.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn end_round(&mut self) -> bool {
        // The end of a group is left for the caller that opened it.
        if u32::from(self.peeked.first) & 7 == END_GROUP {
            return false;
        }
        if self.has_advanced() {
            return true;
        }
        let Some(tag) = self.cursor.tag() else {
            return false;
        };
        if self.peeked.first >= 0x80
            && self.cursor.pos() - self.round_start != varint::len(tag.into())
        {
            self.cursor.seek(self.round_start);
            return false;
        }
        self.cursor.skip(tag).is_some() && self.peek()
    }

    /// As [`Pass::end_round`], for a pass that cannot give up at a padded tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn end_any_round(&mut self) -> bool {
        if self.has_advanced() || self.unpad() {
            return true;
        }
        let (pos, Peeked { first, second }) = (self.cursor.pos(), self.peeked);
        // After `unpad`, the buffer has other bytes than these two.
        let (tag, end) = match (first, second) {
            (..0x80, _) => (Some(first.into()), pos + 1),
            (_, 1..0x80) => (
                Some(u32::from(first & 0x7f) | (u32::from(second) << 7)),
                pos + 2,
            ),
            _ => (self.cursor.tag(), self.cursor.pos()),
        };
        self.cursor.seek(end);
        tag.and_then(|tag| self.cursor.skip(tag)).is_some() && self.peek()
    }

    /// If the field in hand has a padded tag that needs only one or two bytes, holds it as if it had no more,
    /// and says so. `88 80 00` becomes an `08` in the place of its last byte.
    #[inline(always)]
    pub(crate) fn unpad(&mut self) -> bool {
        if self.peeked.first < 0x80 || matches!(self.peeked.second, 1..0x80) {
            return false;
        }
        rarely();
        let mut after = self.cursor;
        let (first, second, len) = match (after.tag(), after.byte()) {
            (Some(tag @ ..0x80), Some(next)) => (tag as u8, next, 1),
            (Some(tag @ ..LONG_TAG), Some(_)) => (tag as u8 | 0x80, (tag >> 7) as u8, 2),
            _ => return false,
        };
        self.peeked = Peeked { first, second };
        self.cursor.seek(after.pos() - len);
        true
    }

    /// Whether the field in hand is known to have a higher number, so that a message with many
    /// fields can leave out the steps up to this one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_beyond(&self, number: u32) -> bool {
        let (first, second) = (u32::from(self.peeked.first), u32::from(self.peeked.second));
        match number {
            ..16 => first >> 3 > number,
            // The second byte of a two-byte tag is the field number divided by 16.
            16..2048 => (first >= 0x80) & (second > number >> 4),
            _ => self.number() > number,
        }
    }

    /// The number of the field in hand, by which a oneof with many members jumps to the right step.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number(&self) -> u32 {
        let (first, second) = (u32::from(self.peeked.first), u32::from(self.peeked.second));
        // No branch between one byte and two: the jump that follows is hard enough to predict.
        let tag = (first & 0x7f) | ((second << 7) & (first >> 7).wrapping_neg());
        if tag < LONG_TAG {
            return tag >> 3;
        }
        rarely();
        { self.cursor }.tag().map_or(0, |tag| tag >> 3)
    }

    /// Whether the field in hand has this tag, in its shortest form.
    #[inline(always)]
    pub(crate) fn is_at(&self, tag: u32) -> bool {
        self.cursor.is_at(tag, self.peeked)
    }

    /// As [`Pass::is_at`], in a pass that uses [`Pass::unpad`]. A longer tag is met with any padding.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn meets(&mut self, tag: u32) -> bool {
        if tag < LONG_TAG {
            return self.is_at(tag);
        }
        let mut after = self.cursor;
        let is_met = self.peeked.first == tag as u8 | 0x80
            && self.peeked.second >= 0x80
            && after.tag() == Some(tag);
        if is_met {
            self.cursor.seek(after.pos() - varint::len(tag.into()));
        }
        is_met
    }

    /// Steps over the tag of the field in hand if it [`meets`](Pass::meets) this one, and gives where it starts.
    #[cfg(feature = "alloc")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn enter(&mut self, tag: u32) -> Option<usize> {
        let start = self.cursor.pos();
        self.meets(tag).then_some(())?;
        self.cursor
            .seek(self.cursor.pos() + varint::len(tag.into()));
        Some(start)
    }

    /// Steps over the field in hand, which has this tag, by `take`.
    #[inline(always)]
    pub(crate) fn take(&mut self, tag: u32, take: impl Take<'a>) -> Option<Raw> {
        take(&mut self.cursor, tag, self.peeked)
    }

    #[inline(always)]
    pub(crate) fn seek(&mut self, pos: usize) {
        self.cursor.seek(pos);
    }

    /// Ends the pass so that it has not succeeded.
    #[inline(always)]
    pub(crate) fn fail(&mut self) -> bool {
        self.cursor.fail::<()>().is_some()
    }

    /// The step for a singular field or a member of a oneof.
    ///
    /// `admits` says whether a number is a value of the field's type, which only a closed enum denies.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn singular(
        &mut self,
        index: &mut [Slot],
        id: SlotId,
        tag: u32,
        rule: Singular,
        admits: fn(u64) -> bool,
    ) -> bool {
        if !self.is_at(tag) {
            return true;
        }
        let Some(raw) = self.cursor.take(tag, self.peeked) else {
            return false;
        };
        if !admits(raw.bits()) {
            rarely();
            return self.peek();
        }
        let before = core::mem::replace(id.get_mut(index), raw.into());
        let hides = if id.is_oneof() {
            id.member(index) != 0
        } else {
            rule.is_checked && !before.is_empty()
        };
        if hides {
            rarely();
            mark_hidden_payloads(index);
            if rule.is_message && (!id.is_oneof() || id.member(index) == tag >> 3) {
                *id.get_mut(index) = before.message().merged(raw);
            }
        }
        if rule.marks_presence {
            id.mark_present(index, tag >> 3);
        }
        self.peek()
    }

    /// The step for a list or a map, whose elements have this tag unless they are packed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn list(
        &mut self,
        slot: &mut Slot,
        tag: u32,
        may_be_packed: bool,
        take: impl Take<'a>,
    ) -> bool {
        let packed = wire::tag(tag >> 3, LEN);
        if may_be_packed && self.is_at(packed) {
            let Some(run) = self.cursor.take(packed, self.peeked) else {
                return false;
            };
            *slot = slot.list().with_run(run).into();
            return self.peek();
        }
        if !self.is_at(tag) {
            return true;
        }
        let (first_tag, mut count) = (self.cursor.pos(), 0);
        let goes_on = loop {
            count += 1;
            self.cursor.prefetch();
            if self.take(tag, take).is_none() || !self.peek() {
                break false;
            }
            if !self.is_at(tag) {
                break true;
            }
        };
        *slot = slot
            .list()
            .with_elements(first_tag, count, may_be_packed)
            .into();
        goes_on
    }
}

/// How an occurrence of a singular field goes into the index.
#[derive(Clone, Copy)]
pub(crate) struct Singular {
    /// Whether validating looks at the value, and so must learn of one that is replaced.
    pub(crate) is_checked: bool,
    /// Whether occurrences merge.
    pub(crate) is_message: bool,
    /// Whether the presence bit is needed. A payload needs none: it never starts at position 0, so its
    /// slot is not zero even if it is empty.
    pub(crate) marks_presence: bool,
}
