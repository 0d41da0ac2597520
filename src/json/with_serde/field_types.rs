//! serde's traits for the types that stand in generated structs, so that those can use serde's derives.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Unexpected, Visitor};
use serde::{Serialize, Serializer};

use crate::{Enum, Open, UnknownFields};

/// Its number, as prost's `i32` would be.
impl<K: Enum> Serialize for Open<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i32(self.number())
    }
}

/// Any `i32`. A format for people may also have a name from the schema.
impl<'de, K: Enum> Deserialize<'de> for Open<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(OpenVisitor(PhantomData)),
            false => deserializer.deserialize_i32(OpenVisitor(PhantomData)),
        }
    }
}

struct OpenVisitor<K>(PhantomData<K>);

impl<K: Enum> Visitor<'_> for OpenVisitor<K> {
    type Value = Open<K>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a 32-bit integer or a name of {}", K::__TABLE.name)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Open<K>, E> {
        (number.try_into().map(Open::from_number))
            .map_err(|_| E::invalid_value(Unexpected::Signed(number), &self))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Open<K>, E> {
        (number.try_into().map(Open::from_number))
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }

    /// A number is a string too where it is the key of a map.
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Open<K>, E> {
        let number = K::__TABLE
            .number_in_json(name)
            .or_else(|| name.parse().ok());
        (number.map(Open::from_number))
            .ok_or_else(|| E::invalid_value(Unexpected::Str(name), &self))
    }
}

/// An `Option` of its wire bytes, which is `None` if there are none. So input may leave the field out.
impl Serialize for UnknownFields {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (!self.is_empty())
            .then_some(self.as_bytes())
            .serialize(serializer)
    }
}

/// Fails unless the bytes are whole, well-formed fields.
impl<'de> Deserialize<'de> for UnknownFields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = Option::<Vec<u8>>::deserialize(deserializer)?;
        Self::from_wire(bytes.unwrap_or_default()).map_err(de::Error::custom)
    }
}

/// Takes bytes in either of serde's forms.
pub(super) struct BytesVisitor;

impl<'de> Visitor<'de> for BytesVisitor {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a protobuf message")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, elements: A) -> Result<Vec<u8>, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(elements))
    }
}
