//! Decoding a singular field, alone or in a oneof.

use alloc::string::String;
use alloc::vec::Vec;

use super::decoder::Decoder;
use super::pass::settle;
use super::unknown::Keeper;
use super::value::{DecodeValue, create};
use crate::encoding::{Plain, Text};
use crate::index::Pass;
use crate::schema::{Field, FieldType, Label, for_each_number};
use crate::wire::{self, Cursor, LEN, Raw};

/// A Rust type that can be a field of an owned message when it has the encoding `E`.
#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot be decoded",
    label = "not the type of an owned protobuf field",
    note = "an enum `K` needs `wireview::Open<K>`, `Option<K>` or `#[wire(N, required)]`",
    note = "a message `M` needs `Option<M>` or `#[wire(N, required)]`, and a oneof `#[wire(oneof)]`",
    note = "messages need `#[derive(wireview::Decode)]`, and no type may borrow"
)]
pub trait DecodeField<E = Plain> {
    /// Its protobuf type and label.
    const FIELD_TYPE: FieldType;

    /// The field when it is absent.
    fn absent() -> Self;

    /// Takes one occurrence of the field with this number.
    fn take(
        &mut self,
        number: u32,
        tag: u32,
        cursor: &mut Cursor<'_>,
        decoder: &mut Decoder<'_>,
        keeper: Keeper<'_>,
    ) -> Option<bool>;

    /// Its step of the generated pass.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(
        &mut self,
        number: u32,
        pass: &mut Pass<'_>,
        decoder: &mut Decoder<'_>,
        keeper: &mut Keeper<'_>,
    ) -> bool {
        let (is_list, packed) = (
            const { Self::FIELD_TYPE.label.is_list() },
            wire::tag(number, LEN),
        );
        if is_list && const { Self::FIELD_TYPE.ty.is_number() } {
            if let Some(start) = pass.enter(packed) {
                let outcome = self.take(
                    number,
                    packed,
                    pass.cursor_mut(),
                    decoder,
                    keeper.as_deref_mut(),
                );
                return settle(outcome, start, pass, decoder, keeper);
            }
        }
        let tag = wire::tag(number, const { Self::FIELD_TYPE.ty.wire_type() });
        while let Some(start) = pass.enter(tag) {
            let outcome = self.take(
                number,
                tag,
                pass.cursor_mut(),
                decoder,
                keeper.as_deref_mut(),
            );
            let goes_on = settle(outcome, start, pass, decoder, keeper);
            if !(goes_on && is_list) {
                return goes_on;
            }
        }
        true
    }
}

/// Reads the occurrence. Gives `Some(None)` if it is no value of `T`, and `None` if it is malformed.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn raw_of<T: DecodeValue<E>, E>(
    number: u32,
    tag: u32,
    cursor: &mut Cursor<'_>,
) -> Option<Option<Raw>> {
    let own = wire::tag(number, T::WIRE_TYPE);
    if tag != own {
        return Some(None);
    }
    let raw = cursor.value(own)?;
    Some(T::admits(raw.bits()).then_some(raw))
}

/// Takes a field with no wrapper: one without presence, or a required one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take_bare<T: DecodeValue<E>, E>(
    value: &mut T,
    number: u32,
    tag: u32,
    cursor: &mut Cursor<'_>,
    decoder: &mut Decoder<'_>,
) -> Option<bool> {
    let Some(raw) = raw_of::<T, E>(number, tag, cursor)? else {
        return Some(false);
    };
    value.apply(decoder, raw)?;
    Some(true)
}

/// The step for a required field, which sets `is_present`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn step_required<T: DecodeValue<E>, E>(
    (value, is_present): (&mut T, &mut bool),
    number: u32,
    pass: &mut Pass<'_>,
    decoder: &mut Decoder<'_>,
    keeper: &mut Keeper<'_>,
) -> bool {
    let tag = wire::tag(number, T::WIRE_TYPE);
    let Some(start) = pass.enter(tag) else {
        return true;
    };
    let outcome = take_bare::<T, E>(value, number, tag, pass.cursor_mut(), decoder);
    *is_present |= outcome == Some(true);
    settle(outcome, start, pass, decoder, keeper)
}

/// The step for a member of a oneof. `variant` is as for `take_member`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn step_member<O, T: DecodeValue<E>, E>(
    holder: &mut Option<O>,
    variant: (impl Fn(T) -> O, impl Fn(&mut O) -> Option<&mut T>),
    number: u32,
    pass: &mut Pass<'_>,
    decoder: &mut Decoder<'_>,
    keeper: &mut Keeper<'_>,
) -> bool {
    let tag = wire::tag(number, T::WIRE_TYPE);
    let Some(start) = pass.enter(tag) else {
        return true;
    };
    let outcome = take_member::<O, T, E>(holder, variant, number, tag, pass.cursor_mut(), decoder);
    settle(outcome, start, pass, decoder, keeper)
}

