//! The maps of a validated view.

use core::fmt;
use core::iter::FusedIterator;

use super::{Validated, trust};
use crate::schema::MapEncoding;
use crate::view::codec::{Codec, Readable, ValidOf, ValueOf};
use crate::view::map::{Map, MapIter};

impl<'a, K, V, E: MapEncoding> Validated<Map<'a, K, V, E>>
where
    K: Readable<'a, E::Key>,
    V: Readable<'a, E::Value>,
{
    /// The entries in wire order, as [`Map::iter`] gives them.
    #[inline]
    pub fn iter(&self) -> Validated<MapIter<'a, K, V, E>> {
        Validated(self.0.iter())
    }

    /// As [`Map::len`].
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value of the last entry with this key. It reads every key.
    pub fn get<Q>(&self, key: Q) -> Option<ValidOf<'a, V, E::Value>>
    where
        ValueOf<'a, K, E::Key>: PartialEq<Q>,
    {
        trust(self.0.get(key)).map(V::Codec::to_valid)
    }
}

impl<'a, K, V, E: MapEncoding> Iterator for Validated<MapIter<'a, K, V, E>>
where
    K: Readable<'a, E::Key>,
    V: Readable<'a, E::Value>,
{
    type Item = (ValueOf<'a, K, E::Key>, ValidOf<'a, V, E::Value>);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        let (key, value) = trust(self.0.next()?);
        Some((key, V::Codec::to_valid(value)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<K, V, E> FusedIterator for Validated<MapIter<'_, K, V, E>> where Self: Iterator {}

macro_rules! into_iterator {
    ($($map:ty),*) => {$(
        impl<'a, K, V, E: MapEncoding> IntoIterator for $map
        where
            K: Readable<'a, E::Key>,
            V: Readable<'a, E::Value>,
        {
            type Item = <Self::IntoIter as Iterator>::Item;
            type IntoIter = Validated<MapIter<'a, K, V, E>>;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }
    )*};
}
into_iterator!(Validated<Map<'a, K, V, E>>, &Validated<Map<'a, K, V, E>>);

impl<K, V, E> fmt::Debug for Validated<Map<'_, K, V, E>>
where
    Self: IntoIterator<Item: fmt::Debug>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}

impl<K, V, E> fmt::Debug for Validated<MapIter<'_, K, V, E>> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
