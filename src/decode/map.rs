//! Decoding a map field.

use alloc::collections::BTreeMap;
use core::marker::PhantomData;

use super::decoder::Decoder;
use super::field::DecodeField;
use super::list::following;
use super::unknown::Keeper;
use super::value::{DecodeValue, create};
use crate::schema::{Field, FieldType, Label, Link, MapEncoding, Table};
use crate::wire::{self, Cursor, LEN, Raw, Span};

/// A map of the standard library.
trait OwnedMap<K, V> {
    /// An estimate of the bytes that inserting this key allocates. Over a whole map it is never too low.
    fn cost_of(&self, key: &K) -> usize;

    /// Reserves room for `entries` in a map that has not allocated yet, after `pay` has allowed the bytes.
    /// Only a hash map with small entries does so.
    fn prepare(
        &mut self,
        _entries: impl FnOnce() -> usize,
        _pay: impl FnOnce(usize) -> Option<()>,
    ) -> Option<()> {
        Some(())
    }

    /// Sets the value of a key, and gives it in its place.
    fn put(&mut self, key: K, value: V) -> &mut V;
}

macro_rules! put {
    ($entry:ty) => {
        #[inline]
        fn put(&mut self, key: K, value: V) -> &mut V {
            type Found<'m, K, V> = $entry;
            match self.entry(key) {
                Found::Vacant(entry) => entry.insert(value),
                Found::Occupied(entry) => {
                    let place = entry.into_mut();
                    *place = value;
                    place
                }
            }
        }
    };
}

impl<K: Ord, V> OwnedMap<K, V> for BTreeMap<K, V> {
    /// A node of the tree has room for 11 entries and 12 links, and all but the root hold at least 5
    /// entries. So every fifth new key pays for a node.
    #[inline]
    fn cost_of(&self, key: &K) -> usize {
        let node = 11 * size_of::<(K, V)>() + 14 * size_of::<usize>();
        if self.len() % 5 != 0 || self.contains_key(key) {
            0
        } else {
            node
        }
    }