/// The type of a required field.
pub const fn required_type<T: DecodeValue<E>, E>() -> FieldType {
    T::FIELD_TYPE.labelled(Label::Required)
}

macro_rules! implicit {
    ([$($generics:tt)*] $rust:ty, $encoding:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> DecodeField<$encoding> for $rust {
            const FIELD_TYPE: FieldType = <Self as DecodeValue<$encoding>>::FIELD_TYPE;

            #[inline(always)]
            fn absent() -> Self {
                DecodeValue::<$encoding>::empty()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn take(&mut self, number: u32, tag: u32, cursor: &mut Cursor<'_>, decoder: &mut Decoder<'_>, _: Keeper<'_>) -> Option<bool> {
                take_bare::<Self, $encoding>(self, number, tag, cursor, decoder)
            }
        }
    };
}
for_each_number!(implicit);
implicit!([] String, Plain);
implicit!([] Vec<u8>, Plain);
implicit!([] Vec<u8>, Text);
#[cfg(feature = "bytes")]
implicit!([] bytes::Bytes, Plain);
#[cfg(feature = "bytes")]
implicit!([] bytes::Bytes, Text);

/// Takes a value that lives in an `Option`, alone or as a variant of a oneof.
///
/// `wrap` makes the variant. `unwrap` gives its value if that variant is the one set, so that a message
/// can merge into it.
#[cfg_attr(not(debug_assertions), inline(always))]
fn take_member<O, T: DecodeValue<E>, E>(
    holder: &mut Option<O>,
    (wrap, unwrap): (impl Fn(T) -> O, impl Fn(&mut O) -> Option<&mut T>),
    number: u32,
    tag: u32,
    cursor: &mut Cursor<'_>,
    decoder: &mut Decoder<'_>,
) -> Option<bool> {
    let Some(raw) = raw_of::<T, E>(number, tag, cursor)? else {
        return Some(false);
    };
    if const { !T::TYPE.is_message() } {
        return set_other(holder, wrap, decoder, raw).map(|()| true);
    }
    if holder.as_mut().and_then(&unwrap).is_some() {
        decoder.note_merge(raw.span())?;
    } else {
        let put = || *holder = Some(wrap(T::empty()));
        create::<T, E, _>(decoder, raw.span().start, size_of::<O>(), put)?;
    }
    holder.as_mut().and_then(unwrap)?.apply(decoder, raw)?;
    Some(true)
}

/// The `unwrap` of `take_member` for a member that is no message.
pub fn never_merged<O, T>(_: &mut O) -> Option<&mut T> {
    None
}

/// Sets a value that is not a message. It still goes through [`create`], because another member can make
/// the oneof's enum too large for the stack of the recursion.
#[cfg_attr(not(debug_assertions), inline(always))]
fn set_other<O, T: DecodeValue<E>, E>(
    holder: &mut Option<O>,
    wrap: impl Fn(T) -> O,
    decoder: &mut Decoder<'_>,
    raw: Raw,
) -> Option<()> {
    let value = T::read(decoder, raw)?;
    create::<T, E, _>(decoder, 0, size_of::<O>(), || *holder = Some(wrap(value)))
}

#[diagnostic::do_not_recommend]
impl<T: DecodeValue<E>, E> DecodeField<E> for Option<T> {
    const FIELD_TYPE: FieldType = T::FIELD_TYPE.labelled(Label::Optional);

    #[inline(always)]
    fn absent() -> Self {
        None
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(
        &mut self,
        number: u32,
        tag: u32,
        cursor: &mut Cursor<'_>,
        decoder: &mut Decoder<'_>,
        _: Keeper<'_>,
    ) -> Option<bool> {
        take_member::<T, T, E>(
            self,
            (|value| value, |value| Some(value)),
            number,
            tag,
            cursor,
            decoder,
        )
    }
}

/// An enum with `#[derive(Decode)]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a oneof that can be decoded",
    note = "it must be an enum with `#[derive(wireview::Decode)]` and `#[wire(N)]` on each variant"
)]
pub trait DecodeOneof: Sized {
    /// Its members.
    const MEMBERS: &'static [Field<'static>];
    /// The numbers of its members.
    const NUMBERS: &'static [u32];

    /// Its step of the generated pass.
    fn step(
        holder: &mut Option<Self>,
        pass: &mut Pass<'_>,
        decoder: &mut Decoder<'_>,
        keeper: &mut Keeper<'_>,
    ) -> bool;
}
