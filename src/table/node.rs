//! A message and its table: passes over its fields, its index, and the messages below it.

use crate::index::{self, Slot, Slots};
use crate::schema::{Field, Label, MessageRef, Table};
use crate::source::{Location, Source};
use crate::wire::{self, Cursor, Raw, Record, Span};
use crate::{Error, ErrorKind, Result, split};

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

    /// The bytes of each fragment.
    pub(crate) fn fragment_bytes(self) -> impl Iterator<Item = &'a [u8]> {
        let source = self.source;
        source.fragments().map(move |span| span.of(source.buffer))
    }

    /// Reads the next field of one fragment.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn record(self, cursor: &mut Cursor<'a>) -> Result<Option<Record>> {
        cursor
            .record()
            .map_err(|fault| self.name_field(fault.error, fault.tag.map_or(0, |(tag, _)| tag >> 3)))
    }

    /// The position of the field that an occurrence belongs to, and the occurrence as that sees it.
    #[inline(always)]
    pub(crate) fn claim(self, record: Record) -> Option<(usize, Record)> {
        match self.message_type.taker(record.tag) {
            Some(position) => Some((position, record)),
            None => {
                let (position, item) = self.claim_item(record.tag, record.value)?;
                let extent = record.extent;
                Some((position, Record { extent, ..item }))
            }
        }
    }

    /// Calls `visit` for each occurrence that belongs to a declared field, with its position.
    #[inline]
    pub(crate) fn each(
        self,
        mut visit: impl FnMut(usize, &'s Field<'s>, Record) -> Result<()>,
    ) -> Result<()> {
        for fragment in &mut self.source.fragments() {
            let mut cursor = self.source.cursor(fragment);
            while let Some(record) = self.record(&mut cursor)? {
                if let Some((position, record)) = self.claim(record) {
                    visit(position, &self.message_type.fields()[position], record)?;
                }
            }
        }
        Ok(())
    }

    /// The index of a view whose generated pass has failed, or cannot run on a split message.
    #[cold]
    #[inline(never)]
    pub(crate) fn index_for_view<S: Slots>(self) -> Result<S> {
        let mut slots = S::EMPTY;
        // This pass does not note what was hidden.
        index::mark_hidden_payloads(slots.as_mut());
        self.index(slots.as_mut())?;
        Ok(slots)
    }

    /// As [`Node::index_for_view`], for the message in the slot of the field with this tag.
    #[cold]
    #[inline(never)]
    pub(crate) fn index_nested<S: Slots>(
        self,
        tag: u32,
        slot: Slot,
        table: &'static Table<'static>,
    ) -> Result<(Location, S)> {
        let source = self.nested_source(tag, slot)?;
        let index = Node::new(table, source).index_for_view();
        // A map's entry has no names of its own.
        Ok((
            source.location,
            index.map_err(|error| self.name_field(error, tag >> 3))?,
        ))
    }

    /// Fills an empty index of a view as its generated pass would, merging fragments and checking that the
    /// required fields are there.
    pub(super) fn index(self, index: &mut [Slot]) -> Result<()> {
        self.merge_all(index)?;
        self.check_required(|field, _| Self::slot(index, field).is_some())
    }

    /// Fails at the first required field that is not present. `is_present` also gets the field's position.
    pub(super) fn check_required(
        &self,
        is_present: impl Fn(&Field<'_>, usize) -> bool,
    ) -> Result<()> {
        let mut fields = self.message_type.fields().iter().enumerate();
        let is_missing = |(at, field): (usize, &Field<'_>)| {
            field.label == Label::Required && !is_present(field, at)
        };
        match (self.message_type.required() > 0).then(|| fields.position(is_missing)) {
            Some(Some(position)) => Err(self.missing(position)),
            _ => Ok(()),
        }
    }

    /// A field's slot in an index that [`Node::index`] filled, if the field is there.
    #[inline(always)]
    pub(crate) fn slot(index: &[Slot], field: &Field) -> Option<Slot> {
        field
            .slot
            .is_present(index, field.number)
            .then(|| field.slot.get(index))
    }

    /// The error for the absent required field at `position`.
    #[cold]
    pub(crate) fn missing(self, position: usize) -> Error {
        self.name_field(
            Error::missing(position, self.source.start()),
            self.message_type.fields()[position].number,
        )
    }

    /// The message in the slot of a message, group or map field. An empty slot gives an empty one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn nested(self, field: &Field, slot: Slot) -> Result<Self> {
        Ok(Self {
            message_type: self.message_type.message_of(field),
            source: self.nested_source(wire::tag(field.number, field.ty.wire_type()), slot)?,
        })
    }

    /// Where the message in the slot of the field with this tag lies.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn nested_source(self, tag: u32, slot: Slot) -> Result<Source<'a>> {
        let usual = slot.message().contiguous();
        match usual.and_then(|payload| self.source.child(payload)) {
            Some(source) => Ok(source),
            // Were the call's result returned as it is, the usual one would go through memory too.
            None => Ok(Source {
                location: self.unusual_source(tag, slot)?.location,
                ..self.source
            }),
        }
    }

    /// The same for a message that is absent, split or too deep.
    #[cold]
    #[inline(never)]
    fn unusual_source(self, tag: u32, slot: Slot) -> Result<Source<'a>> {
        let (source, slot) = (self.source, slot.message());
        let opened = if slot.contiguous().is_some() {
            Err(ErrorKind::TooDeep)
        } else if let Some(ends) = slot.ends() {
            self.open_split(tag, ends)
        } else {
            let nothing = Raw::from_span(Span::new(source.start(), source.start()));
            Ok(Source::contiguous(source.buffer, nothing, source.depth()))
        };
        // The byte before a payload belongs to its field even if the payload is empty.
        opened.map_err(|kind| {
            self.name_field(Error::new(kind, slot.start().saturating_sub(1)), tag >> 3)
        })
    }

    /// The split message in the field with this tag.
    fn open_split(self, tag: u32, ends: split::Ends) -> Result<Source<'a>, ErrorKind> {
        // Fragments between the first and the last are found by their tag, which an item hides.
        if ends.has_more && self.is_message_set() {
            return Err(ErrorKind::TooManySplits);
        }
        let (source, ty) = (split::open(self.source, tag, ends)?, self.message_type);
        if let (1, Some(position)) = (source.levels_below_anchor(), ty.position(tag >> 3)) {
            let inner = Node::new(ty.message_of(&ty.fields()[position]), source);
            inner.check_scattering().map_err(|error| error.kind())?;
        }
        Ok(source)
    }
}
