//! The fast path of `validate`: the generated pass, with steps that check each value and store none.
//!
//! It says whether a message is *known to be well formed*. `true` is final, while `false` only sends
//! the message to `table::check`, which decides. That happens for split messages and padded tags too.

use super::codec::Codec;
use super::traits::{View, scan};
use crate::index::{Pass, Slot, SlotId, Slots, Take};
use crate::schema::Type;
use crate::wire::{self, Cursor, LEN, Span, packed, utf8};

/// A debug build keeps a whole index on the stack for each level. A view with more slots than this is
/// validated by its table instead, whose use of the stack does not grow with the number of fields.
const MAX_SLOTS_IN_RECURSION: usize = 512;

/// Whether the message at `span` is known to be well formed at every depth.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn is_well_formed<'a, V: View<'a>>(buffer: &'a [u8], span: Span, depth: u16) -> bool {
    span.end <= buffer.len() && end_of::<V>(buffer, span, depth) == span.end
}

/// How far the fields from the start of `rest` on are known to be a well-formed message.
///
/// Only a small message with no other inside is inlined: a schema's whole tree of types in one
/// function would take minutes to compile.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn end_of<'a, V: View<'a>>(buffer: &'a [u8], rest: Span, depth: u16) -> usize {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_line<'a, V: View<'a>>(buffer: &'a [u8], rest: Span, depth: u16) -> usize {
        scan::<V, true>(&mut { V::__Index::EMPTY }, Cursor::new(buffer, rest, depth))
            .unwrap_or(usize::MAX)
    }

    #[inline(never)]
    fn by_call<'a, V: View<'a>>(buffer: &'a [u8], rest: Span, depth: u16) -> usize {
        in_line::<V>(buffer, rest, depth)
    }

    if size_of::<V::__Index>() > size_of::<[Slot; MAX_SLOTS_IN_RECURSION]>() {
        usize::MAX
    } else if const { V::__TABLE.is_small_leaf() } {
        in_line::<V>(buffer, rest, depth)
    } else {
        by_call::<V>(buffer, rest, depth)
    }
}

/// The step for one value. Only messages and required fields note that they are there.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn singular<'a, C: Codec<'a>>(
    index: &mut [Slot],
    id: SlotId,
    number: u32,
    is_required: bool,
    pass: &mut Pass<'a>,
) -> bool {
    let tag = wire::tag(number, C::WIRE_TYPE);
    if !pass.is_at(tag) {
        return true;
    }
    if const { C::TYPE.is_message() } && id.is_present(index, number) {
        return pass.fail();
    }
    let Some(raw) = pass.take(tag, C::take_checked) else {
        return pass.fail();
    };
    if const { C::TYPE.is_message() } || (is_required && C::admits(raw.bits())) {
        id.mark_present(index, number);
    }
    pass.peek()
}

/// The step for a list.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn list<'a, C: Codec<'a>>(number: u32, pass: &mut Pass<'a>) -> bool {
    let (tag, packed) = (wire::tag(number, C::WIRE_TYPE), wire::tag(number, LEN));
    if C::IS_NUMBER && pass.is_at(packed) {
        return match pass.take(packed, Cursor::take) {
            Some(run)
                if packed::is_well_formed(pass.cursor().buffer(), run.span(), C::WIRE_TYPE) =>
            {
                pass.peek()
            }
            _ => pass.fail(),
        };
    }
    if const { matches!(C::TYPE, Type::String) } {
        return !pass.is_at(tag) || strings(tag, pass);
    }
    elements(tag, pass, C::take_checked)
}

/// The step for the elements of a list or the entries of a map, which `take` checks.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn elements<'a>(tag: u32, pass: &mut Pass<'a>, take: impl Take<'a>) -> bool {
    while pass.is_at(tag) {
        if pass.take(tag, take).is_none() {
            return pass.fail();
        }
        if !pass.peek() {
            return false;
        }
    }
    true
}

/// Checks neighbouring short strings in one go. A tag and a length of one byte each are ASCII, so in
/// `0a 02 [c3 a9] 0a 01 [61]` the whole stretch from `c3` to `61` is UTF-8 exactly if both strings are.
#[cfg_attr(not(debug_assertions), inline(always))]
fn strings(tag: u32, pass: &mut Pass<'_>) -> bool {
    let buffer = pass.cursor().buffer();
    let Some(mut stretch) = pass.take(tag, Cursor::take).map(|raw| raw.span()) else {
        return false;
    };
    loop {
        let goes_on = pass.peek();
        let next = (goes_on && pass.is_at(tag)).then(|| pass.take(tag, Cursor::take));
        match next.flatten().map(|raw| raw.span()) {
            Some(next) if next.start == stretch.end + 2 => stretch.end = next.end,
            _ if utf8::check(buffer, stretch).is_none() => return pass.fail(),
            Some(next) => stretch = next,
            None => return goes_on && next.is_none(),
        }
    }
}
