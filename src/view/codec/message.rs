//! Messages and groups.

use core::convert::Infallible;
use core::marker::PhantomData;

use super::traits::{Codec, FieldRef, Readable};
use crate::index::{self, Pass, Slot, Slots};
use crate::schema::{FieldType, Link, MessageEncoding, MessageRef, Table, Type};
use crate::source::Source;
use crate::view::traits::{Message, View, open, scan, try_index};
use crate::wire::{self, Cursor, END_GROUP, Raw, Span, varint};
use crate::{Error, ErrorKind, Result};

/// The generated check keeps an index on the stack for each level. A view with more slots than this is
/// validated by its table instead, whose use of the stack does not grow with the number of fields.
const MAX_SLOTS_IN_RECURSION: usize = 512;

/// The reader of messages and groups.
pub struct Nested<V, E>(PhantomData<(V, E)>);

fn table_of<'a, V: View<'a>>() -> &'static Table<'static> {
    V::__TABLE
}

impl<'a, V: View<'a>, E: MessageEncoding> Codec<'a> for Nested<V, E> {
    type Value = V;
    type Failure = Error;
    type ListFailure = Infallible;
    const FIELD_TYPE: FieldType = FieldType::new(E::TYPE, Link::Message(table_of::<V>));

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
        Ok(V::__new(
            Source {
                buffer: field.source.buffer,
                location,
            },
            index,
        ))
    }

    /// A group has no length, so its end is found by reading it. This runs the group's generated pass and
    /// throws the index away. That pass knows which tag to expect, so it takes half the time of a general loop.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step_over_group(cursor: &mut Cursor<'a>, tag: u32) -> bool {
        /// The position after the end tag, or `usize::MAX` if the group is malformed.
        #[inline(never)]
        fn group_end<'a, V: View<'a>>(buffer: &'a [u8], rest: Span, tag: u32, depth: u16) -> usize {
            let (mut index, mut pass) = (
                V::__Index::EMPTY,
                Pass::new(Cursor::new(buffer, rest, depth)),
            );
            V::__scan(index.as_mut(), &mut pass);
            // The pass stops early at a padded tag. Going on from there reads nothing twice.
            let mut cursor = pass.cursor();
            match cursor.leave_group() {
                Some((_, end_tag)) if end_tag == wire::tag(tag >> 3, END_GROUP) => cursor.pos(),
                _ => usize::MAX,
            }
        }

        if const { !matches!(E::TYPE, Type::Group) || V::__WIDE } || cursor.depth() == 0 {
            return false;
        }
        let fields = Span::new(cursor.pos() + varint::len(tag.into()), cursor.end());
        cursor.seek(group_end::<V>(
            cursor.buffer(),
            fields,
            tag,
            cursor.depth() - 1,
        ));
        true
    }

    /// Indexing a group finds its end too. The message around it has been indexed, so the first end
    /// tag that the pass meets is the group's own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_group(parent: Source<'a>, cursor: &mut Cursor<'a>) -> Option<V> {
        let (mut index, rest) = (V::__Index::EMPTY, cursor.rest());
        let inside = Cursor::new(parent.buffer, rest, parent.depth().checked_sub(1)?);
        let end = scan::<V>(&mut index, inside)?;
        let mut after = parent.cursor(Span::new(end, rest.end));
        after.tag().filter(|tag| tag & 7 == END_GROUP)?;
        cursor.seek(after.pos());
        let source = parent.child(Raw::from_span(Span::new(rest.start, end)))?;
        Some(V::__new(source, index))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_well_formed(parent: Source<'a>, raw: Raw) -> bool {
        size_of::<V::__Index>() <= size_of::<[Slot; MAX_SLOTS_IN_RECURSION]>()
            && parent.depth() > 0
            && is_well_formed_at::<V>(parent.buffer, raw, parent.depth() - 1)
    }
}

/// Whether a contiguous message is known to be well formed at every depth.
///
/// This is the one call for each nested message: all around it is inlined, and a schema's whole
/// tree of types in one function would take minutes to compile.
#[inline(never)]
pub(crate) fn is_well_formed_at<'a, V: View<'a>>(buffer: &'a [u8], raw: Raw, depth: u16) -> bool {
    let (source, mut index) = (Source::contiguous(buffer, raw, depth), V::__Index::EMPTY);
    try_index::<V>(&mut index, source)
        && !index::has_hidden_payloads(index.as_ref())
        && V::__is_well_formed(source, index.as_ref())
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
