//! ProtoJSON through any serde format.

mod field_types;
mod well_known;

use core::cell::Cell;

use serde::{Deserializer, Serializer};

use super::options::Options;
use crate::format::Printable;
use crate::{Decode, Encode, Message, View};

/// Gives a view, a `Shared` or an owned message to any serializer, in the shape of ProtoJSON.
///
/// `#[wire(serde)]` implements `Serialize` by it. For a message without that option, put
/// `#[serde(with = "wireview::json")]` on the field that holds it.
///
/// No tree is built, and every map and sequence comes with its length. An owned message is encoded
/// first. It fails as [`to_string`](super::to_string) does, and if the serializer does.
/// The options are those that `#[wire(serde = ...)]` names. In generated code they let an `Any` hold
/// any message of the same run.
///
/// ```
/// # #[derive(wireview::View)]
/// # struct User { #[wire(1)] user_id: i64 }
/// use wireview::{View, json};
///
/// let mut text = Vec::new();
/// json::serialize(&UserView::parse(b"\x08\x07")?, &mut serde_json::Serializer::new(&mut text))?;
/// assert_eq!(text, br#"{"userId":"7"}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn serialize<M: Message + Encode, S: Serializer>(
    message: &M,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    M::View::__serde_options().serialize(message, serializer)
}

/// Reads an owned message from any deserializer, in the shape of ProtoJSON.
///
/// `#[wire(serde)]` implements `Deserialize` by it. The format must say what its values are, as JSON,
/// YAML, TOML, CBOR and MessagePack do, and bincode does not.
///
/// It costs and fails as [`from_str`](super::from_str) does, and fails if the deserializer does.
///
/// ```
/// # #[derive(wireview::View, wireview::Decode)]
/// # struct User { #[wire(1)] user_id: i64 }
/// let user: User = wireview::json::deserialize(serde_json::json!({"userId": "7"}))?;
/// assert_eq!(user.user_id, 7);
/// # Ok::<(), serde_json::Error>(())
/// ```
pub fn deserialize<'de, M: Message + Decode, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<M, D::Error> {
    M::View::__serde_options().deserialize(deserializer)
}

impl Options {
    /// [`serialize`] with these options. The indent is left to the serializer.
    pub fn serialize<M: Message + Encode, S: Serializer>(
        &self,
        message: &M,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let mut serializer = Some(serializer);
        let outcome = Printable::of(message, self.limits, |message| {
            Ok::<_, crate::Error>(
                serializer
                    .take()
                    .map(|serializer| self.print_serde(message, serializer, &Cell::new(None))),
            )
        });
        let outcome = outcome.map_err(serde::ser::Error::custom)?;
        outcome.unwrap_or_else(|| Err(serde::ser::Error::custom("the message showed itself twice")))
    }

    /// [`deserialize`] with these options.
    pub fn deserialize<'de, M: Message + Decode, D: Deserializer<'de>>(
        &self,
        deserializer: D,
    ) -> Result<M, D::Error> {
        self.read_serde(deserializer, false)
    }
}

/// As [`serialize`].
#[cfg(feature = "bytes")]
impl<M: Message> serde::Serialize for crate::Shared<M> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self, serializer)
    }
}

impl<'a, V: crate::View<'a> + Message> serde::Serialize for crate::Validated<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self, serializer)
    }
}
