//! serde's traits for the well-known types.
//!
//! They stand in structs that use serde's derives, and so must work in every format. One for people
//! gets their ProtoJSON. Any other gets their wire bytes, since bincode and the like cannot read a
//! value of a type that they were not told.

use serde::de::{self, Deserialize, Deserializer};
use serde::ser::{self, Serialize, Serializer};

use super::field_types::BytesVisitor;
use crate::json::Options;
use crate::well_known::*;
use crate::{Decode, Encode, Message};

/// A struct has no way to name the types that an `Any` may hold.
fn options() -> Options {
    Options::new().with_opaque_any(true)
}

fn serialize<M: Message + Encode, S: Serializer>(
    message: &M,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        return options().serialize(message, serializer);
    }
    serializer.serialize_bytes(&message.encode_to_vec().map_err(ser::Error::custom)?)
}

fn deserialize<'de, M: Message + Decode, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<M, D::Error> {
    if deserializer.is_human_readable() {
        // serde buffers the values of a flattened or tagged type, and then claims that any format is
        // one for people. So wire bytes can arrive here too.
        return options().read_serde(deserializer, true);
    }
    M::decode(&deserializer.deserialize_byte_buf(BytesVisitor)?).map_err(de::Error::custom)
}

macro_rules! implement {
    ($($message:ident $view:ident,)*) => {$(
        /// Its ProtoJSON in a format for people, and its wire bytes in any other.
        impl Serialize for $message {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize(self, serializer)
            }
        }

        /// As its struct.
        impl Serialize for $view<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for $message {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserialize(deserializer)
            }
        }
    )*};
}

implement! {
    Any AnyView,
    BoolValue BoolValueView,
    BytesValue BytesValueView,
    DoubleValue DoubleValueView,
    Duration DurationView,
    Empty EmptyView,
    FieldMask FieldMaskView,
    FloatValue FloatValueView,
    Int32Value Int32ValueView,
    Int64Value Int64ValueView,
    ListValue ListValueView,
    StringValue StringValueView,
    Struct StructView,
    Timestamp TimestampView,
    UInt32Value UInt32ValueView,
    UInt64Value UInt64ValueView,
    Value ValueView,
}

impl Serialize for NullValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

impl<'de> Deserialize<'de> for NullValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <()>::deserialize(deserializer).map(|()| Self::NullValue)
    }
}
