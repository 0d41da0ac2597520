//! Decoding a singular field, alone or in a oneof.
//!
//! The generated loop reads a tag and calls the *step* of the field with that number. A step returns
//! `Some(true)` if it took the value, and `None` for malformed input or when memory ran out. It returns
//! `Some(false)` for a wrong wire type or an undeclared value of a closed enum, and the caller then reads
//! the occurrence again as an unknown field.

use alloc::string::String;
use alloc::vec::Vec;

use super::decoder::Decoder;
use super::unknown::Keeper;
use super::value::{DecodeValue, create};
use crate::encoding::{Plain, Text};
use crate::schema::{Field, FieldType, Label, for_each_number};
use crate::wire::{self, Cursor, LEN, Raw, Span, item};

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

/// The step for a struct of a MessageSet's extensions. `take` gets a number, a tag and a cursor after
/// that tag. An item is shown to it as an ordinary field: `0b 10 05 1a 00 0c` as if it were `2a 00`.
pub fn take_item<'a>(
    tag: u32,
    cursor: &mut Cursor<'a>,
    take: impl FnOnce(u32, u32, &mut Cursor<'a>) -> Option<bool>,
) -> Option<bool> {
    if tag != item::START {
        return take(tag >> 3, tag, cursor);
    }
    let (buffer, depth) = (cursor.buffer(), cursor.depth());
    let fields = cursor
        .value(tag)
        .filter(|_| cursor.pos() <= cursor.end())?
        .span();
    let Some((number, message)) = item::open(Cursor::new(buffer, fields, depth)) else {
        return Some(false);
    };
    let rest = Span::new(message.value_at, message.extent.end);
    take(
        number,
        wire::tag(number, LEN),
        &mut Cursor::new(buffer, rest, depth),
    )
}

/// The step for a field with no wrapper: one without presence, or a required one.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn take_bare<T: DecodeValue<E>, E>(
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

/// The step for a value that lives in an `Option`, alone or as a variant of a oneof.
///
/// `wrap` makes the variant. `unwrap` gives its value if that variant is the one set, so that a message
/// can merge into it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn take_member<O, T: DecodeValue<E>, E>(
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

/// The `unwrap` of [`take_member`] for a member that is no message.
pub fn never_merged<O, T>(_: &mut O) -> Option<&mut T> {
    None
}

/// For a message with several oneofs: stores the result of one oneof's `step` in `outcome`, and says
/// whether it left the occurrence for the next oneof to try.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn declines(step: Option<bool>, outcome: &mut Option<bool>) -> bool {
    *outcome = step;
    matches!(step, Some(false))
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

    /// Takes the occurrence, if it is a member's.
    fn take(
        holder: &mut Option<Self>,
        tag: u32,
        cursor: &mut Cursor<'_>,
        decoder: &mut Decoder<'_>,
    ) -> Option<bool>;
}
