//! Messages and groups.

use core::convert::Infallible;
use core::marker::PhantomData;

use super::traits::{Codec, FieldRef, Readable};
use crate::encoding::Valid;
use crate::index::{Pass, Slot, Slots};
use crate::schema::{FieldType, Link, MessageEncoding, MessageRef, Table, Type};
use crate::source::Source;
use crate::view::check;
use crate::view::traits::{Message, View, open, scan, try_index};
use crate::view::validated::Validated;
use crate::wire::{self, Cursor, END_GROUP, Peeked, Raw, Span, varint};
use crate::{Error, ErrorKind, Result};

/// The reader of messages and groups.
pub struct Nested<V, E>(PhantomData<(V, E)>);

fn table_of<'a, V: View<'a>>() -> &'static Table<'static> {
    V::__TABLE
}

impl<'a, V: View<'a>, E: MessageEncoding> Codec<'a> for Nested<V, E> {
    type Value = V;
    type Failure = Error;
    type ListFailure = Infallible;
    type Valid = Validated<V>;
    type ValidEncoding<F> = Valid<F>;
    const FIELD_TYPE: FieldType = FieldType::new(E::TYPE, Link::Message(table_of::<V>));

    #[inline(always)]
    fn to_valid(view: V) -> Validated<V> {
        Validated(view)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_required(field: FieldRef<'a>, slot: Slot) -> Validated<V> {
        match slot.is_empty() {
            true => Validated::default(),
            false => Self::read_valid(field, slot),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(field: FieldRef<'a>, raw: Raw) -> Result<V> {
        match field.source.child(raw) {
            Some(source) => open(source),
            None => Err(too_deep(raw, field.table, field.number)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_slot(field: FieldRef<'a>, slot: Slot) -> Result<V> {
        let usual = slot
            .message()
            .contiguous()
            .and_then(|raw| field.source.child(raw));
        let mut index = V::__Index::EMPTY;
        let location = match usual {
            Some(source) if try_index::<V>(&mut index, source) => source.location,
            _ => {
                let tag = wire::tag(field.number, Self::WIRE_TYPE);
                let opened = field.node().index_nested(tag, slot, V::__TABLE)?;
                index = opened.1;
                opened.0
            }
        };
        let buffer = field.source.buffer;
        V::__opened(Source { buffer, location }, index)
    }

    /// A group has no length, so its end is found by reading it. This runs the group's generated pass and
    /// throws the index away. That pass knows which tag to expect, so it takes half the time of a general loop.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(cursor: &mut Cursor<'a>, tag: u32, peeked: Peeked) -> Option<Raw> {
        #[inline(never)]
        fn group_end<'a, V: View<'a>>(buffer: &'a [u8], rest: Span, depth: u16) -> usize {
            let mut pass = Pass::new(Cursor::new(buffer, rest, depth));
            V::__scan::<false>({ V::__Index::EMPTY }.as_mut(), &mut pass);
            pass.cursor().pos()
        }

        if const { !matches!(E::TYPE, Type::Group) || V::__WIDE } {
            return cursor.take(tag, peeked);
        }
        // The pass stops early at a padded tag. Going on from there reads nothing twice.
        over_group(cursor, tag, group_end::<V>, Cursor::leave_group)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_checked(cursor: &mut Cursor<'a>, tag: u32, peeked: Peeked) -> Option<Raw> {
        if const { matches!(E::TYPE, Type::Group) } {
            return over_group(cursor, tag, check::end_of::<V>, |end| {
                Some((end.pos(), end.tag()?))
            });
        }
        let raw = cursor.take(tag, peeked)?;
        Self::is_well_formed(cursor.buffer(), raw, cursor.depth()).then_some(raw)
    }

    /// Indexing a group finds its end too. The message around it has been indexed, so the first end
    /// tag that the pass meets is the group's own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_group(parent: Source<'a>, cursor: &mut Cursor<'a>) -> Option<V> {
        let (mut index, rest) = (V::__Index::EMPTY, cursor.rest());
        let inside = Cursor::new(parent.buffer, rest, parent.depth().checked_sub(1)?);
        let end = scan::<V, false>(&mut index, inside)?;
        let mut after = parent.cursor(Span::new(end, rest.end));
        after.tag().filter(|tag| tag & 7 == END_GROUP)?;
        let source = parent.child(Raw::from_span(Span::new(rest.start, end)))?;
        let group = V::__opened(source, index).ok()?;
        cursor.seek(after.pos());
        Some(group)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_well_formed(buffer: &'a [u8], raw: Raw, depth: u16) -> bool {
        depth > 0 && check::is_well_formed::<V>(buffer, raw.span(), depth - 1)
    }
}

/// Steps over the group whose tag `cursor` stands at. `fields` reads it and says where it has stopped,
/// and from there `end_tag` gives where the next end tag starts, and that tag.
#[cfg_attr(not(debug_assertions), inline(always))]
fn over_group<'a>(
    cursor: &mut Cursor<'a>,
    tag: u32,
    fields: impl FnOnce(&'a [u8], Span, u16) -> usize,
    end_tag: impl FnOnce(&mut Cursor<'a>) -> Option<(usize, u32)>,
) -> Option<Raw> {
    let Some(depth) = cursor.depth().checked_sub(1) else {
        return cursor.fail();
    };
    let rest = Span::new(cursor.pos() + varint::len(tag.into()), cursor.end());
    let mut inside = Cursor::new(cursor.buffer(), rest, depth);
    inside.seek(fields(cursor.buffer(), rest, depth));
    match end_tag(&mut inside) {
        Some((end, found)) if found == wire::tag(tag >> 3, END_GROUP) => {
            cursor.seek(inside.pos());
            Some(Raw::from_span(Span::new(rest.start, end)))
        }
        _ => cursor.fail(),
    }
}

#[cold]
#[inline(never)]
fn too_deep(raw: Raw, table: &'static Table<'static>, number: u32) -> Error {
    let error = Error::new(ErrorKind::TooDeep, raw.span().start.saturating_sub(1));
    error.at(MessageRef::from(table).error_names(number))
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<'a, M: Message, E: MessageEncoding> Readable<'a, E> for M {
    type Codec = Nested<M::View<'a>, E>;
}
