//! The kinds of field: without presence, optional, required and repeated. Each knows its step of the
//! index pass and its accessor. The derive passes two constants: the field's `number`, and `nth`, its
//! position among the fields outside any oneof.

use core::marker::PhantomData;

use super::check;
use super::codec::{
    Checked, Codec, Failure, FieldRef, Readable, ValidOf, ValueOf, for_each_payload,
};
use super::list::Repeated;
use super::validated::trust;
use crate::Result;
use crate::encoding::{Plain, Text};
use crate::index::{Pass, Singular, Slot, SlotId};
use crate::schema::{FieldType, Label, Type, for_each_number};
use crate::source::Source;
use crate::wire;

/// A Rust type that can be a field of a view when it has the encoding `E`.
#[diagnostic::on_unimplemented(
    message = "a view cannot have a field of type `{Self}`",
    label = "not the type of a protobuf field",
    note = "an enum `K` needs `wireview::Open<K>`, `Option<K>` or `#[wire(N, required)]`, since a \
            bare one would read a newer value as its default",
    note = "a message `M` needs `Option<M>` or `#[wire(N, required)]`, and a oneof `#[wire(oneof)]`",
    note = "messages need `#[derive(wireview::View)]`, and enums `#[derive(wireview::Enum)]`"
)]
pub trait ViewField<'a, E = Plain> {
    /// What the accessor returns.
    type Output;
    /// What it returns in a validated view.
    type Valid;
    /// Its protobuf type and label.
    #[doc(hidden)]
    const FIELD_TYPE: FieldType;

    /// Its step of the generated pass.
    #[doc(hidden)]
    fn scan<const CHECKS: bool>(
        index: &mut [Slot],
        nth: u32,
        number: u32,
        pass: &mut Pass<'a>,
    ) -> bool;

    /// The accessor.
    #[doc(hidden)]
    fn get(at: At<'a, '_>) -> Self::Output;

    /// The accessor of a validated view.
    #[doc(hidden)]
    fn get_valid(at: At<'a, '_>) -> Self::Valid;

    /// Whether what the slot points to is known to be well formed at every depth. A list must be empty.
    #[doc(hidden)]
    #[inline(always)]
    fn is_well_formed(_source: Source<'a>, index: &[Slot], nth: u32) -> bool {
        SlotId::field(nth).get(index).is_empty()
    }
}

/// A field, its message's index and its `nth` as one value, which takes the compiler less time to check.
pub struct At<'a, 'i>(pub FieldRef<'a>, pub &'i [Slot], pub u32);

/// The step for one value of the codec `C`, which has this label in its message.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn scan_singular<'a, C: Codec<'a>, const CHECKS: bool>(
    index: &mut [Slot],
    id: SlotId,
    number: u32,
    label: Label,
    pass: &mut Pass<'a>,
) -> bool {
    let is_required = matches!(label, Label::Required);
    if CHECKS {
        return check::singular::<C>(index, id, number, is_required, pass);
    }
    let rule = Singular {
        is_checked: const { matches!(C::TYPE, Type::String) || C::TYPE.is_message() },
        is_message: const { C::TYPE.is_message() },
        marks_presence: is_required
            || id.is_oneof()
            || (matches!(label, Label::Optional) && C::IS_NUMBER),
    };
    pass.singular(index, id, wire::tag(number, C::WIRE_TYPE), rule, C::admits)
}

/// Whether the value in a slot is absent, or known to be well formed.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn slot_is_well_formed<'a, C: Codec<'a>>(source: Source<'a>, slot: Slot) -> bool {
    slot.is_empty() || C::is_well_formed(source.buffer, slot.raw(), source.depth())
}

