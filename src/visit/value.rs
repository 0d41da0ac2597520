//! What a visitor's method is given, for each codec.

use super::Unread;
use crate::schema::{MessageEncoding, Number};
use crate::view::View;
use crate::view::codec::{Codec, Nested, Numeric, Unchecked, Utf8};
use crate::wire::{Cursor, Raw, utf8};

/// A codec whose values a visitor can take.
pub trait Give<'a>: Codec<'a> {
    /// The argument of the method.
    type Given;

    /// One occurrence in the message of `cursor`, unless it is malformed or too deep.
    #[doc(hidden)]
    fn give(cursor: Cursor<'a>, raw: Raw) -> Option<Self::Given>;

    /// One decoded element of a packed run, unless a closed enum does not declare it.
    #[doc(hidden)]
    #[inline(always)]
    fn give_lane(_lane: u64) -> Option<Self::Given> {
        None
    }

    /// One element of a list. `proved` is what the elements before it have shown of the bytes after them.
    #[doc(hidden)]
    #[inline(always)]
    fn give_element(
        cursor: Cursor<'a>,
        raw: Raw,
        _proved: &mut utf8::Stretch<'a>,
    ) -> Option<Self::Given> {
        Self::give(cursor, raw)
    }

    /// The value of a map entry that has none. The entry starts at `cursor`, and a number reads as `bits`.
    #[doc(hidden)]
    #[inline(always)]
    fn give_absent(cursor: Cursor<'a>, bits: u64) -> Option<Self::Given> {
        Self::give(cursor, Raw::from_bits(bits))
    }
}

impl<'a, T: Number<E>, E> Give<'a> for Numeric<T, E> {
    type Given = T;

    #[inline(always)]
    fn give(_: Cursor<'a>, raw: Raw) -> Option<T> {
        Some(T::from_bits(raw.bits()))
    }

    #[inline(always)]
    fn give_lane(lane: u64) -> Option<T> {
        Self::read_lane(lane)
    }
}

impl<'a> Give<'a> for Utf8 {
    type Given = &'a str;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn give(cursor: Cursor<'a>, raw: Raw) -> Option<&'a str> {
        utf8::check(cursor.buffer(), raw.span())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn give_element(_: Cursor<'a>, raw: Raw, proved: &mut utf8::Stretch<'a>) -> Option<&'a str> {
        proved.check(raw.span())
    }
}

impl<'a, const TEXT: bool> Give<'a> for Unchecked<TEXT> {
    type Given = &'a [u8];

    #[inline(always)]
    fn give(cursor: Cursor<'a>, raw: Raw) -> Option<&'a [u8]> {
        Some(raw.span().of(cursor.buffer()))
    }
}

impl<'a, V: View<'a>, E: MessageEncoding> Give<'a> for Nested<V, E> {
    type Given = Unread<'a, V::Message>;

    #[inline(always)]
    fn give(cursor: Cursor<'a>, raw: Raw) -> Option<Self::Given> {
        Some(Unread::at(
            cursor.buffer(),
            raw,
            cursor.depth().checked_sub(1)?,
        ))
    }

    #[inline(always)]
    fn give_absent(cursor: Cursor<'a>, _: u64) -> Option<Self::Given> {
        let nothing = Raw::payload(cursor.pos() as u32, 0);
        Some(Unread::at(cursor.buffer(), nothing, cursor.depth()))
    }
}
