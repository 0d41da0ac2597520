//! Reading the elements of a list that has been validated.

use core::convert::Infallible;
use core::marker::PhantomData;

use super::Validated;
use crate::encoding::{Plain, Valid};
use crate::schema::{FieldType, MessageEncoding};
use crate::source::Source;
use crate::view::codec::{Codec, FieldRef, Nested, Readable, Utf8};
use crate::wire::{Cursor, Raw};
use crate::{Error, View};

/// The outcome of a read in a message that has been validated.
#[inline(always)]
pub fn trust<T>(read: Result<T, impl Into<Error>>) -> T {
    #[cold]
    #[inline(never)]
    fn broken(error: Error) -> ! {
        unreachable!("a message was validated, and then gave: {error}")
    }
    match read {
        Ok(value) => value,
        Err(error) => broken(error.into()),
    }
}

/// Reads as `C` does, and cannot fail.
pub struct Trusted<C>(PhantomData<C>);

impl<'a, C: Codec<'a>> Codec<'a> for Trusted<C> {
    type Value = C::Valid;
    type Failure = Infallible;
    type ListFailure = Infallible;
    type Valid = C::Valid;
    type ValidEncoding<E> = E;
    const FIELD_TYPE: FieldType = C::FIELD_TYPE;

    #[inline(always)]
    fn to_valid(value: C::Valid) -> C::Valid {
        value
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(field: FieldRef<'a>, raw: Raw) -> Result<C::Valid, Infallible> {
        Ok(C::to_valid(trust(C::read(field, raw))))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read_group(parent: Source<'a>, cursor: &mut Cursor<'a>) -> Option<C::Valid> {
        C::read_group(parent, cursor).map(C::to_valid)
    }
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<'a> Readable<'a, Valid<Plain>> for &str {
    type Codec = Trusted<Utf8>;
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<'a, V: View<'a>, E: MessageEncoding> Readable<'a, Valid<E>> for Validated<V> {
    type Codec = Trusted<Nested<V, E>>;
}