macro_rules! implicit {
    ([$($generics:tt)*] $rust:ty, $encoding:ty $(, $codec:ty)?) => {
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<'a, $($generics)*> ViewField<'a, $encoding> for $rust {
            type Output = Checked<'a, <Self as Readable<'a, $encoding>>::Codec>;
            type Valid = ValidOf<'a, Self, $encoding>;
            const FIELD_TYPE: FieldType = <Self as Readable<'a, $encoding>>::Codec::FIELD_TYPE;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn scan<const CHECKS: bool>(index: &mut [Slot], nth: u32, number: u32, pass: &mut Pass<'a>) -> bool {
                scan_singular::<<Self as Readable<'a, $encoding>>::Codec, CHECKS>(index, SlotId::field(nth), number, Label::Implicit, pass)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn get(At(field, index, nth): At<'a, '_>) -> Self::Output {
                Failure::output(<Self as Readable<'a, $encoding>>::Codec::read(field, SlotId::field(nth).get(index).raw()))
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn get_valid(At(field, index, nth): At<'a, '_>) -> Self::Valid {
                <Self as Readable<'a, $encoding>>::Codec::read_valid(field, SlotId::field(nth).get(index))
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn is_well_formed(source: Source<'a>, index: &[Slot], nth: u32) -> bool {
                slot_is_well_formed::<<Self as Readable<'a, $encoding>>::Codec>(source, SlotId::field(nth).get(index))
            }
        }
    };
}
for_each_number!(implicit);
for_each_payload!(implicit);

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<'a, T: Readable<'a, E>, E> ViewField<'a, E> for Option<T> {
    type Output = Checked<'a, T::Codec, Option<ValueOf<'a, T, E>>>;
    type Valid = Option<ValidOf<'a, T, E>>;
    const FIELD_TYPE: FieldType = T::Codec::FIELD_TYPE.labelled(Label::Optional);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan<const CHECKS: bool>(
        index: &mut [Slot],
        nth: u32,
        number: u32,
        pass: &mut Pass<'a>,
    ) -> bool {
        scan_singular::<T::Codec, CHECKS>(index, SlotId::field(nth), number, Label::Optional, pass)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(At(field, index, nth): At<'a, '_>) -> Self::Output {
        let (id, slot) = (SlotId::field(nth), SlotId::field(nth).get(index));
        let is_present = if T::Codec::IS_NUMBER {
            id.is_present(index, field.number)
        } else {
            !slot.is_empty()
        };
        Failure::output(if is_present {
            T::Codec::read_slot(field, slot).map(Some)
        } else {
            Ok(None)
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get_valid(At(field, index, nth): At<'a, '_>) -> Self::Valid {
        let read = <Self as ViewField<'a, E>>::get(At(field, index, nth));
        trust(<T::Codec as Codec<'a>>::Failure::result::<
            Option<ValueOf<'a, T, E>>,
        >(read))
        .map(T::Codec::to_valid)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_well_formed(source: Source<'a>, index: &[Slot], nth: u32) -> bool {
        slot_is_well_formed::<T::Codec>(source, SlotId::field(nth).get(index))
    }
}

/// Stands for a `required` field of type `T`.
pub struct Required<T>(PhantomData<T>);

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<'a, T: Readable<'a, E>, E> ViewField<'a, E> for Required<T> {
    type Output = Checked<'a, T::Codec>;
    type Valid = ValidOf<'a, T, E>;
    const FIELD_TYPE: FieldType = T::Codec::FIELD_TYPE.labelled(Label::Required);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan<const CHECKS: bool>(
        index: &mut [Slot],
        nth: u32,
        number: u32,
        pass: &mut Pass<'a>,
    ) -> bool {
        scan_singular::<T::Codec, CHECKS>(index, SlotId::field(nth), number, Label::Required, pass)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(At(field, index, nth): At<'a, '_>) -> Self::Output {
        Failure::output(T::Codec::read_slot(field, SlotId::field(nth).get(index)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get_valid(At(field, index, nth): At<'a, '_>) -> Self::Valid {
        T::Codec::read_required(field, SlotId::field(nth).get(index))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_well_formed(source: Source<'a>, index: &[Slot], nth: u32) -> bool {
        // Only a default view lacks the field, and the table then says so.
        let id = SlotId::field(nth);
        id.is_present(index, 0) && slot_is_well_formed::<T::Codec>(source, id.get(index))
    }
}

macro_rules! list {
    ($rust:ty) => {
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<'a, T: Readable<'a, E>, E> ViewField<'a, E> for $rust {
            type Output = <<T::Codec as Codec<'a>>::ListFailure as Failure>::Or<
                Repeated<'a, ValueOf<'a, T, E>, E>,
            >;
            type Valid = Repeated<'a, ValidOf<'a, T, E>, <T::Codec as Codec<'a>>::ValidEncoding<E>>;
            const FIELD_TYPE: FieldType = T::Codec::FIELD_TYPE.labelled(Label::Repeated);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn scan<const CHECKS: bool>(
                index: &mut [Slot],
                nth: u32,
                number: u32,
                pass: &mut Pass<'a>,
            ) -> bool {
                if CHECKS {
                    return check::list::<T::Codec>(number, pass);
                }
                let tag = wire::tag(number, T::Codec::WIRE_TYPE);
                pass.list(
                    SlotId::field(nth).get_mut(index),
                    tag,
                    T::Codec::IS_NUMBER,
                    T::Codec::take,
                )
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn get(At(field, index, nth): At<'a, '_>) -> Self::Output {
                let slot = SlotId::field(nth).get(index);
                Failure::output(match T::Codec::check_list(field, slot) {
                    Ok(()) => Ok(Repeated::new(field, slot.list())),
                    Err(error) => Err(error),
                })
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn get_valid(At(field, index, nth): At<'a, '_>) -> Self::Valid {
                Repeated::new(field, SlotId::field(nth).get(index).list())
            }
        }
    };
}
list!(&[T]);
#[cfg(feature = "alloc")]
list!(alloc::vec::Vec<T>);

/// What the accessor of an optional field returns, for `_or_default` accessors.
#[diagnostic::on_unimplemented(
    message = "this field cannot have a `default`",
    note = "`default` is for an `Option` of a number, enum, string or bytes: remove it"
)]
pub trait OrDefault {
    /// The value when it is present.
    type Value;
    /// What `_or_default` returns.
    type Output;

    /// Fills in `default` for an absent value.
    fn or_default(self, default: Self::Value) -> Self::Output;
}

impl<T> OrDefault for Option<T> {
    type Value = T;
    type Output = T;

    #[inline(always)]
    fn or_default(self, default: T) -> T {
        self.unwrap_or(default)
    }
}

impl<'a> OrDefault for Result<Option<&'a str>> {
    type Value = &'a str;
    type Output = Result<&'a str>;

    #[inline(always)]
    fn or_default(self, default: &'a str) -> Result<&'a str> {
        Ok(self?.unwrap_or(default))
    }
}
