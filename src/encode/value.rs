//! Writing one value, for each type that a field can hold.

use super::{Encode, Sink, Step};
use crate::Result;
use crate::encoding::{Plain, Text};
use crate::schema::{MapEncoding, MessageEncoding, Type, for_each_number};
use crate::wire::{self, END_GROUP, START_GROUP};

/// A Rust type that is written as one protobuf value when it has the encoding `E`.
#[diagnostic::on_unimplemented(
    message = "a value of type `{Self}` cannot be written with the encoding `{E}`",
    label = "not a protobuf type",
    note = "use `i32`, `i64`, `u32`, `u64`, `f32`, `f64`, `bool`, a string, bytes, a struct with \
            `#[derive(wireview::Encode)]` or an enum with `#[derive(wireview::Enum)]`"
)]
pub trait EncodeValue<E>: Sized {
    /// Its protobuf type.
    const TYPE: Type;

    /// Whether a field without presence leaves it out.
    #[inline(always)]
    fn is_zero(&self) -> bool {
        false
    }

    /// Writes it with its tag.
    fn write<S: Sink>(&self, number: u32, sink: &mut S) -> Step;

    /// Writes it as an element of a packed run. Only numbers are asked to.
    #[inline(always)]
    fn write_element<S: Sink>(&self, _sink: &mut S) -> Step {
        Ok(())
    }

    /// Writes `values` as the elements of a packed run. Only numbers are asked to.
    #[inline]
    fn write_elements<S: Sink>(values: &[Self], sink: &mut S) -> Step {
        values
            .iter()
            .try_for_each(|value| value.write_element(sink))
    }

    /// The memory of `values`, if it is already their packed run.
    #[inline(always)]
    fn as_run(_values: &[Self]) -> Option<&[u8]> {
        None
    }
}

