//! Map fields: lists of entries, each a small message with a key and a value.

use core::fmt;
use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::codec::{Codec, FieldRef, Readable, too_deep};
use super::field::{ViewField, scan_list, store};
use crate::dynamic::{Node, Occurrences, Source, check, slot};
use crate::encoding::Plain;
use crate::schema::{Field, FieldType, Label, Link, Pair, Table, Type};
use crate::wire::{self, Cursor, LEN, Peeked, Span};
use crate::{Error, ErrorKind, Result, ValueOf};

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
    spot: FieldRef<'a>,
    slot: u64,
    entries: PhantomData<Entry<K, V, E>>,
}

impl<K, V, E> Clone for Map<'_, K, V, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, V, E> Copy for Map<'_, K, V, E> {}

/// The reader of one entry. Its index has the key in slot 1 and the value in slot 2.
struct Entry<K, V, E>(PhantomData<(K, V, E)>);

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: Pair> Entry<K, V, E> {
    const FIELDS: &'static [Field; 2] =
        &Table::entry_fields(K::Codec::FIELD_TYPE, V::Codec::FIELD_TYPE);
    const TABLE: &'static Table = &Table::entry(Self::FIELDS);

    fn table() -> &'static Table {
        Self::TABLE
    }

    #[inline]
    fn scan(source: Source<'a>, span: Span) -> Option<(Source<'a>, [u64; 3])> {
        let entry = source.child(span)?;
        let (mut index, mut cursor) = ([0; 3], entry.cursor(span));
        while let Some(tag) = cursor.tag() {
            if tag == wire::tag(1, K::Codec::WIRE_TYPE) {
                store(
                    &mut index,
                    1,
                    K::Codec::TYPE,
                    cursor.value(wire::tag(1, K::Codec::WIRE_TYPE))?,
                );
            } else if tag == wire::tag(2, V::Codec::WIRE_TYPE) {
                store(
                    &mut index,
                    2,
                    V::Codec::TYPE,
                    cursor.value(wire::tag(2, V::Codec::WIRE_TYPE))?,
                );
                index[0] |= slot::presence(2).1;
            } else {
                cursor.skip(tag)?;
            }
        }
        cursor.is_done().then_some((entry, index))
    }

    /// The entry at `span`, unless an undeclared number of a closed enum makes it unknown.
    #[inline]
    fn open(map: FieldRef<'a>, span: Span) -> Result<Option<(FieldRef<'a>, [u64; 3])>> {
        let (source, index) =
            Self::scan(map.source, span).ok_or_else(|| refusal(map, Self::TABLE, span))?;
        let is_known = index[0] & slot::presence(2).1 == 0 || V::Codec::admits(index[2]);
        Ok(is_known.then_some((FieldRef { source, ..map }, index)))
    }

    #[inline]
    fn key(spot: FieldRef<'a>, index: [u64; 3]) -> Result<ValueOf<'a, K, E::Key>> {
        K::Codec::load_slot(spot, index[1]).map_err(Into::into)
    }

    #[inline]
    fn value(spot: FieldRef<'a>, index: [u64; 3]) -> Result<ValueOf<'a, V, E::Value>> {
        V::Codec::load_slot(spot, index[2]).map_err(Into::into)
    }

    fn is_well_formed(source: Source<'a>, span: Span) -> bool {
        let Some((entry, index)) = Self::scan(source, span) else {
            return false;
        };
        if index[0] & slot::REVISED != 0 || (V::Codec::TYPE.is_message() && index[2] == 0) {
            return check::validate(Node::new(Self::TABLE, entry)).is_ok();
        }
        K::Codec::is_well_formed(entry, index[1]) && V::Codec::is_well_formed(entry, index[2])
    }
}

/// Why an entry cannot be indexed.
#[cold]
#[inline(never)]
fn refusal(map: FieldRef<'_>, entry: &'static Table, span: Span) -> Error {
    let Some(source) = map.source.child(span) else {
        return too_deep(span.pack(), map.table, map.number);
    };
    let error = Node::new(entry, source).index(&mut [0; 3]).err();
    map.name_field(error.unwrap_or(Error::new(ErrorKind::Truncated, span.start)))
}

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: Pair> Map<'a, K, V, E> {
    /// The entries in wire order. Each is checked as it is reached.
    #[inline]
    pub fn iter(&self) -> MapIter<'a, K, V, E> {
        MapIter {
            map: *self,
            occurrences: Occurrences::new(self.spot.source, self.slot),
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
            slot::occurrences(self.slot) as usize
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
        let mut occurrences = Occurrences::new(self.spot.source, self.slot);
        let mut found = None;
        while let Some(span) = occurrences.next_payload(self.spot.number, LEN) {
            if let Some((spot, index)) = Entry::<K, V, E>::open(self.spot, span)? {
                if Entry::<K, V, E>::key(spot, index)? == key {
                    found = Some((spot, index));
                }
            }
        }
        found
            .map(|(spot, index)| Entry::<K, V, E>::value(spot, index))
            .transpose()
    }
}

