//! Making a `Value`, a `Struct` or a `ListValue` from Rust's own types.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::value::Kind;
use super::{ListValue, NullValue, Struct, Value};

impl From<Kind> for Value {
    fn from(kind: Kind) -> Self {
        Self { kind: Some(kind) }
    }
}

macro_rules! from {
    ($($variant:ident: $($rust:ty),+;)+) => {$($(
        impl From<$rust> for Value {
            fn from(value: $rust) -> Self {
                Kind::$variant(value.into()).into()
            }
        }
    )+)+};
}
// A double cannot hold every integer of 64 bits, so those must be converted in the open.
from! {
    NullValue: NullValue;
    NumberValue: f64, f32, i32, u32, i16, u16, i8, u8;
    StringValue: String, &str;
    BoolValue: bool;
    StructValue: Struct;
    ListValue: ListValue;
}

macro_rules! collected {
    ($([$($generics:tt)*] $rust:ty => $message:ident;)+) => {$(
        impl<$($generics)*> From<$rust> for Value {
            fn from(items: $rust) -> Self {
                $message::from_iter(items).into()
            }
        }
    )+};
}
collected! {
    [V: Into<Self>] Vec<V> => ListValue;
    [V: Into<Self>, const N: usize] [V; N] => ListValue;
    [K: Into<String>, V: Into<Self>] BTreeMap<K, V> => Struct;
}
#[cfg(feature = "std")]
collected! {
    [K: Into<String>, V: Into<Self>, H] std::collections::HashMap<K, V, H> => Struct;
}

/// `None` is `null`.
impl<V: Into<Self>> From<Option<V>> for Value {
    fn from(value: Option<V>) -> Self {
        value.map_or_else(|| NullValue::NullValue.into(), Into::into)
    }
}

impl<V: Into<Value>> FromIterator<V> for ListValue {
    fn from_iter<I: IntoIterator<Item = V>>(values: I) -> Self {
        let values = values.into_iter().map(Into::into).collect();
        Self { values }
    }
}

impl<K: Into<String>, V: Into<Value>> FromIterator<(K, V)> for Struct {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(members: I) -> Self {
        let members = members.into_iter();
        let fields = members
            .map(|(key, value)| (key.into(), value.into()))
            .collect();
        Self { fields }
    }
}
