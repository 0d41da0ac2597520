//! Calling every accessor of a view, at every depth, with no allocation.

use wireview::__private::Readable;
use wireview::iter::Unknowns;
use wireview::{Enum, Error, Map, Open, Repeated, Result};

/// What a visit has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many numbers, strings, bytes and unknown fields were read.
    pub values: u64,
    /// A digest of them, in the order of the struct's fields.
    pub checksum: u64,
    /// The first error of an accessor. The visit goes on after it.
    pub error: Option<Error>,
}

impl Tally {
    fn add(&mut self, bits: u64) {
        self.values += 1;
        self.checksum = self.checksum.wrapping_mul(31).wrapping_add(bits);
    }
}

/// A view, or something that an accessor returns.
///
/// `How` is inferred. It only keeps the impls apart.
pub trait Visit<How = ()> {
    /// Reads all of it. Panics if two ways of reading a list or a map disagree.
    fn visit(self, tally: &mut Tally);
}

/// Reads all that can be read of `view`, and then fails if any accessor did.
pub fn visit(view: impl Visit) -> Result<Tally> {
    let mut tally = Tally::default();
    view.visit(&mut tally);
    tally.error.map_or(Ok(tally), Err)
}

macro_rules! leaves {
    ($([$($generics:tt)*] $how:ty: $leaf:ty, $bits:expr;)*) => {$(
        impl<$($generics)*> Visit<$how> for $leaf {
            fn visit(self, tally: &mut Tally) {
                tally.add($bits(self) as u64);
            }
        }
    )*};
}

fn digest(bytes: &[u8]) -> u64 {
    let step = |sum: u64, byte: &u8| sum.rotate_left(5) ^ u64::from(*byte);
    bytes.iter().fold(bytes.len() as u64, step)
}

leaves! {
    [] (): i32, i64::from;
    [] (): i64, i64::from;
    [] (): u32, u64::from;
    [] (): u64, u64::from;
    [] (): bool, u64::from;
    [] (): f32, f32::to_bits;
    [] (): f64, f64::to_bits;
    [] (): &[u8], digest;
    [] (): &str, |text: &str| digest(text.as_bytes());
    [] (): wireview::raw::Field<'_>, |field: Self| field.number();
    [K: Enum] (): Open<K>, |value: Self| value.number();
    [K: Enum] i32: K, K::number;
}

impl<T: Visit<How>, How> Visit<Result<How>> for Result<T> {
    fn visit(self, tally: &mut Tally) {
        match self {
            Ok(value) => value.visit(tally),
            Err(error) => tally.error = tally.error.or(Some(error)),
        }
    }
}

impl<T: Visit<How>, How> Visit<Option<How>> for Option<T> {
    fn visit(self, tally: &mut Tally) {
        if let Some(value) = self {
            value.visit(tally);
        }
    }
}

impl<K: Visit, V: Visit<How>, How> Visit<(How,)> for (K, V) {
    fn visit(self, tally: &mut Tally) {
        self.0.visit(tally);
        self.1.visit(tally);
    }
}

impl Visit for Unknowns<'_> {
    fn visit(self, tally: &mut Tally) {
        self.for_each(|field| field.visit(tally));
    }
}

impl<'a, T: Readable<'a, E>, E, How> Visit<Vec<How>> for Repeated<'a, T, E>
where
    <Self as IntoIterator>::Item: Visit<How>,
{
    fn visit(self, tally: &mut Tally) {
        // `fold` gives the values here and `next` gives them to `Rebuild`, so tests cover both.
        self.iter().for_each(|item| item.visit(tally));
        assert_eq!(self.iter().size_hint(), (self.len(), Some(self.len())));
        check_len(self.iter(), self.len(), self.is_empty());
    }
}

impl<K, V, E, How> Visit<Vec<How>> for Map<'_, K, V, E>
where
    Self: IntoIterator<Item: Visit<How>>,
{
    fn visit(self, tally: &mut Tally) {
        self.into_iter().for_each(|entry| entry.visit(tally));
    }
}

fn check_len(mut items: impl Iterator + Clone, len: usize, is_empty: bool) {
    assert_eq!(is_empty, len == 0, "`is_empty` and `len` disagree");
    assert_eq!(
        items.clone().fold(0, |count, _| count + 1),
        len,
        "`fold` and `len` disagree"
    );
    for left in (0..=len).rev() {
        let (least, most) = items.size_hint();
        let fits = least <= left && most.is_none_or(|most| left <= most);
        assert!(fits, "`size_hint` is wrong");
        assert_eq!(
            items.next().is_some(),
            left > 0,
            "`next` and `len` disagree"
        );
    }
    assert!(items.next().is_none(), "the iterator is not fused");
}

/// For the derive: checks the methods of a `Map`, whose bounds cannot be named here.
#[doc(hidden)]
pub fn check_map<K, V>(
    entries: impl Iterator<Item = Result<(K, V)>> + Clone,
    len: usize,
    is_empty: bool,
    get: impl Fn(K) -> Result<Option<V>>,
) {
    check_len(entries.clone(), len, is_empty);
    let is_sound = entries.clone().all(|entry| entry.is_ok());
    for (key, _) in entries.take(2).flatten() {
        let found = get(key).map_or(!is_sound, |value| value.is_some());
        assert!(found, "`get` misses a key that `iter` gives");
    }
}
