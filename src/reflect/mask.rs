//! A field mask for a loaded type.

use alloc::vec::Vec;

use super::{Error, Message, MessageType};
use crate::mask::{self, Selection};

/// A field mask that has been checked against a loaded type. Its methods work, cost and fail as those
/// of [`mask::Mask`] do, and also fail for a message of another type.
///
/// ```
#[doc = include_str!("example.md")]
/// let mask = wireview::reflect::Mask::new(user_type, ["tags"])?;
/// let user = user_type.parse(b"\x08\x07\x12\x01a")?;
/// assert_eq!(mask.project(&user)?, b"\x12\x01a");
/// assert_eq!(mask.update(&user, &user)?, b"\x08\x07\x12\x01a\x12\x01a");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mask<'s> {
    ty: MessageType<'s>,
    selection: Selection,
}

impl<'s> Mask<'s> {
    /// Checks the paths against `ty`. No path can name an extension.
    pub fn new(
        ty: MessageType<'s>,
        paths: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Self, mask::Error> {
        Selection::new(ty.handle(), paths).map(|selection| Self { ty, selection })
    }

    /// Whether there are no paths, so that nothing is selected.
    pub fn is_empty(&self) -> bool {
        self.selection.is_empty()
    }

    /// Makes [`update`](Self::update) replace a message at the end of a path, instead of merging into it.
    #[must_use]
    pub fn with_replace_messages(mut self, replace: bool) -> Self {
        self.selection.replaces_messages = replace;
        self
    }

    /// Makes [`update`](Self::update) replace a list or a map, instead of adding to it.
    #[must_use]
    pub fn with_replace_repeated(mut self, replace: bool) -> Self {
        self.selection.replaces_repeated = replace;
        self
    }

    /// The encoding of a message with only the selected fields.
    pub fn project(&self, message: &Message<'_, '_>) -> Result<Vec<u8>, Error> {
        message.expect_type(self.ty)?;
        let projected = self.selection.project(message.node());
        projected.map_err(|error| message.holder().explain(error))
    }

    /// The encoding of `destination` with the selected fields taken from `source`.
    pub fn update(
        &self,
        destination: &Message<'_, '_>,
        source: &Message<'_, '_>,
    ) -> Result<Vec<u8>, Error> {
        for message in [destination, source] {
            message.expect_type(self.ty)?;
            message.validate()?;
        }
        let updated = self.selection.update(destination.node(), source.node());
        updated.map_err(|error| destination.holder().explain(error))
    }
}
