//! A loaded schema, and its message and enum types.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::{fmt, ptr};

use super::load::{self, Details};
use super::{Error, Field, Message};
use crate::descriptor;
use crate::schema::arena::OwnedRegistry;
use crate::schema::{MessageRef, Registry, Table};
use crate::source::Source;
use crate::table::{FieldPath, Node};
use crate::well_known::tables::has_well_known_fields;
use crate::wire::Raw;
use crate::{ErrorKind, Limits, raw};

/// The types of a descriptor set. It keeps nothing of the bytes that it was loaded from.
///
/// ```
#[doc = include_str!("example.md")]
/// let names: Vec<_> = schema.messages().map(|message| message.name()).collect();
/// assert_eq!(names, ["User"]);
/// assert!(Schema::load(b"syntax = 'proto3';").is_err());
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
pub struct Schema {
    pub(super) registry: OwnedRegistry,
    details: Vec<Details>,
    pub(super) model: descriptor::Pool,
}

impl Schema {
    /// Loads an encoded `FileDescriptorSet`, in time and memory close to linear in its size.
    ///
    /// The files may come in any order, and may use proto2, proto3 and editions 2023, 2024 and 2026.
    /// Fails if the set is malformed, contradicts itself, or lacks a type that it refers to. So it
    /// refuses duplicate names and numbers, defaults that do not fit, full names above 1,024 bytes and
    /// declarations nested about 100 deep. It does not apply protoc's other rules, such as reserved numbers.
    pub fn load(descriptor_set: &[u8]) -> Result<Self, Error> {
        let model = descriptor::Pool::resolve(descriptor_set).map_err(Error::schema)?;
        Ok(Self::of_model(model))
    }

    pub(super) fn of_model(model: descriptor::Pool) -> Self {
        let (registry, details) = load::tables(&model);
        Self {
            registry,
            details,
            model,
        }
    }

    /// The message with this full name, such as `shop.Order`, by a logarithmic search.
    pub fn message(&self, full_name: &str) -> Option<MessageType<'_>> {
        Some(self.at(self.registry().position(full_name)?))
    }

    /// The type that the URL in an `Any` names: a message of the schema, or else a well-known type.
    pub fn message_at_url(&self, type_url: &str) -> Option<MessageType<'_>> {
        let name = type_url.rsplit('/').next()?;
        (self.message(name))
            .or_else(|| crate::well_known::tables::named(name).map(MessageType::derived))
    }

    /// Every message in the order of their names, nested ones included and map entries left out.
    pub fn messages(&self) -> impl Iterator<Item = MessageType<'_>> + Clone {
        (self.registry().by_name.iter()).map(|&id| self.at(id as usize))
    }

    /// The message at this position in the registry.
    pub(super) fn at(&self, id: usize) -> MessageType<'_> {
        MessageType {
            schema: self,
            table: &self.registry().messages[id],
        }
    }

    #[inline]
    pub(super) fn registry(&self) -> &Registry<'_> {
        self.registry.get()
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.messages()).finish()
    }
}

/// A message type of a [`Schema`]. Two are equal if they are the same type of the same schema.
///
/// The extensions that the schema declares for it count among its fields, with names in brackets:
/// `[package.name]`.
///
/// ```
#[doc = include_str!("example.md")]
/// let numbers: Vec<_> = user_type.fields().map(|field| field.number()).collect();
/// assert_eq!(numbers, [1, 2, 3, 4]);
/// assert_eq!(user_type.field("tags"), user_type.field_by_number(2));
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct MessageType<'s> {
    pub(super) schema: &'s Schema,
    pub(super) table: &'s Table<'s>,
}

