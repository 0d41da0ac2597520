//! A message of a loaded type, before it is read. `visit` has the rest of its methods.

use alloc::{borrow::Cow, vec::Vec};
use core::fmt;

use super::holder::Holder;
use super::{Error, Message, MessageType};
use crate::Limits;
use crate::source::Source;
use crate::table::{check, gather, rewrite};

/// The bytes of a message of a loaded type, of which nothing has been read or checked.
///
/// [`visit`](Self::visit) it to get every field, [`parse`](Self::parse) it to get a few, or drop it to
/// skip it. [`Visitor`](super::Visitor) has an example.
#[derive(Clone, Copy)]
pub struct Unread<'s, 'a> {
    pub(super) holder: Holder<'s, 'a>,
    pub(super) is_merged: bool,
}

impl<'s, 'a> Unread<'s, 'a> {
    /// The message of this type that fills `buffer`. Fails only if that has 2 GiB or more.
    #[inline]
    pub fn new(message_type: MessageType<'s>, buffer: &'a [u8]) -> Result<Self, Error> {
        Self::new_with(message_type, buffer, Limits::new())
    }

    /// As [`new`](Self::new), with other limits. Nested messages inherit them.
    #[inline]
    pub fn new_with(
        message_type: MessageType<'s>,
        buffer: &'a [u8],
        limits: Limits,
    ) -> Result<Self, Error> {
        let source = Source::root(buffer, limits)
            .map_err(|error| Error::data(message_type, buffer, error))?;
        Ok(Self::of(Holder::root(message_type, source)))
    }

    #[inline(always)]
    pub(super) fn of(holder: Holder<'s, 'a>) -> Self {
        Self {
            holder,
            is_merged: false,
        }
    }

    /// The same message, whose visits give Google's values for any valid input, at every depth.
    ///
    /// Each message is indexed first, which takes about twice the time. Fields then come in number order: a
    /// singular one once, and of a map the last entry of each key, in key order.
    #[must_use]
    pub fn merged(self) -> Self {
        Self {
            is_merged: true,
            ..self
        }
    }

    /// Its type.
    #[inline]
    pub fn message_type(&self) -> MessageType<'s> {
        self.holder.ty()
    }

    /// Where its bytes start in the outermost buffer.
    #[inline]
    pub fn offset(&self) -> usize {
        self.holder.node.source.start()
    }

    /// How many levels of messages may lie below it.
    #[inline]
    pub fn max_depth(&self) -> u16 {
        self.holder.node.source.depth()
    }

    /// Its bytes. It copies only a message that is the merge of several occurrences.
    #[inline]
    pub fn to_bytes(&self) -> Cow<'a, [u8]> {
        let node = self.holder.node;
        match node.source.span() {
            Some(span) => span.of(node.source.buffer).into(),
            None => node.fragment_bytes().flatten().copied().collect(),
        }
    }

    /// Validates it, and gives a copy in which no message is split, at any depth.
    ///
    /// That takes linear time for any input, and so serves where reading fails with
    /// [`TooManySplits`](crate::ErrorKind::TooManySplits).
    pub fn to_joined(&self) -> Result<Vec<u8>, Error> {
        let node = self.holder.node;
        (check::occurrences::<false>(node).and_then(|_| rewrite::joined(&node)))
            .map_err(|error| self.holder.explain(error))
    }

    /// Checks it as `decode` does, which takes some valid messages that views refuse.
    pub(super) fn check(&self) -> Result<(), Error> {
        let node = self.holder.node;
        let outcome = check::occurrences::<false>(node).and_then(|is_decided| match is_decided {
            true => Ok(()),
            false => gather::check_required(node, None, usize::MAX),
        });
        outcome.map_err(|error| self.holder.explain(error))
    }

    /// Indexes it. That costs and fails as [`MessageType::parse`] does.
    #[inline]
    pub fn parse(self) -> Result<Message<'s, 'a>, Error> {
        Message::index(self.holder)
    }
}

/// Shows only the type, since the bytes may hold secrets.
impl fmt::Debug for Unread<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Unread({:?})", self.message_type())
    }
}
