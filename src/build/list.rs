//! Which Rust values may stand for a list or a map.

use core::marker::PhantomData;

use super::field::{FieldValue, MayBeAbsent, through_pointer};
use super::spec::List;
use super::value::{Empty, Nothing, for_each_pointer};
use crate::encode::field::{EncodeField, Style};
use crate::encode::iter::Items;
use crate::encode::value::EncodeValue;
use crate::encode::{Sink, Step};
use crate::{Indexed, Iter, Map, Repeated, Validated};

/// Implements [`FieldValue`] by the [`EncodeField`] of what `$field` makes of `$this`.
macro_rules! list {
    ([$($generics:tt)*] $rust:ty $(where [$($bounds:tt)*])?, $shape:ident, |$this:ident| $field:expr) => {
        impl<E, $($generics)*> FieldValue<$shape<E>> for $rust $(where $($bounds)*)? {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn write<S: Sink>(&self, number: u32, style: Style, sink: &mut S) -> Step {
                let $this = self;
                EncodeField::<E>::write($field, number, style, sink)
            }
        }
    };
}

list!([V: EncodeValue<E>] [V], List, |values| &values);
list!([V: EncodeValue<E>, const N: usize] [V; N], List, |values| values);
#[cfg(feature = "alloc")]
list!([V: EncodeValue<E>] alloc::vec::Vec<V>, List, |values| values);
#[cfg(feature = "alloc")]
list!([K, V] alloc::collections::BTreeMap<K, V> where [Self: EncodeField<E>], List, |map| map);
#[cfg(feature = "std")]
list!([K, V, H] std::collections::HashMap<K, V, H> where [Self: EncodeField<E>], List, |map| map);
list!([I: Items<Item: EncodeValue<E>>] Iter<I>, List, |items| items);

#[cfg(feature = "alloc")]
macro_rules! collection {
    ([$($generics:tt)*] $rust:ty) => {
        list!([$($generics)*] $rust where [for<'v> &'v V: EncodeValue<E>], List, |values| &Iter(values));
    };
}
#[cfg(feature = "alloc")]
collection!([V] alloc::collections::VecDeque<V>);
#[cfg(feature = "alloc")]
collection!([V] alloc::collections::BTreeSet<V>);
#[cfg(feature = "std")]
collection!([V, H] std::collections::HashSet<V, H>);

list! {
    [T, F] Repeated<'_, T, F> where [Self: IntoIterator<Item: EncodeValue<E>>],
    List, |list| &Iter(*list)
}
list! {
    [T, O, F] Indexed<'_, T, O, F> where [for<'i> &'i Self: IntoIterator<Item: EncodeValue<E>>],
    List, |list| &Iter(list)
}
list! {
    [K, V, F] Map<'_, K, V, F> where [Self: IntoIterator<Item: EncodeValue<E>>],
    List, |map| &Iter(*map)
}
list! {
    [K, V, F] Validated<Map<'_, K, V, F>> where [Self: IntoIterator<Item: EncodeValue<E>>],
    List, |map| &Iter(*map)
}

/// The shape of a list that is given as a bare iterator.
///
/// It is apart from [`List`] because the compiler must assume that any type of the standard library
/// may become an iterator.
pub struct Iterated<E>(PhantomData<E>);

/// The shape of a list that is given as a bare iterator in an `Option` or an `Edit`.
pub struct MaybeIterated<E>(PhantomData<E>);

impl<E> MayBeAbsent for MaybeIterated<E> {
    type Present = Iterated<E>;
}

list!([I: Iterator<Item: EncodeValue<E>> + Clone] I, Iterated, |items| &Iter(items.clone()));

macro_rules! pointer {
    ([$($generics:tt)*] $pointer:ty) => {
        through_pointer!([E, $($generics)*] $pointer => T, List<E>);
    };
}
for_each_pointer!(pointer);

macro_rules! no_items {
    ($($rust:ty),*) => {$(
        impl<E> FieldValue<List<E>> for $rust {
            #[inline(always)]
            fn write<S: Sink>(&self, _: u32, _: Style, _: &mut S) -> Step {
                Ok(())
            }
        }
    )*};
}
no_items!(Empty, Nothing);
