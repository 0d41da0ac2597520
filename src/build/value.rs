//! Which Rust values may stand for one protobuf value of a declared type.

#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
use alloc::sync::Arc;
#[cfg(feature = "alloc")]
use alloc::{borrow::Cow, rc::Rc, string::String, vec::Vec};
use core::marker::PhantomData;

use crate::encode::value::{EncodeValue, write_entry};
use crate::encode::{Sink, Step};
use crate::encoding::{Fixed, Plain, Sint};
use crate::schema::{Number, Type};
use crate::view::codec::{Codec, Nested, Numeric, Unchecked, Utf8};
use crate::{Encode, Enum, Message, Open, View};

/// The encoding of a value that must be what the codec `C` reads.
///
/// With `Plain`, an `i32` and a string are both fine. With `As<Utf8>`, only the string is.
pub struct As<C>(PhantomData<C>);

/// The type of what a bare `None`, `Edit::Keep` or `Edit::Clear` does not hold. It fits every field.
#[derive(Clone, Copy)]
pub enum Nothing {}

/// What stands for `[]` or `vec![]`, whose items have no type: an empty list, map or bytes.
#[derive(Clone, Copy)]
pub struct Empty;

impl<C> EncodeValue<As<C>> for Nothing {
    // Only the items of a list are asked for their type.
    const TYPE: Type = Type::Message;

    fn write<S: Sink>(&self, _: u32, _: &mut S) -> Step {
        match *self {}
    }
}

