//! The checksum is a wrapping sum of one term per value, so that it costs next to nothing beside
//! the reading and does not depend on the order in which fields are visited.

/// A value that can be added to a checksum.
pub trait Term {
    /// A number's bits, or a string's length plus its first byte. Default values give zero.
    fn term(&self) -> u64;
}

macro_rules! terms {
    ($($ty:ty => |$value:ident| $term:expr,)*) => {$(
        impl Term for $ty {
            #[inline]
            fn term(&self) -> u64 {
                let $value = self;
                $term
            }
        }
    )*};
}

terms! {
    bool => |value| u64::from(*value),
    i32 => |value| *value as u64,
    i64 => |value| *value as u64,
    u32 => |value| u64::from(*value),
    u64 => |value| *value,
    f32 => |value| u64::from(value.to_bits()),
    f64 => |value| value.to_bits(),
    str => |value| value.as_bytes().term(),
    [u8] => |value| value.len() as u64 + u64::from(value.first().copied().unwrap_or(0)),
}

/// The term of a list that was copied: its length and its two ends. The compiler must assume that
/// the other elements are read too.
#[inline]
pub fn copied<T: Term>(list: &[T]) -> u64 {
    let list = std::hint::black_box(list);
    let ends = [list.first(), list.last()].map(|end| end.map_or(0, T::term));
    ends.into_iter().fold(list.len() as u64, u64::wrapping_add)
}
