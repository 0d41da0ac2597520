//! Strings and bytes.

use core::convert::Infallible;

use super::traits::{Codec, FieldRef, Readable};
use crate::encoding::{Plain, Text, Valid};
use crate::schema::{FieldType, Link, MessageRef, Table, Type};
use crate::wire::{Raw, utf8};
use crate::{Error, Result};

/// The reader of strings.
pub struct Utf8;

impl<'a> Codec<'a> for Utf8 {
    type Value = &'a str;
    type Failure = Error;
    type ListFailure = Infallible;
    type Valid = &'a str;
    type ValidEncoding<F> = Valid<F>;
    const FIELD_TYPE: FieldType = FieldType::new(Type::String, Link::None);

    #[inline(always)]
    fn to_valid(value: &'a str) -> &'a str {
        value
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(field: FieldRef<'a>, raw: Raw) -> Result<&'a str> {
        if raw == Raw::ZERO {
            return Ok("");
        }
        match utf8::check(field.source.buffer, raw.span()) {
            Some(text) => Ok(text),
            None => Err(bad_string(
                field.source.buffer,
                raw,
                field.table,
                field.number,
            )),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_well_formed(buffer: &'a [u8], raw: Raw, _: u16) -> bool {
        utf8::check(buffer, raw.span()).is_some()
    }
}

#[cold]
#[inline(never)]
fn bad_string(buffer: &[u8], raw: Raw, table: &'static Table<'static>, number: u32) -> Error {
    utf8::error(buffer, raw.span()).at(MessageRef::from(table).error_names(number))
}

/// The reader of bytes, and of strings that are declared as bytes.
pub struct Unchecked<const TEXT: bool>;

impl<'a, const TEXT: bool> Codec<'a> for Unchecked<TEXT> {
    type Value = &'a [u8];
    type Failure = Infallible;
    type ListFailure = Infallible;
    type Valid = &'a [u8];
    type ValidEncoding<F> = F;
    const FIELD_TYPE: FieldType =
        FieldType::new(if TEXT { Type::Text } else { Type::Bytes }, Link::None);

    #[inline(always)]
    fn to_valid(value: &'a [u8]) -> &'a [u8] {
        value
    }

    #[inline(always)]
    fn read(field: FieldRef<'a>, raw: Raw) -> Result<&'a [u8], Infallible> {
        Ok(raw.span().of(field.source.buffer))
    }
}

/// Calls a macro with `[] type, encoding, codec` for each type that holds a string or bytes.
macro_rules! for_each_payload {
    ($apply:ident) => {
        $apply!([] &str, Plain, Utf8);
        $apply!([] &[u8], Plain, Unchecked<false>);
        $apply!([] &[u8], Text, Unchecked<true>);
        #[cfg(feature = "alloc")]
        $apply!([] alloc::string::String, Plain, Utf8);
        #[cfg(feature = "alloc")]
        $apply!([] alloc::vec::Vec<u8>, Plain, Unchecked<false>);
        #[cfg(feature = "alloc")]
        $apply!([] alloc::vec::Vec<u8>, Text, Unchecked<true>);
        #[cfg(feature = "bytes")]
        $apply!([] bytes::Bytes, Plain, Unchecked<false>);
        #[cfg(feature = "bytes")]
        $apply!([] bytes::Bytes, Text, Unchecked<true>);
    };
}
pub(crate) use for_each_payload;

macro_rules! readable_payload {
    ([] $rust:ty, $encoding:ty, $codec:ty) => {
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<'a> Readable<'a, $encoding> for $rust {
            type Codec = $codec;
        }
    };
}
for_each_payload!(readable_payload);