/// Implements [`EncodeValue`] by that of another type, which `$get` borrows from `$this`.
macro_rules! write_as {
    ([$($generics:tt)*] $rust:ty, $codec:ty => $other:ty, $encoding:ty, |$this:ident| $get:expr $(, $($more:tt)*)?) => {
        impl<$($generics)*> EncodeValue<As<$codec>> for $rust
        where
            $other: EncodeValue<$encoding>,
        {
            const TYPE: Type = <$other as EncodeValue<$encoding>>::TYPE;

            #[inline(always)]
            fn is_zero(&self) -> bool {
                let $this = self;
                <$other as EncodeValue<$encoding>>::is_zero($get)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(&self, number: u32, sink: &mut S) -> Step {
                let $this = self;
                <$other as EncodeValue<$encoding>>::write($get, number, sink)
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write_element<S: Sink>(&self, sink: &mut S) -> Step {
                let $this = self;
                <$other as EncodeValue<$encoding>>::write_element($get, sink)
            }

            $($($more)*)?
        }
    };
}

macro_rules! numbers {
    ($($encoding:ty),*) => {$(
        write_as! {
            [T: Number<$encoding>] T, Numeric<T, $encoding> => T, $encoding, |number| number,

            #[inline(always)]
            fn write_elements<S: Sink>(values: &[T], sink: &mut S) -> Step {
                <T as EncodeValue<$encoding>>::write_elements(values, sink)
            }

            #[inline(always)]
            fn as_run(values: &[T]) -> Option<&[u8]> {
                <T as EncodeValue<$encoding>>::as_run(values)
            }
        }
        write_as!([T: Number<$encoding>] &T, Numeric<T, $encoding> => T, $encoding, |number| number);
    )*};
}
numbers!(Plain, Sint, Fixed);

write_as!([K: Enum] K, Numeric<Open<K>, Plain> => i32, Plain, |known| &known.number());
write_as!([K: Enum] &K, Numeric<Open<K>, Plain> => i32, Plain, |known| &known.number());

// References to messages and boxes of them are messages themselves.
write_as! {
    [V: View<'static>, E, M: Encode + Message<__Struct = V::Message>]
    M, Nested<V, E> => M, E, |message| message
}

/// Lets a type that is no message, and references to it, stand for the message that `$built` makes of it.
#[cfg(feature = "alloc")]
macro_rules! as_message {
    ([$($generics:tt)*] $rust:ty => $message:ty, |$this:ident| $built:expr) => {
        as_message!(@ [$($generics)*] $rust => $message, $rust, |$this| $built);
        as_message!(@ [$($generics)*] &$rust => $message, $rust, |$this| $built);
    };
    (@ [$($generics:tt)*] $self:ty => $message:ty, $rust:ty, |$this:ident| $built:expr) => {
        const _: () = {
            use $crate::build::value::As;
            use $crate::encode::{Sink, Step, value::EncodeValue};
            use $crate::view::codec::Nested;
            use $crate::{ViewOf, encoding::Plain, schema::Type};

            impl<$($generics)*> EncodeValue<As<Nested<ViewOf<'static, $message>, Plain>>> for $self {
                const TYPE: Type = Type::Message;

                #[inline]
                fn write<S: Sink>(&self, number: u32, sink: &mut S) -> Step {
                    let $this: &$rust = self;
                    EncodeValue::<Plain>::write(&$built, number, sink)
                }
            }
        };
    };
}
#[cfg(feature = "alloc")]
pub(crate) use as_message;

#[cfg(feature = "alloc")]
macro_rules! pointer {
    ($pointer:ty $(, $bound:ident)?) => {
        pointer!(@ $pointer, Numeric<V, E> $(, $bound)?);
        pointer!(@ &$pointer, Numeric<V, E> $(, $bound)?);
        pointer!(@ $pointer, Nested<V, E> $(, $bound)?);
        pointer!(@ &$pointer, Nested<V, E> $(, $bound)?);
    };
    (@ $pointer:ty, $codec:ty $(, $bound:ident)?) => {
        write_as!([T $(: $bound)?, V, E] $pointer, $codec => T, As<$codec>, |pointer| pointer);
    };
}
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pointer!(Arc<T>);
#[cfg(feature = "alloc")]
pointer!(Rc<T>);
#[cfg(feature = "alloc")]
pointer!(Cow<'_, T>, Clone);

/// Calls a macro with `[generics] type` for each kind of pointer to a `T` that may be unsized.
macro_rules! for_each_pointer {
    ($apply:ident) => {
        $apply!([T: ?Sized] &T);
        $apply!([T: ?Sized] &mut T);
        #[cfg(feature = "alloc")]
        $apply!([T: ?Sized] alloc::boxed::Box<T>);
        #[cfg(feature = "alloc")]
        $apply!([T: ?Sized] alloc::rc::Rc<T>);
        #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
        $apply!([T: ?Sized] alloc::sync::Arc<T>);
        #[cfg(feature = "alloc")]
        $apply!([T: ?Sized + alloc::borrow::ToOwned] alloc::borrow::Cow<'_, T>);
    };
}
pub(super) use for_each_pointer;

/// What holds a string or bytes for the codec `C`.
pub trait Payload<C> {
    /// Those bytes.
    fn payload(&self) -> &[u8];
}

macro_rules! payload {
    ([$($generics:tt)*] $rust:ty => $($codec:ty),*) => {
        payload!(@ [$($generics)*] $rust => Unchecked<true> $(, $codec)*);
    };
    (@ [$($generics:tt)*] $rust:ty => $codec:ty $(, $others:ty)*) => {
        impl<$($generics)*> Payload<$codec> for $rust {
            #[inline(always)]
            fn payload(&self) -> &[u8] {
                self.as_ref()
            }
        }
        payload!(@ [$($generics)*] $rust => $($others),*);
    };
    (@ [$($generics:tt)*] $rust:ty =>) => {};
}
// A string that is declared as bytes, `Unchecked<true>`, takes all of these.
payload!([] str => Utf8);
payload!([] [u8] => Unchecked<false>);
payload!([const N: usize] [u8; N] => Unchecked<false>);
#[cfg(feature = "alloc")]
payload!([] String => Utf8);
#[cfg(feature = "alloc")]
payload!([] Vec<u8> => Unchecked<false>);
#[cfg(feature = "bytes")]
payload!([] bytes::Bytes => Unchecked<false>);
#[cfg(feature = "bytes")]
payload!([] bytes::BytesMut => Unchecked<false>);

impl<const TEXT: bool> Payload<Unchecked<TEXT>> for Empty {
    #[inline(always)]
    fn payload(&self) -> &[u8] {
        &[]
    }
}

macro_rules! payload_pointer {
    ([$($generics:tt)*] $pointer:ty) => {
        impl<C, $($generics)* + Payload<C>> Payload<C> for $pointer {
            #[inline(always)]
            fn payload(&self) -> &[u8] {
                T::payload(self)
            }
        }
    };
}
for_each_pointer!(payload_pointer);

macro_rules! payload_value {
    ($($codec:ty),*) => {$(
        impl<T: Payload<$codec>> EncodeValue<As<$codec>> for T {
            const TYPE: Type = <$codec as Codec<'static>>::TYPE;

            #[inline(always)]
            fn is_zero(&self) -> bool {
                self.payload().is_empty()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(&self, number: u32, sink: &mut S) -> Step {
                sink.payload(number, self.payload())
            }
        }
    )*};
}
payload_value!(Utf8, Unchecked<false>, Unchecked<true>);

/// A map entry, as an iterator over a slice of pairs gives it.
impl<K: EncodeValue<As<A>>, V: EncodeValue<As<B>>, A, B> EncodeValue<(As<A>, As<B>)> for &(K, V) {
    const TYPE: Type = Type::Message;

    #[inline]
    fn write<S: Sink>(&self, number: u32, sink: &mut S) -> Step {
        write_entry::<K, V, (As<A>, As<B>), S>(&self.0, &self.1, number, sink)
    }
}
