//! A map and its iterator.

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::entry::Entry;
use crate::Result;
use crate::encoding::Plain;
use crate::index::{ListSlot, Occurrences, Pass, Slot, SlotId};
use crate::schema::{FieldType, Link, MapEncoding, Type};
use crate::view::check;
use crate::view::codec::{Codec, FieldRef, Readable, ValueOf};
use crate::view::field::{At, ViewField};
use crate::view::validated::Validated;
use crate::wire::{self, Cursor, LEN};

/// A map field of a view.
///
/// `K` and `V` are the types read, and `E` is `Plain` or a pair of [encodings](crate::encoding).
/// Entries come in wire order, duplicate keys included. The last one with a key counts, so
/// collecting them into a map gives the right one.
///
/// ```
/// use wireview::View;
///
/// #[derive(View)]
/// struct Scores<'a> {
///     #[wire(1)]
///     by_name: &'a [(&'a str, i32)],
/// }
///
/// let scores = ScoresView::parse(b"\x0a\x05\x0a\x01a\x10\x01\x0a\x05\x0a\x01a\x10\x02")?;
/// assert_eq!(scores.by_name().get("a")?, Some(2));
/// assert_eq!(scores.by_name().iter().next(), Some(Ok(("a", 1))));
/// # Ok::<(), wireview::Error>(())
/// ```
pub struct Map<'a, K, V, E = Plain> {
    field: FieldRef<'a>,
    slot: ListSlot,
    /// The value of an entry that has none, if the values are `int32`. See [`with_absent_value`].
    absent_value: i32,
    entries: PhantomData<(K, V, E)>,
}

/// The same map, in which an entry without a value has `absent_value`. prost declares the values of
/// an enum as `i32`, and leaves out those that are its first variant.
#[inline(always)]
pub fn with_absent_value<K, E>(map: Map<'_, K, i32, E>, absent_value: i32) -> Map<'_, K, i32, E> {
    Map {
        absent_value,
        ..map
    }
}

/// As [`with_absent_value`], in a validated view.
#[inline(always)]
pub fn valid_with_absent_value<K, E>(
    map: Validated<Map<'_, K, i32, E>>,
    absent_value: i32,
) -> Validated<Map<'_, K, i32, E>> {
    Validated(with_absent_value(map.0, absent_value))
}

impl<K, V, E> Clone for Map<'_, K, V, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, V, E> Copy for Map<'_, K, V, E> {}

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: MapEncoding> Map<'a, K, V, E> {
    /// The entries in wire order. Each is checked as it is reached.
    #[inline]
    pub fn iter(&self) -> MapIter<'a, K, V, E> {
        MapIter {
            map: *self,
            occurrences: Occurrences::new(self.field.source, self.slot),
        }
    }

    /// How many items [`iter`](Self::iter) gives, duplicate keys included.
    ///
    /// It takes constant time, except that a map of closed enums is read.
    #[inline]
    pub fn len(&self) -> usize {
        if V::Codec::TYPE == Type::ClosedEnum {
            self.iter().count()
        } else {
            self.slot.occurrences() as usize
        }
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value of the last entry with this key.
    ///
    /// It reads every key, and fails if an entry, a key or the value found is malformed. For many
    /// look-ups, collect the entries first.
    pub fn get<Q>(&self, key: Q) -> Result<Option<ValueOf<'a, V, E::Value>>>
    where
        ValueOf<'a, K, E::Key>: PartialEq<Q>,
    {
        let (mut entries, mut found) = (self.iter(), None);
        while let Some(entry) = entries.next_entry().transpose()? {
            if entry.key()? == key {
                found = Some(entry);
            }
        }
        found.map(|entry| entry.value()).transpose()
    }
}

/// The entries of a [`Map`].
pub struct MapIter<'a, K, V, E = Plain> {
    map: Map<'a, K, V, E>,
    occurrences: Occurrences<'a>,
}

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: MapEncoding> MapIter<'a, K, V, E> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_entry(&mut self) -> Option<Result<Entry<'a, K, V, E>>> {
        loop {
            let raw = self
                .occurrences
                .next(wire::tag(self.map.field.number, LEN))?;
            match Entry::open(self.map.field, raw) {
                Ok(entry) if !entry.is_known() => {}
                opened => return Some(opened.map(|entry| entry.or_value(self.map.absent_value))),
            }
        }
    }
}

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: MapEncoding> Iterator
    for MapIter<'a, K, V, E>
{
    type Item = Result<(ValueOf<'a, K, E::Key>, ValueOf<'a, V, E::Value>)>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_entry()?.and_then(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |entry| Ok((entry.key()?, entry.value()?)),
        ))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.occurrences.len();
        let may_skip = V::Codec::TYPE == Type::ClosedEnum;
        (if may_skip { 0 } else { left }, Some(left))
    }
}

impl<K, V, E> FusedIterator for MapIter<'_, K, V, E> where Self: Iterator {}

impl<K, V, E> Clone for MapIter<'_, K, V, E> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<K, V, E> fmt::Debug for MapIter<'_, K, V, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapIter").finish_non_exhaustive()
    }
}

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: MapEncoding> IntoIterator
    for Map<'a, K, V, E>
{
    type Item = <MapIter<'a, K, V, E> as Iterator>::Item;
    type IntoIter = MapIter<'a, K, V, E>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: MapEncoding> IntoIterator
    for &Map<'a, K, V, E>
{
    type Item = <MapIter<'a, K, V, E> as Iterator>::Item;
    type IntoIter = MapIter<'a, K, V, E>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<K, V, E> fmt::Debug for Map<'_, K, V, E>
where
    Self: IntoIterator<Item: fmt::Debug>,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(*self).finish()
    }
}

macro_rules! map {
    ([$($generics:tt)*] $rust:ty, $pair:ty) => {
        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<'a, K, V, $($generics)*> ViewField<'a, $pair> for $rust
        where
            K: Readable<'a, <$pair as MapEncoding>::Key>,
            V: Readable<'a, <$pair as MapEncoding>::Value>,
        {
            type Output = Map<'a, ValueOf<'a, K, <$pair as MapEncoding>::Key>, ValueOf<'a, V, <$pair as MapEncoding>::Value>, $pair>;
            type Valid = Validated<Self::Output>;
            const FIELD_TYPE: FieldType = FieldType::new(K::Codec::TYPE.entry_with_key(), Link::Message(Entry::<K, V, $pair>::table)).with_values(V::Codec::TYPE);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn scan<const CHECKS: bool>(index: &mut [Slot], nth: u32, number: u32, pass: &mut Pass<'a>) -> bool {
                match CHECKS {
                    true => check::elements(wire::tag(number, LEN), pass, Entry::<K, V, $pair>::take_checked),
                    false => pass.list(SlotId::field(nth).get_mut(index), wire::tag(number, LEN), false, Cursor::take),
                }
            }

            #[inline(always)]
            fn get(At(field, index, nth): At<'a, '_>) -> Self::Output {
                Map { field, slot: SlotId::field(nth).get(index).list(), absent_value: 0, entries: PhantomData }
            }

            #[inline(always)]
            fn get_valid(At(field, index, nth): At<'a, '_>) -> Self::Valid {
                Validated(<Self as ViewField<'a, $pair>>::get(At(field, index, nth)))
            }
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