impl<'s> MessageType<'s> {
    /// The full name, such as `shop.Order`.
    pub fn name(self) -> &'s str {
        self.table().names.message
    }

    /// The fields in number order.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'s>> + Clone {
        (0..self.table().fields.len()).map(move |position| Field {
            owner: self,
            position,
        })
    }

    /// The field with this name, or else with this JSON name, by a logarithmic search. That of a
    /// derived type is linear.
    pub fn field(self, name: &str) -> Option<Field<'s>> {
        let fields = self.table.fields.iter();
        let position = match self.details() {
            Some(details) => *details.positions.get(name)?,
            None => (fields.clone().position(|field| field.names.field == name))
                .or_else(|| fields.clone().position(|field| field.json_name == name))?,
        };
        Some(Field {
            owner: self,
            position,
        })
    }

    /// The field that an occurrence in a message of this type belongs to, and the occurrence as that sees it.
    /// The two differ only for an item of a MessageSet, which is opened. `None` for an unknown number, or a
    /// wire type that the field does not take.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let mut occurrences = wireview::raw::fields(b"\x08\x07\x0a\x00");
    /// assert_eq!(user_type.field_of(occurrences.next().unwrap()?).unwrap().0.name(), "id");
    /// assert!(user_type.field_of(occurrences.next().unwrap()?).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn field_of(self, occurrence: raw::Field<'_>) -> Option<(Field<'s>, raw::Field<'_>)> {
        let source = Source::contiguous(occurrence.buffer, Raw::ZERO, occurrence.depth);
        let (node, record) = (Node::new(self.handle(), source), occurrence.record);
        let (position, record) = node
            .claim_item(record.tag, record.value)
            .or_else(|| node.claim(record))?;
        Some((
            Field {
                owner: self,
                position,
            },
            raw::Field {
                record,
                ..occurrence
            },
        ))
    }

    /// The field with this number, by a logarithmic search at worst.
    pub fn field_by_number(self, number: u32) -> Option<Field<'s>> {
        let position = self.handle().position(number)?;
        Some(Field {
            owner: self,
            position,
        })
    }

    /// The way to the innermost field that holds the byte at `offset` of a message of this type, as an
    /// [`Error`] has it. It costs a walk from the root.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// assert_eq!(user_type.path_at(b"\x12\x03new\x12\x03vip", 8), "tags[1]");
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    pub fn path_at(self, buffer: &[u8], offset: usize) -> String {
        let there = crate::Error::new(ErrorKind::Truncated, offset);
        FieldPath::new(self.handle(), buffer, there).to_string()
    }

    /// Indexes the message in `buffer`: one pass over its own fields.
    ///
    /// Fails if those fields are malformed or a required one is absent. What lies inside them is
    /// checked when it is read, or by [`Message::validate`].
    #[inline]
    pub fn parse<'a>(self, buffer: &'a [u8]) -> Result<Message<'s, 'a>, Error> {
        self.parse_with(buffer, Limits::new())
    }

    /// As [`parse`](Self::parse), with other limits.
    #[inline]
    pub fn parse_with<'a>(
        self,
        buffer: &'a [u8],
        limits: Limits,
    ) -> Result<Message<'s, 'a>, Error> {
        Message::parse(self, buffer, limits)
    }

    #[inline]
    pub(super) fn table(self) -> &'s Table<'s> {
        self.table
    }

    /// Its index in the model, unless it is a derived type.
    pub(super) fn id(self) -> Option<usize> {
        position_in(self.schema.registry().messages, self.table)
    }

    pub(super) fn details(self) -> Option<&'s Details> {
        Some(&self.schema.details[self.id()?])
    }

    /// Its name without the package, such as `Timestamp`, if it has the name and the fields of a well-known type.
    pub fn well_known_name(self) -> Option<&'s str> {
        let name = self.name().strip_prefix("google.protobuf.")?;
        has_well_known_fields(self.handle()).then_some(name)
    }

    #[inline]
    pub(super) fn handle(self) -> MessageRef<'s> {
        MessageRef {
            table: self.table(),
            registry: self.schema.registry(),
        }
    }
}

impl PartialEq for MessageType<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.table(), other.table())
    }
}

impl Eq for MessageType<'_> {}

impl fmt::Debug for MessageType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Which of `all` is the very `one`.
pub(super) fn position_in<T>(all: &[T], one: &T) -> Option<usize> {
    let offset = ptr::from_ref(one).addr().wrapping_sub(all.as_ptr().addr());
    Some(offset / size_of::<T>()).filter(|&position| position < all.len())
}
