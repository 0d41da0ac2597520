//! Telling a message named `String` or `Bytes` from a wrapper, which prost declares as what it wraps.
//!
//! A derive sees only tokens, and `bytes::Bytes` can be either. So it has the compiler decide:
//! `Probe::<T>::IS_MESSAGE` is the inherent constant if `T` is a message, and else that of
//! [`NoMessage`]. The answer picks an impl of [`MessageOrWrapped`]. Impls for each wrapped type
//! would not do, since `Bytes` cannot be named without the feature `bytes`.

use core::marker::PhantomData;
use core::ops::Deref;

use crate::Message;

/// Asks whether `T` is a message.
pub struct Probe<T>(PhantomData<T>);

impl<M: Message> Probe<M> {
    /// The answer for a message.
    pub const IS_MESSAGE: bool = true;
}

/// The answer of a [`Probe`] for any other type.
pub trait NoMessage {
    /// It is none.
    const IS_MESSAGE: bool = false;
}

impl<T> NoMessage for Probe<T> {}

/// The type of a field that prost marks as `message`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is marked as a `message`, but has no view",
    note = "derive `View` for it"
)]
pub trait MessageOrWrapped<const IS_MESSAGE: bool> {
    /// The message that is on the wire.
    type Message;
}

impl<M: Message> MessageOrWrapped<true> for M {
    type Message = M;
}

impl<T: Deref<Target: Wrapped>> MessageOrWrapped<false> for T {
    type Message = <T::Target as Wrapped>::Wrapper;
}

/// What a `String` or a `Bytes` holds.
pub trait Wrapped {
    /// The well-known type that wraps it.
    type Wrapper;
}

#[cfg(feature = "alloc")]
impl Wrapped for str {
    type Wrapper = crate::well_known::StringValue;
}

#[cfg(feature = "alloc")]
impl Wrapped for [u8] {
    type Wrapper = crate::well_known::BytesValue;
}
