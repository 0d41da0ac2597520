//! Numbers and enums.

use core::convert::Infallible;
use core::marker::PhantomData;

use super::traits::{Codec, FieldRef, Readable};
use crate::index::{Runs, Slot};
use crate::schema::{FieldType, Number, for_each_number};
use crate::wire::{self, Raw};
use crate::{Error, Result};

/// The reader of numbers and enums.
pub struct Numeric<T, E>(PhantomData<(T, E)>);

impl<'a, T: Number<E>, E> Codec<'a> for Numeric<T, E> {
    type Value = T;
    type Failure = Infallible;
    type ListFailure = Error;
    type Valid = T;
    type ValidEncoding<F> = F;
    const FIELD_TYPE: FieldType = T::FIELD_TYPE;

    #[inline(always)]
    fn to_valid(value: T) -> T {
        value
    }

    #[inline(always)]
    fn admits(bits: u64) -> bool {
        T::admits(bits)
    }

    #[inline(always)]
    fn read(_: FieldRef<'a>, raw: Raw) -> Result<T, Infallible> {
        Ok(T::from_bits(raw.bits()))
    }

    #[inline(always)]
    fn read_lane(lane: u64) -> Option<T> {
        T::admits(lane).then(|| T::from_lane(lane))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_list(field: FieldRef<'a>, slot: Slot) -> Result<()> {
        Runs::check(
            field.source,
            slot.list(),
            wire::tag(field.number, T::WIRE_TYPE),
        )
        .map_err(|error| field.name_field(error))
    }
}

macro_rules! readable_number {
    ([$($generics:tt)*] $rust:ty, $encoding:ty) => {
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<'a, $($generics)*> Readable<'a, $encoding> for $rust {
            type Codec = Numeric<Self, $encoding>;
        }
    };
}
for_each_number!(readable_number);
