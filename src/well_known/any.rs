//! A message of any type, with that type's name.

use alloc::string::String;
use alloc::vec::Vec;

use crate::index::Slot;
use crate::table::Node;
use crate::view::{name_of, node, open};
use crate::wire::{self, LEN};
use crate::{Decode, Encode, Message, RedactedDebug, Result, View, Visit, full_name, type_url};

/// An encoded message and the name of its type.
///
/// A type's name is the one in its `#[wire(name = "pkg.Name")]`, or else its Rust name. `Debug` shows the
/// URL and the length of the message, which may hold secrets.
///
/// ```
/// use wireview::well_known::{Any, Duration, Timestamp};
///
/// let any = Any::pack(&Duration { seconds: 3, nanos: 0 })?;
/// assert_eq!(any.type_url, "type.googleapis.com/google.protobuf.Duration");
/// assert!(any.is::<Duration>() && !any.is::<Timestamp>());
/// assert_eq!(any.unpack::<Duration>()?, Some(Duration { seconds: 3, nanos: 0 }));
/// assert_eq!(any.unpack::<Timestamp>()?, None);
/// # Ok::<(), wireview::Error>(())
/// ```
#[derive(
    View, Visit, Encode, Decode, RedactedDebug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord,
)]
#[wire(name = "google.protobuf.Any")]
pub struct Any {
    /// Any prefix, a slash, and the full name of the type.
    #[wire(1)]
    pub type_url: String,
    /// The message's bytes.
    #[wire(2)]
    pub value: Vec<u8>,
}

impl Any {
    /// Encodes `message` under the prefix `type.googleapis.com/`. It costs and fails as
    /// [`Encode::encode_to_vec`] does.
    pub fn pack<M: Message + Encode>(message: &M) -> Result<Self> {
        Ok(Self {
            type_url: type_url::<M>(),
            value: message.encode_to_vec()?,
        })
    }

    /// Whether the type URL ends in a slash and the name of `M`. The message is not read.
    ///
    /// ```
    /// use wireview::well_known::{Any, Duration, Timestamp};
    ///
    /// let any = Any::pack(&Duration::default())?;
    /// assert!(any.is::<Duration>() && !any.is::<Timestamp>());
    /// # Ok::<(), wireview::Error>(())
    /// ```
    pub fn is<M: Message>(&self) -> bool {
        Self::name_in(&self.type_url) == Some(full_name::<M>())
    }

    /// Decodes the message, or gives `None` if it is of another type. It costs and fails as
    /// [`Decode::decode`] does.
    pub fn unpack<M: Message + Decode>(&self) -> Result<Option<M>> {
        self.is::<M>().then(|| M::decode(&self.value)).transpose()
    }

    /// The full name that ends a type URL, if it has a slash and something after it.
    pub(crate) fn name_in(type_url: &str) -> Option<&str> {
        let (_, name) = type_url.rsplit_once('/')?;
        (!name.is_empty()).then_some(name)
    }

    /// The payload of an `Any`, given its slot, as a message one level down.
    pub(crate) fn payload<'s, 'a>(
        any: Node<'s, 'a>,
        slot: Slot,
        message_type: impl Into<crate::schema::MessageRef<'s>>,
    ) -> Result<Node<'s, 'a>> {
        Ok(Node::new(
            message_type,
            any.nested_source(wire::tag(2, LEN), slot)?,
        ))
    }
}

impl<'a> AnyView<'a> {
    /// As [`Any::is`]. Fails if the type URL is not UTF-8.
    pub fn is<M: Message>(&self) -> Result<bool> {
        Ok(Any::name_in(self.type_url()?) == Some(full_name::<M>()))
    }

    /// Reads the message in place, or gives `None` if it is of another type.
    ///
    /// It costs and fails as [`View::parse`] does, and the message counts as one level further down.
    ///
    /// ```
    /// use wireview::well_known::{Any, AnyView, BoolValue, BoolValueView};
    /// use wireview::{Encode, View};
    ///
    /// let bytes = Any::pack(&BoolValue::from(true))?.encode_to_vec()?;
    /// let inner: Option<BoolValueView> = AnyView::parse(&bytes)?.unpack()?;
    /// assert!(inner.unwrap().value());
    /// # Ok::<(), wireview::Error>(())
    /// ```
    pub fn unpack<V: View<'a>>(&self) -> Result<Option<V>> {
        if Any::name_in(self.type_url()?) != Some(name_of::<V>()) {
            return Ok(None);
        }
        let value = &<Self as View>::__TABLE.fields[1];
        let slot = value.slot.get(self.__parts().1);
        open(Any::payload(node(self), slot, V::__TABLE)?.source).map(Some)
    }
}
