//! The default of a derived field, without its Rust type.

use super::{Enum, Open};

/// A declared default.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "reflect"), allow(dead_code))]
pub enum Declared {
    /// A number, a bool or an enum, as in a lane of its packing.
    Lane(u64),
    /// A string or bytes.
    Bytes(&'static [u8]),
}

/// What an accessor with a default can return.
pub trait Declare {
    /// The same value as a table has it.
    fn declare(self) -> Declared;
}

macro_rules! declare {
    ($([$($generics:tt)*] $ty:ty: |$value:ident| $declared:expr;)*) => {$(
        impl<$($generics)*> Declare for $ty {
            fn declare(self) -> Declared {
                let $value = self;
                $declared
            }
        }
    )*};
}

declare! {
    [] i32: |number| Declared::Lane(number as u64);
    [] i64: |number| Declared::Lane(number as u64);
    [] u32: |number| Declared::Lane(number.into());
    [] u64: |number| Declared::Lane(number);
    [] f32: |number| Declared::Lane(number.to_bits().into());
    [] f64: |number| Declared::Lane(number.to_bits());
    [] bool: |truth| Declared::Lane(truth.into());
    [K: Enum] K: |value| Enum::number(value).declare();
    [K: Enum] Open<K>: |value| value.number().declare();
    [] &'static [u8]: |bytes| Declared::Bytes(bytes);
    [] &'static str: |text| Declared::Bytes(text.as_bytes());
    // The string of an empty message cannot be malformed.
    [] crate::Result<&'static str>: |text| text.unwrap_or_default().declare();
}
