//! Building an owned message out of nothing but the calls to its visitor.

use wireview::{Limits, Message, Result, UnknownFields, Unread, View};

use crate::Rebuild;

/// A message with a oneof, whose field has the type `O`.
pub trait Holds<O> {
    /// That field.
    fn place(&mut self) -> &mut O;
}

/// Visits a message at every depth, and keeps all that it is given.
pub fn fill<'a, M: Rebuild<Unread<'a, M>>>(buffer: &'a [u8]) -> Result<M> {
    M::rebuild(Unread::new(buffer)?, buffer)
}

/// What a visitor is not given, from a view.
pub fn unknown_fields_of<M: Message>(message: Unread<'_, M>) -> Result<UnknownFields> {
    let (bytes, limits) = (message.as_bytes(), Limits::new().with_max_depth(u16::MAX));
    UnknownFields::rebuild(M::View::parse_with(bytes, limits)?.unknown_fields(), bytes)
}

impl<'a, M: Rebuild<Unread<'a, M>>> Rebuild<Unread<'a, M>, Box<M>> for Box<M> {
    fn rebuild(message: Unread<'a, M>, buffer: &[u8]) -> Result<Self> {
        M::rebuild(message, buffer).map(Box::new)
    }
}