    put!(alloc::collections::btree_map::Entry<'m, K, V>);
}

/// The bytes of a hash table: a power of two of buckets, of which an eighth stay empty, each with a
/// control byte.
#[cfg(feature = "std")]
fn hash_table_size<K, V>(capacity: usize) -> usize {
    let buckets = (capacity + capacity.div_ceil(7)).max(4).next_power_of_two();
    buckets
        .saturating_mul(size_of::<(K, V)>() + 1)
        .saturating_add(32)
}

#[cfg(feature = "std")]
impl<K: Eq + core::hash::Hash, V, H: core::hash::BuildHasher> OwnedMap<K, V>
    for std::collections::HashMap<K, V, H>
{
    #[inline]
    fn cost_of(&self, key: &K) -> usize {
        if self.len() < self.capacity() || self.contains_key(key) {
            return 0;
        }
        hash_table_size::<K, V>(self.len() + 1)
    }

    #[inline]
    fn prepare(
        &mut self,
        entries: impl FnOnce() -> usize,
        pay: impl FnOnce(usize) -> Option<()>,
    ) -> Option<()> {
        // The keys may all be the same, and then the room is wasted.
        if self.capacity() == 0 && size_of::<(K, V)>() <= 128 {
            let entries = entries();
            pay(hash_table_size::<K, V>(entries))?;
            self.reserve(entries);
        }
        Some(())
    }

    put!(std::collections::hash_map::Entry<'m, K, V>);
}

/// The reader of one map entry.
struct Entry<K, V, E>(PhantomData<(K, V, E)>);

impl<K: DecodeValue<E::Key>, V: DecodeValue<E::Value>, E: MapEncoding> Entry<K, V, E> {
    const FIELDS: &'static [Field<'static>; 2] = &Table::entry_fields(K::FIELD_TYPE, V::FIELD_TYPE);
    const TABLE: &'static Table<'static> = &Table::entry(Self::FIELDS);
    const KEY: u32 = wire::tag(1, K::WIRE_TYPE);
    const VALUE: u32 = wire::tag(2, V::WIRE_TYPE);

    fn table() -> &'static Table<'static> {
        Self::TABLE
    }

    /// Calls `take` with the tag and the value of each occurrence of the key and of the value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each(
        decoder: &mut Decoder<'_>,
        span: Span,
        mut take: impl FnMut(&mut Decoder<'_>, u32, Raw) -> Option<()>,
    ) -> Option<()> {
        let (mut cursor, mut has_value) = (decoder.cursor(span), false);
        while let Some(tag) = cursor.tag() {
            if tag == Self::KEY {
                take(decoder, Self::KEY, cursor.value(Self::KEY)?)?;
            } else if tag == Self::VALUE {
                has_value = true;
                take(decoder, Self::VALUE, cursor.value(Self::VALUE)?)?;
            } else {
                cursor.skip(tag)?;
            }
        }
        let lacks_required =
            || matches!(V::FIELD_TYPE.link, Link::Message(table) if table().required > 0);
        decoder.finish(cursor, has_value || !lacks_required())
    }

    /// Inserts the entry, unless an undeclared number of a closed enum makes it unknown.
    #[inline]
    fn insert(
        map: &mut impl OwnedMap<K, V>,
        decoder: &mut Decoder<'_>,
        span: Span,
    ) -> Option<bool> {
        if const { V::TYPE.is_message() } {
            return Self::insert_message(map, decoder, span).map(|()| true);
        }
        Self::insert_other(map, decoder, span)
    }

    #[inline]
    fn insert_other(
        map: &mut impl OwnedMap<K, V>,
        decoder: &mut Decoder<'_>,
        span: Span,
    ) -> Option<bool> {
        let (mut key, mut value, mut is_known) = (K::empty(), V::empty(), true);
        Self::each(decoder, span, |decoder, tag, raw| {
            if tag == Self::KEY {
                return key.apply(decoder, raw);
            }
            is_known = V::admits(raw.bits());
            value.apply(decoder, raw)
        })?;
        if is_known {
            decoder.charge(map.cost_of(&key), span.start)?;
            map.put(key, value);
        }
        Some(is_known)
    }

    /// The key may come last, so a first pass finds it and a second fills the message in its place.
    #[inline]
    fn insert_message(
        map: &mut impl OwnedMap<K, V>,
        decoder: &mut Decoder<'_>,
        span: Span,
    ) -> Option<()> {
        let mut key = K::empty();
        Self::each(decoder, span, |decoder, tag, raw| {
            if tag == Self::KEY {
                key.apply(decoder, raw)
            } else {
                Some(())
            }
        })?;
        decoder.charge(map.cost_of(&key), span.start)?;
        let put = move || { map }.put(key, V::empty());
        let value = create::<V, E::Value, _>(decoder, span.start, size_of::<V>(), put)?;
        Self::each(decoder, span, |decoder, tag, raw| {
            if tag == Self::VALUE {
                value.apply(decoder, raw)
            } else {
                Some(())
            }
        })
    }
}

macro_rules! map {
    ($rust:ty, [$($key:tt)*] $(, $hasher:ident)?) => {
        #[diagnostic::do_not_recommend]
        impl<K, V, E: MapEncoding $(, $hasher: core::hash::BuildHasher + Default)?> DecodeField<E> for $rust
        where
            K: DecodeValue<E::Key> + $($key)*,
            V: DecodeValue<E::Value>,
        {
            const FIELD_TYPE: FieldType = FieldType::new(K::TYPE.entry_with_key(), Link::Message(Entry::<K, V, E>::table)).labelled(Label::Map);

            #[inline]
            fn absent() -> Self {
                Self::default()
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn take(&mut self, number: u32, tag: u32, cursor: &mut Cursor<'_>, decoder: &mut Decoder<'_>, _: Keeper<'_>) -> Option<bool> {
                let own = wire::tag(number, LEN);
                if tag != own {
                    return Some(false);
                }
                let span = cursor.value(LEN)?.span();
                let after = *cursor;
                self.prepare(|| 1 + following(after, own), |bytes| decoder.charge(bytes, span.start))?;
                decoder.descend(|decoder| Entry::<K, V, E>::insert(self, decoder, span))
            }
        }
    };
}
map!(BTreeMap<K, V>, [Ord]);
#[cfg(feature = "std")]
map!(std::collections::HashMap<K, V, H>, [Eq + core::hash::Hash], H);
