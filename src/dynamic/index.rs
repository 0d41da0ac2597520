//! Indexing a message by its table.

use super::{Source, slot};
use crate::schema::{Field, Label, MessageRef};
use crate::wire::{Cursor, Record};
use crate::{Error, Result};

/// A message and its type, not yet indexed.
#[derive(Clone, Copy)]
pub(crate) struct Node<'s, 'a> {
    pub(crate) message_type: MessageRef<'s>,
    pub(crate) source: Source<'a>,
}

impl<'s, 'a> Node<'s, 'a> {
    #[inline]
    pub(crate) fn new(message_type: impl Into<MessageRef<'s>>, source: Source<'a>) -> Self {
        Self {
            message_type: message_type.into(),
            source,
        }
    }

    /// Names the field with this number in an error.
    #[cold]
    pub(crate) fn name_field(self, error: Error, number: u32) -> Error {
        error.at(self.message_type.error_names(number))
    }

    /// Reads the next field of one fragment.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn record(self, cursor: &mut Cursor<'a>) -> Result<Option<Record>> {
        cursor
            .record()
            .map_err(|fault| self.name_field(fault.error, fault.tag.map_or(0, |(tag, _)| tag >> 3)))
    }

    /// Calls `visit` for each occurrence that belongs to a declared field, with its position.
    #[inline]
    pub(crate) fn each(
        self,
        mut visit: impl FnMut(usize, &'s Field, Record) -> Result<()>,
    ) -> Result<()> {
        for fragment in self.source.fragments() {
            let mut cursor = self.source.cursor(fragment);
            while let Some(record) = self.record(&mut cursor)? {
                if let Some(position) = self.message_type.taker(record.tag) {
                    visit(position, &self.message_type.fields()[position], record)?;
                }
            }
        }
        Ok(())
    }

    /// Fills a zeroed index as the generated pass would, merging fragments and checking that the
    /// required fields are there.
    pub(crate) fn index(self, index: &mut [u64]) -> Result<()> {
        self.each(|_, field, record| {
            let at = field.slot as usize;
            if let Some([case, value]) = index.get_mut(at - 1..=at) {
                if self.absorb(field, record, case, value) {
                    let (word, bit) = slot::presence(at);
                    index[word] |= bit;
                }
            }
            Ok(())
        })?;
        if self.message_type.required() == 0 {
            return Ok(());
        }
        let absent =
            |field: &Field| field.label == Label::Required && Self::slot(index, field).is_none();
        self.message_type
            .fields()
            .iter()
            .position(absent)
            .map_or(Ok(()), |position| Err(self.missing(position)))
    }

    /// A field's slot in an index that [`Node::index`] filled, if the field is there.
    #[inline]
    pub(crate) fn slot(index: &[u64], field: &Field) -> Option<u64> {
        let at = field.slot as usize;
        let (word, bit) = slot::presence(at);
        let value = *index.get(at)?;
        let is_set = !field.in_oneof || index[at - 1] == u64::from(field.number);
        (index[word] & bit != 0 && is_set).then_some(value)
    }

    /// The slot of one field, if it is there. It costs a pass, but needs no room for an index.
    pub(crate) fn lookup(self, wanted: &Field) -> Result<Option<u64>> {
        let (mut case, mut value, mut is_set) = (0, 0, false);
        self.each(|_, field, record| {
            if field.slot == wanted.slot && self.absorb(field, record, &mut case, &mut value) {
                is_set = field.number == wanted.number;
            }
            Ok(())
        })?;
        Ok(is_set.then_some(value))
    }

    /// Applies one occurrence to its field's slot, unless it is an undeclared enum number.
    #[inline]
    fn absorb(self, field: &Field, record: Record, case: &mut u64, value: &mut u64) -> bool {
        if field.label.is_list() {
            *value = slot::appended(*value, record.value_at, field.is_run(record.wire_type()));
            return true;
        }
        // Only a map's value is both closed and implicit. Its last occurrence decides for the entry.
        if field.label != Label::Implicit && !self.message_type.admits(field, record.bits) {
            return false;
        }
        if field.in_oneof
            && core::mem::replace(case, field.number.into()) != u64::from(field.number)
        {
            *value = 0;
        }
        *value = if field.ty.is_message() {
            slot::merged(*value, record.bits)
        } else {
            record.bits
        };
        true
    }

    /// The error for the absent required field at `position`.
    #[cold]
    pub(crate) fn missing(self, position: usize) -> Error {
        self.name_field(
            Error::missing(position, self.source.start()),
            self.message_type.fields()[position].number,
        )
    }

    /// Where the message in the slot of the field with this number lies.
    #[inline]
    pub(crate) fn nested_source(self, number: u32, slot: u64) -> Result<Source<'a>> {
        self.source
            .nested(slot, || self.count_splits())
            .map_err(|error| self.name_field(error, number))
    }

    /// How many singular messages occur more than once. Those 128 positions apart count as one.
    #[cold]
    fn count_splits(self) -> usize {
        let (mut once, mut twice) = (0_u128, 0_u128);
        // This message has been indexed, so the pass does not fail.
        let _ = self.each(|position, field, _| {
            let bit =
                u128::from(field.ty.is_message() && !field.label.is_list()) << (position % 128);
            twice |= once & bit;
            once |= bit;
            Ok(())
        });
        twice.count_ones() as usize
    }

    /// The message in the slot of a message, group or map field.
    #[inline]
    pub(crate) fn nested(self, field: &Field, slot: u64) -> Result<Self> {
        let source = self.nested_source(field.number, slot)?;
        Ok(Self {
            message_type: self.message_type.message_of(field),
            source,
        })
    }
}