/// The entries of a [`Map`].
pub struct MapIter<'a, K, V, E = Plain> {
    map: Map<'a, K, V, E>,
    occurrences: Occurrences<'a>,
}

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: Pair> Iterator
    for MapIter<'a, K, V, E>
{
    type Item = Result<(ValueOf<'a, K, E::Key>, ValueOf<'a, V, E::Value>)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let span = self.occurrences.next_payload(self.map.spot.number, LEN)?;
            if let Some(opened) = Entry::<K, V, E>::open(self.map.spot, span).transpose() {
                return Some(opened.and_then(|(spot, index)| {
                    Ok((
                        Entry::<K, V, E>::key(spot, index)?,
                        Entry::<K, V, E>::value(spot, index)?,
                    ))
                }));
            }
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.occurrences.len();
        (
            if V::Codec::TYPE == Type::ClosedEnum {
                0
            } else {
                left
            },
            Some(left),
        )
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

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: Pair> IntoIterator
    for Map<'a, K, V, E>
{
    type Item = <MapIter<'a, K, V, E> as Iterator>::Item;
    type IntoIter = MapIter<'a, K, V, E>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, K: Readable<'a, E::Key>, V: Readable<'a, E::Value>, E: Pair> IntoIterator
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
        #[diagnostic::do_not_recommend]
        impl<'a, K, V, $($generics)*> ViewField<'a, $pair> for $rust
        where
            K: Readable<'a, <$pair as Pair>::Key>,
            V: Readable<'a, <$pair as Pair>::Value>,
        {
            type Output = Map<'a, ValueOf<'a, K, <$pair as Pair>::Key>, ValueOf<'a, V, <$pair as Pair>::Value>, $pair>;
            const FIELD_TYPE: FieldType = FieldType::new(K::Codec::TYPE.entry_with_key(), Link::Message(Entry::<K, V, $pair>::table)).labelled(Label::Map);

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn scan(index: &mut [u64], at: usize, number: u32, tag: Peeked, cursor: &mut Cursor<'a>) -> Option<Peeked> {
                scan_list(&mut index[at], number, LEN, false, tag, cursor)
            }

            #[inline(always)]
            fn get(spot: FieldRef<'a>, index: &[u64], at: usize) -> Self::Output {
                Map { spot, slot: index[at], entries: PhantomData }
            }

            #[inline]
            fn is_well_formed(spot: FieldRef<'a>, index: &[u64], at: usize) -> bool {
                let mut entries = Occurrences::new(spot.source, index[at]);
                core::iter::from_fn(|| entries.next_payload(spot.number, LEN))
                    .all(|span| Entry::<K, V, $pair>::is_well_formed(spot.source, span))
            }
        }
    };
}
// A slice of pairs must be told apart from other slices, which takes concrete encodings.
map!([] & [(K, V)], Plain);
map!([A, B] & [(K, V)], (A, B));
#[cfg(feature = "alloc")]
map!([E: Pair] alloc::collections::BTreeMap<K, V>, E);
#[cfg(feature = "std")]
map!([E: Pair, S] std::collections::HashMap<K, V, S>, E);
