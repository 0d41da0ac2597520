//! One entry of a map: a message with the key in field 1 and the value in field 2.

use core::marker::PhantomData;

use crate::Result;
use crate::index::{self, Pass, Singular, Slot, SlotId, Slots};
use crate::schema::{Field, Label, Link, MapEncoding, Table, Type};
use crate::source::Source;
use crate::view::check;
use crate::view::codec::{Codec, FieldRef, Readable, ValueOf};
use crate::view::field::scan_singular;
use crate::wire::{self, Cursor, LEN, Peeked, Raw};

const KEY: SlotId = SlotId::field(0);
const VALUE: SlotId = SlotId::field(1);

type Index = [Slot; index::slot_count(2, 0)];

/// An entry that has been indexed.
pub(super) struct Entry<'a, K, V, E> {
    /// The entry's bytes, with the map's table and field number, so that errors name the map.
    field: FieldRef<'a>,
    index: Index,
    types: PhantomData<(K, V, E)>,
}

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: MapEncoding> Entry<'a, K, V, E> {
    const FIELDS: &'static [Field<'static>; 2] =
        &Table::entry_fields(K::Codec::FIELD_TYPE, V::Codec::FIELD_TYPE);
    const TABLE: &'static Table<'static> = &Table::entry(Self::FIELDS);

    pub(super) fn table() -> &'static Table<'static> {
        Self::TABLE
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan(map: Source<'a>, raw: Raw) -> Option<(Source<'a>, Index)> {
        let (source, mut index) = (map.child(raw)?, Index::EMPTY);
        source.buffer.get(..raw.span().end)?;
        let mut pass = Pass::new(source.cursor(raw.span()));
        // An undeclared number of a closed enum is stored too: the last value decides for the entry.
        let rule = Singular {
            is_checked: !V::Codec::IS_NUMBER,
            is_message: V::Codec::TYPE.is_message(),
            marks_presence: matches!(V::Codec::TYPE, Type::ClosedEnum | Type::Int32),
        };
        if pass.peek() {
            while pass.begin_round()
                && scan_singular::<K::Codec, false>(&mut index, KEY, 1, Label::Implicit, &mut pass)
                && pass.singular(
                    &mut index,
                    VALUE,
                    wire::tag(2, V::Codec::WIRE_TYPE),
                    rule,
                    |_| true,
                )
                && pass.end_round()
            {}
        }
        pass.cursor().is_done().then_some((source, index))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open(map: FieldRef<'a>, raw: Raw) -> Result<Self> {
        let (location, index) = match Self::scan(map.source, raw) {
            Some((source, index)) => (source.location, index),
            None => map
                .node()
                .index_nested(wire::tag(map.number, LEN), raw.into(), Self::TABLE)?,
        };
        let source = Source {
            location,
            ..map.source
        };
        Ok(Self {
            field: FieldRef { source, ..map },
            index,
            types: PhantomData,
        })
    }

    /// An undeclared number of a closed enum makes the whole entry an unknown field.
    #[inline(always)]
    pub(super) fn is_known(&self) -> bool {
        !VALUE.is_present(&self.index, 2) || V::Codec::admits(VALUE.get(&self.index).raw().bits())
    }

    /// Fills in `value` if the entry has none and the map's values are `int32`.
    #[inline(always)]
    pub(super) fn or_value(mut self, value: i32) -> Self {
        if V::Codec::TYPE == Type::Int32 && value != 0 && !VALUE.is_present(&self.index, 2) {
            *VALUE.get_mut(&mut self.index) = Raw::from_bits(value as u64).into();
        }
        self
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn key(&self) -> Result<ValueOf<'a, K, E::Key>> {
        K::Codec::read(self.field, KEY.get(&self.index).raw()).map_err(Into::into)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn value(&self) -> Result<ValueOf<'a, V, E::Value>> {
        let slot = VALUE.get(&self.index);
        if V::Codec::TYPE.is_message() && slot.message().contiguous().is_none() {
            // The fragments of a split value are found by the entry's own field number.
            let field = FieldRef::new(self.field.source, Self::TABLE, 2);
            return V::Codec::read_slot(field, slot)
                .map_err(|error| self.field.name_field(error.into()));
        }
        V::Codec::read(self.field, slot.raw()).map_err(Into::into)
    }

    /// As [`Cursor::take`], if the entry is known to be well formed at every depth.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_checked(map: &mut Cursor<'a>, tag: u32, peeked: Peeked) -> Option<Raw> {
        let (raw, mut index) = (map.take(tag, peeked)?, Index::EMPTY);
        let mut pass = Pass::new(Cursor::new(
            map.buffer(),
            raw.span(),
            map.depth().checked_sub(1)?,
        ));
        if pass.peek() {
            while pass.begin_round()
                && check::singular::<K::Codec>(&mut index, KEY, 1, false, &mut pass)
                && check::singular::<V::Codec>(&mut index, VALUE, 2, false, &mut pass)
                && pass.end_round()
            {}
        }
        // An entry without a value stands for an empty message.
        let lacks_required =
            || matches!(V::Codec::FIELD_TYPE.link, Link::Message(table) if table().required > 0);
        let is_whole = pass.cursor().pos() == raw.span().end;
        (is_whole && (VALUE.is_present(&index, 2) || !lacks_required())).then_some(raw)
    }
}
