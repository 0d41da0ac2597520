//! What a struct declares about a field, as a type.
//!
//! `#[wire(3, sint)] moves: Vec<i32>` has the *spec* `Numbered<3, Vec<i32>, Sint>`, and that has the
//! *shape* `List<As<Numeric<i32, Sint>>>`. A shape says how many values a field holds, and of which
//! protobuf type, which is named by the codec that reads it. It forgets how the struct stores them.

use core::marker::PhantomData;

use super::value::As;
use crate::encode::field::Style;
use crate::encode::item::InItem;
use crate::encoding::{Fixed, Plain, Sint, Text};
use crate::schema::{Label, MapEncoding, Type};
use crate::view::codec::{Nested, Readable};
use crate::view::field::{Required, ViewField};
use crate::view::oneof::Oneof;
use crate::{Message, View};

/// The shape of a required field, or of a oneof's member: exactly one value of the codec `C`.
pub struct One<C>(PhantomData<C>);

/// The shape of any other singular field.
pub struct AtMostOne<C>(PhantomData<C>);

/// The shape of a list or a map, whose items are written with the encoding `E`.
pub struct List<E>(PhantomData<E>);

/// The shape of a oneof, given the specs of its members.
pub struct Choice<Members>(PhantomData<Members>);

/// The spec of a field with the number `N`, the type `T` and the encoding `E`.
pub struct Numbered<const N: u32, T, E = Plain, const UNPACKED: bool = false>(PhantomData<(T, E)>);

/// The spec of an extension of a MessageSet, which has the number `N` and the type `T`.
pub struct ItemSpec<const N: u32, T>(PhantomData<T>);

/// The spec of a bare enum field of a prost struct, which has the number `N` in the view `V`.
pub struct ProstEnumSpec<const N: u32, V>(PhantomData<V>);

/// The spec of a field that holds the oneof `O`.
pub struct OneofSpec<O>(PhantomData<O>);

/// The spec of the field for unknown fields. It is no `Spec`, so it takes no value.
pub struct UnknownSpec;

/// The kinds of field that are written, or replace a base's, in a way of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// One value.
    Singular,
    /// A list or a map.
    List,
    /// A oneof.
    Oneof,
    /// One message in an item of a MessageSet.
    Item,
}

/// A field that can be given a value.
pub trait Spec {
    /// Which values it takes.
    type Shape;
    /// Its number, or those of its members in rising order.
    const NUMBERS: &'static [u32];
    /// Its kind.
    const KIND: Kind;
    /// The protobuf type of its values.
    const TYPE: Type;
    /// How it is written.
    const STYLE: Style;

    /// The same, for a field whose style is known only at run time.
    #[inline(always)]
    fn style() -> Style {
        Self::STYLE
    }
}

impl<const N: u32, T, E, const UNPACKED: bool> Spec for Numbered<N, T, E, UNPACKED>
where
    T: HasShape<E> + ViewField<'static, E>,
{
    type Shape = T::Shape;
    const NUMBERS: &'static [u32] = &[N];
    const KIND: Kind = if T::FIELD_TYPE.label.is_list() {
        Kind::List
    } else {
        Kind::Singular
    };
    const TYPE: Type = T::FIELD_TYPE.ty;
    const STYLE: Style = Style {
        always: !matches!(T::FIELD_TYPE.label, Label::Implicit),
        unpacked: UNPACKED,
    };
}

/// The style of a value that is written even if it is zero.
pub(super) const ALWAYS: Style = Style {
    always: true,
    unpacked: false,
};

impl<const N: u32, M: Message> Spec for ItemSpec<N, Option<M>> {
    type Shape = AtMostOne<Nested<M::View<'static>, InItem>>;
    const NUMBERS: &'static [u32] = &[N];
    const KIND: Kind = Kind::Item;
    const TYPE: Type = Type::Message;
    const STYLE: Style = ALWAYS;
}

impl<const N: u32, V: View<'static>> Spec for ProstEnumSpec<N, V> {
    type Shape = <i32 as HasShape<Plain>>::Shape;
    const NUMBERS: &'static [u32] = &[N];
    const KIND: Kind = Kind::Singular;
    const TYPE: Type = Type::Int32;
    const STYLE: Style = ALWAYS;

    #[inline(always)]
    fn style() -> Style {
        Style {
            always: !V::__TABLE.is_implicit_enum(N),
            ..ALWAYS
        }
    }
}

impl<O: Oneof> Spec for OneofSpec<O> {
    type Shape = Choice<O::Specs>;
    const NUMBERS: &'static [u32] = O::NUMBERS;
    const KIND: Kind = Kind::Oneof;
    // Each member has a type and a style of its own, and writes itself by those.
    const TYPE: Type = Type::Message;
    const STYLE: Style = ALWAYS;
}

/// The type of a view's field with the encoding `E`.
pub trait HasShape<E> {
    /// Its shape.
    type Shape;
}

type CodecOf<T, E> = <T as Readable<'static, E>>::Codec;

macro_rules! bare {
    ($($encoding:ty),*) => {$(
        impl<T: Readable<'static, $encoding>> HasShape<$encoding> for T {
            type Shape = AtMostOne<T::Codec>;
        }
    )*};
}
bare!(Plain, Sint, Fixed, Text);

impl<T: Readable<'static, E>, E> HasShape<E> for Option<T> {
    type Shape = AtMostOne<T::Codec>;
}

impl<T: Readable<'static, E>, E> HasShape<E> for Required<T> {
    type Shape = One<T::Codec>;
}

impl<T: Readable<'static, E>, E> HasShape<E> for &[T] {
    type Shape = List<As<T::Codec>>;
}

#[cfg(feature = "alloc")]
impl<T: Readable<'static, E>, E> HasShape<E> for alloc::vec::Vec<T> {
    type Shape = List<As<T::Codec>>;
}

macro_rules! map {
    ([$($generics:tt)*] $rust:ty, $pair:ty) => {
        impl<K, V, $($generics)*> HasShape<$pair> for $rust
        where
            K: Readable<'static, <$pair as MapEncoding>::Key>,
            V: Readable<'static, <$pair as MapEncoding>::Value>,
        {
            type Shape = List<(As<CodecOf<K, <$pair as MapEncoding>::Key>>, As<CodecOf<V, <$pair as MapEncoding>::Value>>)>;
        }
    };
}
// A slice of pairs must be told apart from other slices, which takes concrete encodings.
map!([] & [(K, V)], Plain);
map!([A, B] & [(K, V)], (A, B));
#[cfg(feature = "alloc")]
map!([E: MapEncoding] alloc::collections::BTreeMap<K, V>, E);
#[cfg(feature = "std")]
map!([E: MapEncoding, S] std::collections::HashMap<K, V, S>, E);
