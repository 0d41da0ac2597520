//! A message that is read by a loaded type.

use core::fmt;

use super::holder::Holder;
use super::{Error, Field, MessageType, Unread, Value};
use crate::index::Slot;
use crate::schema::Label;
use crate::source::Source;
use crate::table::{Index, Node, Occurring, check};
use crate::{Limits, raw};

/// A view of one message, from [`MessageType::parse`]. It borrows the schema for `'s` and the
/// buffer for `'a`, and owns an index of 600 bytes, or more for a type of over 63 fields.
///
/// ```
#[doc = include_str!("example.md")]
/// let user = user_type.parse(b"\x08\x07\x78\x01")?;
/// user.validate()?;
/// assert!(matches!(user.get("id")?, Some(Value::I32(7))));
/// assert!(user.get("age").is_err());
/// assert_eq!(user.fields().count(), 1);
/// assert_eq!(user.unknown_fields().next().unwrap()?.number(), 15);
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone)]
pub struct Message<'s, 'a> {
    holder: Holder<'s, 'a>,
    index: Index,
}

impl<'s, 'a> Message<'s, 'a> {
    #[inline]
    pub(super) fn parse(
        ty: MessageType<'s>,
        buffer: &'a [u8],
        limits: Limits,
    ) -> Result<Self, Error> {
        let source =
            Source::root(buffer, limits).map_err(|error| Error::data(ty, buffer, error))?;
        let mut message = Self::index(Holder::root(ty, source))?;
        message.index.set_limits(limits);
        Ok(message)
    }

    /// As [`Message::parse`], for a message in which `required` fields may be absent at any depth.
    pub(super) fn parse_partial(
        ty: MessageType<'s>,
        buffer: &'a [u8],
        limits: Limits,
    ) -> Result<Self, Error> {
        let source =
            Source::root(buffer, limits).map_err(|error| Error::data(ty, buffer, error))?;
        let mut holder = Holder::root(ty, source);
        holder.node.message_type.registry = ty.schema.registry.partial();
        Self::index(holder)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn index(holder: Holder<'s, 'a>) -> Result<Self, Error> {
        // A copy leaves the holder free to stay in registers.
        let index = Index::of(&{ holder.node }).map_err(|error| holder.explain(error))?;
        Ok(Self { holder, index })
    }

    /// Its type.
    #[inline]
    pub fn message_type(&self) -> MessageType<'s> {
        self.holder.ty()
    }

    /// The value of the field with this name or JSON name; `None` if it is optional and absent.
    ///
    /// An absent list or map is empty, and an absent [`Implicit`](super::Label::Implicit) field is
    /// zero. A string costs its UTF-8 check, and a message what [`MessageType::parse`] costs.
    /// Fails if either finds a fault, or if the type has no such field.
    pub fn get(&self, name: &str) -> Result<Option<Value<'s, 'a>>, Error> {
        let ty = self.holder.ty();
        let field = ty.field(name).ok_or_else(|| {
            Error::schema(format_args!(
                "{} has no field named `{}`",
                ty.name(),
                name.escape_debug()
            ))
        })?;
        self.value_at(field.position)
    }

    /// As [`get`](Self::get), with no search. It fails too if the field belongs to another type.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let id = user_type.field("id").unwrap();
    /// assert_eq!(id.owner(), user_type);
    /// assert!(matches!(user_type.parse(b"\x08\x07")?.get_field(id)?, Some(Value::I32(7))));
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    #[inline]
    pub fn get_field(&self, field: Field<'_>) -> Result<Option<Value<'s, 'a>>, Error> {
        let ty = self.holder.ty();
        if field.owner != ty {
            self.expect_type(field.owner)?;
        }
        self.value_at(field.position)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value_at(&self, position: usize) -> Result<Option<Value<'s, 'a>>, Error> {
        let field = &self.holder.node.message_type.fields()[position];
        let absent = (field.label != Label::Optional).then_some(Slot::EMPTY);
        match self.index.slot(position).or(absent) {
            Some(slot) => Ok(Some(self.holder.read(field, slot)?)),
            None => Ok(None),
        }
    }

    /// The declared fields that occur in the message, in number order, each with what
    /// [`get`](Self::get) gives for it.
    #[inline]
    pub fn fields(
        &self,
    ) -> impl Iterator<Item = Result<(Field<'s>, Value<'s, 'a>), Error>> + Clone {
        Fields {
            holder: &self.holder,
            occurring: self.index.fields(&self.holder.node),
        }
    }

    /// The fields that the type does not claim, in wire order, as
    /// [`View::unknown_fields`](crate::View::unknown_fields) finds them. It costs one pass.
    pub fn unknown_fields<'m>(
        &'m self,
    ) -> impl Iterator<Item = Result<raw::Field<'a>, Error>> + Clone {
        let holder = self.holder;
        let buffer = holder.node.source.buffer;
        let node: Node<'m, 'm> = holder.node;
        node.unknown_fields().map(move |found| match found {
            // The iterator ties its fields to the schema too, but they need only the buffer.
            Ok(field) => Ok(raw::Field {
                buffer,
                record: field.record,
                depth: field.depth,
            }),
            Err(error) => Err(holder.explain(error)),
        })
    }

    /// Checks everything, at every depth, without allocating. Once it has passed, no read fails.
    pub fn validate(&self) -> Result<(), Error> {
        check::validate(self.node()).map_err(|error| self.holder.explain(error))
    }

    /// Its bytes, unless it is the merge of several occurrences.
    pub fn as_bytes(&self) -> Option<&'a [u8]> {
        let source = self.holder.node.source;
        source.span().map(|span| span.of(source.buffer))
    }

    /// The same message, to visit.
    #[inline]
    pub fn unread(&self) -> Unread<'s, 'a> {
        Unread::of(self.holder)
    }

    pub(super) fn expect_type(&self, expected: MessageType<'_>) -> Result<(), Error> {
        match self.holder.ty() {
            found if found == expected => Ok(()),
            found if found.name() == expected.name() => Err(Error::schema(format_args!(
                "expected a {expected:?}, found one of another schema"
            ))),
            found => Err(Error::schema(format_args!(
                "expected a {expected:?}, found a {found:?}"
            ))),
        }
    }

    /// Those that it was parsed with. A nested message keeps only what is left of the depth.
    pub(super) fn limits(&self) -> Limits {
        (self.index.limits().unwrap_or_default()).with_max_depth(self.holder.node.source.depth())
    }

    pub(super) fn holder(&self) -> Holder<'s, 'a> {
        self.holder
    }

    pub(super) fn node(&self) -> Node<'s, 'a> {
        self.holder.node
    }
}

#[derive(Clone)]
struct Fields<'m, 's, 'a> {
    holder: &'m Holder<'s, 'a>,
    occurring: Occurring<'m, 's, 'a>,
}

impl<'s, 'a> Iterator for Fields<'_, 's, 'a> {
    type Item = Result<(Field<'s>, Value<'s, 'a>), Error>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        let (owner, held) = (self.holder.ty(), self.occurring.next()?);
        let position = held.position;
        Some(match self.holder.read(held.field, held.slot) {
            Ok(value) => Ok((Field { owner, position }, value)),
            Err(error) => Err(error),
        })
    }
}

impl fmt::Debug for Message<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.node().fmt(f)
    }
}
