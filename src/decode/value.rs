//! Decoding one value, for each type that an owned field can hold.

use alloc::string::String;
use alloc::vec::Vec;

use super::decoder::Decoder;
use super::traits::Decode;
use crate::encoding::{Plain, Text};
use crate::schema::{FieldType, Link, MessageEncoding, Table, Type, for_each_number};
use crate::wire::{Raw, utf8};

/// A Rust type that owns one protobuf value when it has the encoding `E`.
#[diagnostic::on_unimplemented(
    message = "a value of type `{Self}` cannot be decoded with the encoding `{E}`",
    label = "not an owned protobuf type",
    note = "use `i32`, `i64`, `u32`, `u64`, `f32`, `f64`, `bool`, `String`, `Vec<u8>`, `Bytes`, a \
            struct with `#[derive(wireview::Decode)]` or an enum with `#[derive(wireview::Enum)]`"
)]
pub trait DecodeValue<E>: Sized {
    /// Its protobuf type.
    const FIELD_TYPE: FieldType;
    /// The protobuf type, without the link to a message's or an enum's table.
    const TYPE: Type = Self::FIELD_TYPE.ty;
    /// The wire type of one value.
    const WIRE_TYPE: u32 = Self::TYPE.wire_type();

    /// The zero value.
    fn empty() -> Self;

    /// Whether `bits` is a value of this type: only a closed enum refuses any.
    #[inline(always)]
    fn admits(_bits: u64) -> bool {
        true
    }

    /// The value of one occurrence.
    fn read(decoder: &mut Decoder<'_>, raw: Raw) -> Option<Self>;

    /// Applies one occurrence: a message merges it, and anything else is replaced.
    #[inline(always)]
    fn apply(&mut self, decoder: &mut Decoder<'_>, raw: Raw) -> Option<()> {
        *self = Self::read(decoder, raw)?;
        Some(())
    }

    /// The value of one decoded element of a packed run. It is called only for numbers.
    #[inline(always)]
    fn from_lane(_lane: u64) -> Self {
        Self::empty()
    }

    /// How many bytes [`empty`](Self::empty) allocates for boxes.
    #[inline(always)]
    fn boxed() -> usize {
        0
    }
}

/// Runs `put`, which moves an empty `T` into a place of `size` bytes, for the field at `pos`.
///
/// Moving a large value leaves copies of it on the stack. So for such a value `put` runs in a frame of
/// its own, which is gone before the recursion goes on.
#[inline(always)]
pub(super) fn create<T: DecodeValue<E>, E, R>(
    decoder: &mut Decoder<'_>,
    pos: usize,
    size: usize,
    put: impl FnOnce() -> R,
) -> Option<R> {
    #[inline(never)]
    fn in_own_frame<R>(put: impl FnOnce() -> R) -> R {
        put()
    }

    decoder.charge(T::boxed(), pos)?;
    Some(if size + T::boxed() > 256 {
        in_own_frame(put)
    } else {
        put()
    })
}

/// Implements [`DecodeValue`] for a number.
#[doc(hidden)]
#[macro_export]
macro_rules! __decode_number {
    ([$($generics:tt)*] $rust:ty, $encoding:ty $(, #[$attr:meta])?) => {
        $(#[$attr])?
        impl<$($generics)*> $crate::__private::DecodeValue<$encoding> for $rust {
            const FIELD_TYPE: $crate::__private::FieldType = <Self as $crate::__private::Number<$encoding>>::FIELD_TYPE;

            #[inline(always)]
            fn empty() -> Self {
                $crate::__private::Number::<$encoding>::from_bits(0)
            }

            #[inline(always)]
            fn admits(bits: ::core::primitive::u64) -> ::core::primitive::bool {
                <Self as $crate::__private::Number<$encoding>>::admits(bits)
            }

            #[inline(always)]
            fn read(_: &mut $crate::__private::Decoder<'_>, raw: $crate::__private::Raw) -> ::core::option::Option<Self> {
                ::core::option::Option::Some($crate::__private::Number::<$encoding>::from_bits(raw.bits()))
            }

            #[inline(always)]
            fn from_lane(lane: ::core::primitive::u64) -> Self {
                $crate::__private::Number::<$encoding>::from_lane(lane)
            }
        }
    };
}

// `#[diagnostic]` does not resolve without the prelude, so a user's enum goes without it.
macro_rules! number {
    ($generics:tt $rust:ty, $encoding:ty) => {
        __decode_number!($generics $rust, $encoding, #[diagnostic::do_not_recommend]);
    };
}
for_each_number!(number);

macro_rules! payload {
    ($rust:ty, $($encoding:ty => $ty:ident),*; |$decoder:ident, $span:ident| $read:expr) => {$(
        #[diagnostic::do_not_recommend]
        impl DecodeValue<$encoding> for $rust {
            const FIELD_TYPE: FieldType = FieldType::new(Type::$ty, Link::None);

            #[inline(always)]
            fn empty() -> Self {
                Self::new()
            }

            #[inline]
            fn read($decoder: &mut Decoder<'_>, raw: Raw) -> Option<Self> {
                let $span = raw.span();
                $read
            }
        }
    )*};
}

payload!(String, Plain => String; |decoder, span| {
    let text = utf8::check(decoder.buffer, span)?;
    decoder.charge(text.len(), span.start)?;
    Some(text.into())
});
payload!(Vec<u8>, Plain => Bytes, Text => Text; |decoder, span| {
    let bytes = span.of(decoder.buffer);
    decoder.charge(bytes.len(), span.start)?;
    Some(bytes.to_vec())
});
#[cfg(feature = "bytes")]
payload!(bytes::Bytes, Plain => Bytes, Text => Text; |decoder, span| match decoder.shared {
    Some(shared) => Some(shared.slice_ref(span.of(decoder.buffer))),
    None => <Vec<u8> as DecodeValue<Plain>>::read(decoder, Raw::from_span(span)).map(Self::from),
});

fn table_of<M: Decode>() -> &'static Table<'static> {
    M::__TABLE
}

#[diagnostic::do_not_recommend]
impl<M: Decode, E: MessageEncoding> DecodeValue<E> for M {
    const FIELD_TYPE: FieldType = FieldType::new(E::TYPE, Link::Message(table_of::<M>));

    #[inline]
    fn empty() -> Self {
        M::__empty()
    }

    #[inline]
    fn read(decoder: &mut Decoder<'_>, raw: Raw) -> Option<Self> {
        let mut message = M::__empty();
        DecodeValue::<E>::apply(&mut message, decoder, raw)?;
        Some(message)
    }

    #[inline(always)]
    fn boxed() -> usize {
        M::__boxed()
    }

    #[inline(always)]
    fn apply(&mut self, decoder: &mut Decoder<'_>, raw: Raw) -> Option<()> {
        decoder.descend(|decoder| self.__merge(decoder, raw.span()))
    }
}
