//! Making a view: the generated pass where it can, the table where it must.
//!
//! The cold paths never see the view that is being built, only its source. That lets the compiler
//! keep a small index in registers and drop the work for fields that nobody reads.

use super::View;
use crate::dynamic::{Location, Node, Source, check, slot};
use crate::schema::Table;
use crate::wire::{self, Cursor, END_GROUP, Span, varint};
use crate::{Error, ErrorKind, Result};

/// Runs the index pass over a contiguous message.
#[cfg_attr(not(debug_assertions), inline(always))]
fn scan<'a, V: View<'a>>(index: &mut V::__Index, buffer: &'a [u8], span: Span, depth: u16) -> bool {
    let mut cursor = Cursor::new(buffer, span, depth);
    V::__scan(index, &mut cursor);
    cursor.is_done() && has_required::<V>(index)
}

#[inline(always)]
fn has_required<'a, V: View<'a>>(index: &V::__Index) -> bool {
    let has = |(i, &mask): (usize, &u64)| index.as_ref()[i * 64] & mask == mask;
    V::__REQUIRED.iter().enumerate().all(has)
}

/// The view of the group whose fields begin at `start`, and the position after its end tag.
///
/// Indexing finds the end too, which saves a pass. The message around the group has been indexed,
/// so the first end tag that the pass meets is the group's own. `None` leaves it to the usual way.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn open_group<'a, V: View<'a>>(
    parent: Source<'a>,
    number: u32,
    start: usize,
) -> Option<(V, usize)> {
    let rest = Span {
        start,
        end: parent.buffer.len(),
    };
    let (mut index, mut cursor) = (V::__EMPTY, parent.child(rest)?.cursor(rest));
    V::__scan(&mut index, &mut cursor);
    let after = cursor.after_group().filter(|_| has_required::<V>(&index))?;
    // A padded tag ends in a zero, and its length is not that of its value.
    parent.buffer.get(after - 1).filter(|&&last| last != 0)?;
    let end = after - varint::len(wire::tag(number, END_GROUP).into());
    Some((V::__new(parent.child(Span { start, end })?, index), after))
}

#[inline(never)]
fn scan_wide<'a, V: View<'a>>(
    index: &mut V::__Index,
    buffer: &'a [u8],
    span: Span,
    depth: u16,
) -> bool {
    scan::<V>(index, buffer, span, depth)
}

/// The view of a contiguous message, unless it is malformed.
#[cfg_attr(not(debug_assertions), inline(always))]
fn try_contiguous<'a, V: View<'a>>(source: Source<'a>) -> Option<V> {
    let (mut index, span) = (V::__EMPTY, source.span()?);
    let scanned = if V::__WIDE {
        scan_wide::<V>(&mut index, source.buffer, span, source.depth())
    } else {
        scan::<V>(&mut index, source.buffer, span, source.depth())
    };
    if scanned {
        Some(V::__new(source, index))
    } else {
        None
    }
}

/// The view of a contiguous message.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn contiguous<'a, V: View<'a>>(source: Source<'a>) -> Result<V> {
    match try_contiguous(source) {
        Some(view) => Ok(view),
        None => Err(refusal::<V>(source.buffer, source.span(), source.depth())),
    }
}

/// Why the index pass failed.
#[cold]
#[inline(never)]
fn refusal<'a, V: View<'a>>(buffer: &'a [u8], span: Option<Span>, depth: u16) -> Error {
    let span = span.unwrap_or(Span { start: 0, end: 0 });
    let mut index = V::__EMPTY;
    let error = index_by_table(
        V::__TABLE,
        Source::contiguous(buffer, span, depth),
        index.as_mut(),
    )
    .err();
    debug_assert!(
        error.is_some(),
        "the generated pass refused what the table accepts"
    );
    error.unwrap_or(Error::new(ErrorKind::Truncated, span.start))
}

/// The view of any message, split or not.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn by_table<'a, V: View<'a>>(source: Source<'a>) -> Result<V> {
    let mut index = V::__EMPTY;
    index_by_table(V::__TABLE, source, index.as_mut())?;
    Ok(V::__new(source, index))
}

#[cold]
#[inline(never)]
fn index_by_table(table: &'static Table, source: Source<'_>, index: &mut [u64]) -> Result<()> {
    // This pass does not note what was hidden, so `validate` must not rely on the index.
    index[0] |= slot::REVISED;
    Node::new(table, source).index(index)
}

/// Whether `validate` would pass. The index usually reaches every payload, and then the generated
/// check does; otherwise the table's has to find those that it does not reach.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_well_formed<'a, V: View<'a>>(view: &V) -> bool {
    if view.__parts().1.as_ref()[0] & slot::REVISED == 0 {
        view.__is_well_formed()
    } else {
        validate_by_table(view).is_ok()
    }
}

/// What `validate` says, with the error.
#[inline(always)]
pub(crate) fn validate_by_table<'a, V: View<'a>>(view: &V) -> Result<()> {
    #[cold]
    #[inline(never)]
    fn validate(table: &'static Table, buffer: &[u8], place: Location) -> Result<()> {
        check::validate(Node::new(table, Source { buffer, place }))
    }

    let (source, _) = view.__parts();
    validate(V::__TABLE, source.buffer, source.place)
}

/// Whether the contiguous message at `span` is well formed at every depth.
///
/// This is the one call for each nested message: all around it is inlined, and a schema's whole
/// tree of types in one function would take minutes to compile.
#[inline(never)]
pub(crate) fn is_well_formed_at<'a, V: View<'a>>(buffer: &'a [u8], span: Span, depth: u16) -> bool {
    match &try_contiguous::<V>(Source::contiguous(buffer, span, depth)) {
        Some(view) => is_well_formed(view),
        None => false,
    }
}
