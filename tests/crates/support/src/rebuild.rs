//! Building an owned message out of nothing but its view's accessors.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};

use wireview::bytes::Bytes;
use wireview::iter::Unknowns;
use wireview::raw::{decode_varint, encode_varint};
use wireview::{Enum, Limits, Map, Message, Open, Repeated, Result, UnknownFields, View, ViewOf};

/// A field's type that can be made from `V`, which its accessor returns.
///
/// `How` is inferred. It only keeps the impls apart.
pub trait Rebuild<V, How = ()>: Sized {
    /// Copies `value` out of `buffer`, the outermost one. Fails at the first accessor that does.
    fn rebuild(value: V, buffer: &[u8]) -> Result<Self>;
}

/// Parses a view and copies it through its accessors. It does not call `validate`.
pub fn rebuild<'a, M: Message + Rebuild<ViewOf<'a, M>>>(buffer: &'a [u8]) -> Result<M> {
    M::rebuild(M::View::parse(buffer)?, buffer)
}

macro_rules! leaves {
    ($([$($generics:tt)*] $how:ty: $read:ty => $owned:ty, $copy:expr;)*) => {$(
        impl<$($generics)*> Rebuild<$read, $how> for $owned {
            fn rebuild(value: $read, _: &[u8]) -> Result<Self> {
                Ok($copy(value))
            }
        }
    )*};
    ($($number:ty),*) => {
        leaves!($([] (): $number => $number, Self::from;)*);
    };
}

leaves!(i32, i64, u32, u64, f32, f64, bool);
leaves! {
    [] (): &str => String, String::from;
    [] (): &[u8] => Vec<u8>, Vec::from;
    [] (): &[u8] => Bytes, Bytes::copy_from_slice;
    [K] (): Open<K> => Open<K>, Self::from;
    [K: Enum] i32: K => K, Self::from;
}

impl<T: Rebuild<V, How>, V, How> Rebuild<Result<V>, Result<How>> for T {
    fn rebuild(value: Result<V>, buffer: &[u8]) -> Result<Self> {
        T::rebuild(value?, buffer)
    }
}

impl<T: Rebuild<V, How>, V, How> Rebuild<Option<V>, Option<How>> for Option<T> {
    fn rebuild(value: Option<V>, buffer: &[u8]) -> Result<Self> {
        value.map(|value| T::rebuild(value, buffer)).transpose()
    }
}

impl<'a, T: Rebuild<V>, V: View<'a>> Rebuild<V, Box<()>> for Box<T> {
    fn rebuild(view: V, buffer: &[u8]) -> Result<Self> {
        T::rebuild(view, buffer).map(Box::new)
    }
}

impl<'a, T: Rebuild<Item, How>, V, E, Item, How> Rebuild<Repeated<'a, V, E>, Vec<How>> for Vec<T>
where
    Repeated<'a, V, E>: IntoIterator<Item = Item>,
{
    fn rebuild(list: Repeated<'a, V, E>, buffer: &[u8]) -> Result<Self> {
        let items = list.into_iter();
        items.map(|item| T::rebuild(item, buffer)).collect()
    }
}

macro_rules! map {
    ([$($generics:tt)*] $map:ty) => {
        impl<'a, $($generics)*, A, B, E, C, D, How> Rebuild<Map<'a, A, B, E>, (How,)> for $map
        where
            Map<'a, A, B, E>: IntoIterator<Item = Result<(C, D)>>,
            K: Rebuild<C>,
            V: Rebuild<D, How>,
        {
            fn rebuild(map: Map<'a, A, B, E>, buffer: &[u8]) -> Result<Self> {
                let copy = |(key, value)| Ok((K::rebuild(key, buffer)?, V::rebuild(value, buffer)?));
                map.into_iter().map(|entry| copy(entry?)).collect()
            }
        }
    };
}
map!([K: Ord, V] BTreeMap<K, V>);
map!([K: Eq + Hash, V, S: BuildHasher + Default] HashMap<K, V, S>);

#[derive(View)]
struct Opaque {}

impl Rebuild<Unknowns<'_>> for UnknownFields {
    fn rebuild(fields: Unknowns<'_>, buffer: &[u8]) -> Result<Self> {
        let mut bytes = Vec::new();
        for field in fields {
            let field = field?;
            let extent = &buffer[field.range()];
            match decode_varint(extent)? {
                // A lone varint comes from a packed closed enum, and needs a tag.
                (value, len) if len == extent.len() => {
                    for value in [u64::from(field.number()) << 3, value] {
                        let mut varint = [0; 10];
                        let len = encode_varint(value, &mut varint)?;
                        bytes.extend(&varint[..len]);
                    }
                }
                _ => bytes.extend(extent),
            }
        }
        let limits = Limits::new().with_max_depth(u16::MAX);
        let mut kept = Self::new();
        kept.append(&OpaqueView::parse_with(&bytes, limits)?)?;
        Ok(kept)
    }
}