/// Implements [`EncodeValue`] for a number and for references to it, as iterators give them.
#[doc(hidden)]
#[macro_export]
macro_rules! __encode_number {
    ([$($generics:tt)*] $rust:ty, $encoding:ty $(, #[$attr:meta])?) => {
        const _: () = {
            $(#[$attr])?
            impl<$($generics)*> $crate::__private::EncodeValue<$encoding> for $rust {
                const TYPE: $crate::__private::Type = <Self as $crate::__private::Number<$encoding>>::TYPE;

                #[inline(always)]
                fn is_zero(&self) -> ::core::primitive::bool {
                    // A closed enum always has presence.
                    !::core::matches!(<Self as $crate::__private::Number<$encoding>>::TYPE, $crate::__private::Type::ClosedEnum)
                        && $crate::__private::Number::<$encoding>::to_bits(*self) == 0
                }

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn write<__S: $crate::__private::Sink>(&self, number: ::core::primitive::u32, sink: &mut __S) -> $crate::__private::Step {
                    sink.number(number, <Self as $crate::__private::Number<$encoding>>::WIRE_TYPE, $crate::__private::Number::<$encoding>::to_bits(*self))
                }

                #[cfg_attr(not(debug_assertions), inline(always))]
                fn write_element<__S: $crate::__private::Sink>(&self, sink: &mut __S) -> $crate::__private::Step {
                    sink.element(<Self as $crate::__private::Number<$encoding>>::WIRE_TYPE, $crate::__private::Number::<$encoding>::to_bits(*self))
                }

                #[inline]
                fn write_elements<__S: $crate::__private::Sink>(values: &[Self], sink: &mut __S) -> $crate::__private::Step {
                    sink.elements(<Self as $crate::__private::Number<$encoding>>::WIRE_TYPE, values, |value| $crate::__private::Number::<$encoding>::to_bits(*value))
                }

                #[inline(always)]
                fn as_run(values: &[Self]) -> ::core::option::Option<&[::core::primitive::u8]> {
                    $crate::__private::Number::<$encoding>::as_run(values)
                }
            }
        };
        $crate::__encode_reference!([$($generics)*] $rust, $encoding $(, #[$attr])?);
    };
}

/// Implements [`EncodeValue`] for references to a type that has it.
#[doc(hidden)]
#[macro_export]
macro_rules! __encode_reference {
    ([$($generics:tt)*] $rust:ty, $encoding:ty $(, #[$attr:meta])?) => {
        $(#[$attr])?
        impl<$($generics)*> $crate::__private::EncodeValue<$encoding> for &$rust {
            const TYPE: $crate::__private::Type = <$rust as $crate::__private::EncodeValue<$encoding>>::TYPE;

            #[inline(always)]
            fn is_zero(&self) -> ::core::primitive::bool {
                <$rust as $crate::__private::EncodeValue<$encoding>>::is_zero(self)
            }

            #[inline(always)]
            fn write<__S: $crate::__private::Sink>(&self, number: ::core::primitive::u32, sink: &mut __S) -> $crate::__private::Step {
                <$rust as $crate::__private::EncodeValue<$encoding>>::write(self, number, sink)
            }

            #[inline(always)]
            fn write_element<__S: $crate::__private::Sink>(&self, sink: &mut __S) -> $crate::__private::Step {
                <$rust as $crate::__private::EncodeValue<$encoding>>::write_element(self, sink)
            }
        }
    };
}

// `#[diagnostic]` does not resolve without the prelude, so a user's enum goes without it.
macro_rules! number {
    ($generics:tt $rust:ty, $encoding:ty) => {
        __encode_number!($generics $rust, $encoding, #[diagnostic::do_not_recommend]);
    };
}
for_each_number!(number);

macro_rules! payload {
    ($($rust:ty),* => $encoding:ty, $ty:ident) => {$(
        #[diagnostic::do_not_recommend]
        impl EncodeValue<$encoding> for $rust {
            const TYPE: Type = Type::$ty;

            #[inline(always)]
            fn is_zero(&self) -> bool {
                self.is_empty()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(&self, number: u32, sink: &mut S) -> Step {
                sink.payload(number, AsRef::<[u8]>::as_ref(self))
            }
        }

        __encode_reference!([] $rust, $encoding, #[diagnostic::do_not_recommend]);
    )*};
}

payload!(&str => Plain, String);
payload!(&[u8] => Plain, Bytes);
payload!(&[u8] => Text, Text);
#[cfg(feature = "alloc")]
payload!(alloc::string::String => Plain, String);
#[cfg(feature = "alloc")]
payload!(alloc::vec::Vec<u8> => Plain, Bytes);
#[cfg(feature = "alloc")]
payload!(alloc::vec::Vec<u8> => Text, Text);
#[cfg(feature = "bytes")]
payload!(bytes::Bytes => Plain, Bytes);
#[cfg(feature = "bytes")]
payload!(bytes::Bytes => Text, Text);

#[diagnostic::do_not_recommend]
impl<M: Encode, E: MessageEncoding> EncodeValue<E> for M {
    const TYPE: Type = E::TYPE;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(&self, number: u32, sink: &mut S) -> Step {
        if matches!(E::TYPE, Type::Group) {
            sink.varint(wire::tag(number, START_GROUP).into())?;
            self.__visit(sink)?;
            return sink.varint(wire::tag(number, END_GROUP).into());
        }
        let mark = sink.open(number)?;
        self.__visit(sink)?;
        sink.close(mark)
    }
}

/// Writes a map entry. Its key and value go out even if they are zero.
#[inline]
pub(crate) fn write_entry<
    K: EncodeValue<E::Key>,
    V: EncodeValue<E::Value>,
    E: MapEncoding,
    S: Sink,
>(
    key: &K,
    value: &V,
    number: u32,
    sink: &mut S,
) -> Step {
    const { K::TYPE.entry_with_key() };
    let mark = sink.open(number)?;
    key.write(1, sink)?;
    value.write(2, sink)?;
    sink.close(mark)
}

#[diagnostic::do_not_recommend]
impl<K: EncodeValue<E::Key>, V: EncodeValue<E::Value>, E: MapEncoding> EncodeValue<E> for (K, V) {
    const TYPE: Type = Type::Message;

    #[inline]
    fn write<S: Sink>(&self, number: u32, sink: &mut S) -> Step {
        write_entry::<K, V, E, S>(&self.0, &self.1, number, sink)
    }
}

/// What accessors and their iterators give can be written as it is. An error ends the writing.
#[diagnostic::do_not_recommend]
impl<V: EncodeValue<E>, E> EncodeValue<E> for Result<V> {
    const TYPE: Type = V::TYPE;

    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.as_ref().is_ok_and(V::is_zero)
    }

    #[inline(always)]
    fn write<S: Sink>(&self, number: u32, sink: &mut S) -> Step {
        self.as_ref()
            .map_err(|&error| sink.fail(error))?
            .write(number, sink)
    }

    #[inline(always)]
    fn write_element<S: Sink>(&self, sink: &mut S) -> Step {
        self.as_ref()
            .map_err(|&error| sink.fail(error))?
            .write_element(sink)
    }
}
