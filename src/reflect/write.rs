//! Writing a message of a loaded type, field by field.

use alloc::vec::Vec;
use core::fmt;

use super::fit::{Fitted, fit};
use super::{Error, Field, Message, MessageType, Unread, Value};
use crate::Limits;
use crate::encode::writer::{self, Opened, Overflow, Target};
use crate::index::SlotId;
use crate::schema::Label;
use crate::table::rewrite;
use crate::table::visit::Seen;

/// Writes the fields of one message in the order in which it gets them. It is the fastest way to write by a
/// loaded type, and comes from [`MessageType::write`].
///
/// ```
#[doc = include_str!("example.md")]
/// let field = |name| user_type.field(name).unwrap();
/// let mut bytes = Vec::new();
/// user_type.write(&mut bytes, wireview::Limits::new(), |user| {
///     user.value(field("id"), 7)?;
///     user.value(field("role"), "ADMIN")?;
///     user.message(field("scores"), |entry| {
///         let [key, value] = [1, 2].map(|number| entry.message_type().field_by_number(number).unwrap());
///         entry.value(key, "go")?;
///         entry.value(value, 9)
///     })
/// })?;
/// assert_eq!(bytes, b"\x08\x07\x18\x01\x22\x06\x0a\x02go\x10\x09");
/// # Ok::<(), wireview::reflect::Error>(())
/// ```
pub struct Writer<'w, 's> {
    out: &'w mut dyn Out,
    ty: MessageType<'s>,
    given: &'w mut Given,
}

/// The singular fields and the oneofs that have a value.
#[derive(Default)]
struct Given {
    fields: Seen,
    oneofs: Seen,
    further: Vec<u64>,
}

impl Given {
    /// Says whether `field` can take a value.
    #[inline]
    fn insert(&mut self, field: Field<'_>) -> bool {
        match field.entry().slot {
            _ if field.entry().label.is_list() => true,
            SlotId::Oneof(nth) => self.oneofs.insert(nth as usize, 1, &mut self.further),
            SlotId::Field { .. } => self.fields.insert(field.position, 0, &mut self.further),
        }
    }
}

impl<'s> MessageType<'s> {
    /// Appends to `out` the message whose fields `write` gives. It fails, and leaves `out` as it was, if
    /// `write` does, if a `required` field is absent, or if the message passes a limit.
    pub fn write<E: From<Error>>(
        self,
        out: &mut Vec<u8>,
        limits: Limits,
        write: impl FnOnce(&mut Writer<'_, 's>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (start, mut outcome) = (out.len(), Ok(()));
        let finished = writer::Writer::append(out, limits.max_depth(), |out| {
            outcome = Writer::fill(out, self, write);
            Ok(())
        });
        (outcome.and_then(|()| finished.map_err(|overflow| self.overflow(overflow).into())))
            .inspect_err(|_| out.truncate(start))
    }

    #[cold]
    fn overflow(self, overflow: Overflow) -> Error {
        Error::data(self, &[], overflow.into())
    }
}

impl<'s> Message<'s, '_> {
    /// Appends to `out` a copy of the message with other values in `fields`, and in their oneofs. `write` is called for
    /// each of `fields`, and gives that one its new values, or none.
    ///
    /// All else is copied unread, unknown fields included. It fails as [`MessageType::write`] does.
    ///
    /// ```
    #[doc = include_str!("example.md")]
    /// let (user, mut bytes) = (user_type.parse(b"\x08\x07\x18\x01")?, Vec::new());
    /// user.patch(&mut bytes, &[user_type.field("id").unwrap()], |id, user| user.value(id, 9))?;
    /// assert_eq!(bytes, b"\x08\x09\x18\x01");
    /// # Ok::<(), wireview::reflect::Error>(())
    /// ```
    pub fn patch<E: From<Error>>(
        &self,
        out: &mut Vec<u8>,
        fields: &[Field<'s>],
        mut write: impl FnMut(Field<'s>, &mut Writer<'_, 's>) -> Result<(), E>,
    ) -> Result<(), E> {
        fields
            .iter()
            .try_for_each(|field| self.expect_type(field.owner))?;
        let (ty, start, mut outcome) = (self.message_type(), out.len(), Ok(()));
        let is_changed = |field: &Field<'_>| {
            fields
                .iter()
                .any(|named| named.entry().slot == field.entry().slot)
        };
        let changed = Vec::from_iter(ty.fields().filter(is_changed).map(Field::position));
        let mut given = Given::default();
        let put = |position, out: &mut writer::Writer<'_, '_>| {
            let field = Field {
                owner: ty,
                position,
            };
            if outcome.is_ok() && fields.contains(&field) {
                let mut writer = Writer {
                    out,
                    ty,
                    given: &mut given,
                };
                outcome = write(field, &mut writer).and_then(|()| Ok(writer.require(field)?));
            }
            Ok(())
        };
        let copied = writer::Writer::append(out, self.limits().max_depth(), |out| {
            rewrite::splice(&self.node(), &changed, put, out)
        });
        (outcome.and_then(|()| copied.map_err(|error| self.holder().explain(error).into())))
            .inspect_err(|_| out.truncate(start))
    }
}

impl<'s> Writer<'_, 's> {
    #[inline]
    fn fill<E: From<Error>>(
        out: &mut dyn Out,
        ty: MessageType<'s>,
        write: impl FnOnce(&mut Writer<'_, 's>) -> Result<(), E>,
    ) -> Result<(), E> {
        let given = &mut Given::default();
        let mut writer = Writer { out, ty, given };
        write(&mut writer)?;
        if ty.handle().required() > 0 {
            ty.fields().try_for_each(|field| writer.require(field))?;
        }
        Ok(())
    }

    /// Fails if `field` is required, and has no value.
    fn require(&mut self, field: Field<'s>) -> Result<(), Error> {
        match field.entry().label == Label::Required && self.given.insert(field) {
            true => Err(Error::schema(format_args!(
                "the required field {field:?} has no value"
            ))),
            false => Ok(()),
        }
    }

    /// The type of the message.
    pub fn message_type(&self) -> MessageType<'s> {
        self.ty
    }

    /// Writes the value of a singular field, or one element of a list. It takes what
    /// [`Editor::set`](super::Editor::set) does, and refuses a message that `decode` would refuse.
    ///
    /// Fails if the value does not fit, if the field is of another type, or if it or its oneof has a value already.
    #[inline]
    pub fn value<'t, 'a>(
        &mut self,
        field: Field<'s>,
        value: impl Into<Value<'t, 'a>>,
    ) -> Result<(), Error> {
        self.put(field, &value.into())
    }

    fn put(&mut self, field: Field<'s>, value: &Value<'_, '_>) -> Result<(), Error> {
        let (fitted, target) = (fit(field, value)?, self.claim(field)?);
        let written = match fitted {
            Fitted::Bits(bits) => self.out.number(target, bits),
            Fitted::Bytes(bytes) => self.out.bytes(target, bytes),
            Fitted::Message(ty, bytes) => {
                let limits = Limits::new().with_max_depth(self.out.depth().saturating_sub(1));
                Unread::new_with(ty, &bytes, limits)?.check()?;
                self.out.encoded(target, &bytes)
            }
        };
        written.map_err(|overflow| self.ty.overflow(overflow))
    }

    /// Writes a message or a group, whose fields `write` gives. For a map that is one entry.
    ///
    /// It fails as [`value`](Self::value) and [`MessageType::write`] do. Pass such an error on, since the
    /// message then lacks fields.
    #[inline]
    pub fn message<E: From<Error>>(
        &mut self,
        field: Field<'s>,
        write: impl FnOnce(&mut Writer<'_, 's>) -> Result<(), E>,
    ) -> Result<(), E> {
        if !field.entry().ty.is_message() {
            let problem = alloc::format!(
                "{field:?} has the type {}, which has no fields",
                field.kind()
            );
            return Err(Error::schema(problem).into());
        }
        let (target, ty) = (self.claim(field)?, self.ty);
        let opened = self
            .out
            .open(target)
            .map_err(|overflow| ty.overflow(overflow))?;
        let outcome = Self::fill(self.out, field.message_type(), write);
        let closed = self
            .out
            .close(opened)
            .map_err(|overflow| ty.overflow(overflow));
        outcome.and_then(|()| Ok(closed?))
    }

    #[inline]
    fn claim(&mut self, field: Field<'s>) -> Result<Target<'s>, Error> {
        match field.owner == self.ty && self.given.insert(field) {
            true => Ok(Target::at(self.ty.handle(), field.position)),
            false => Err(self.refusal(field)),
        }
    }

    #[cold]
    fn refusal(&self, field: Field<'_>) -> Error {
        match field.oneof() {
            _ if field.owner != self.ty => {
                Error::schema(format_args!("{field:?} is no field of this {:?}", self.ty))
            }
            Some(oneof) => Error::schema(format_args!(
                "{field:?} is a second value for the oneof `{oneof}`"
            )),
            None => Error::schema(format_args!("{field:?} has a value already")),
        }
    }
}

impl fmt::Debug for Writer<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Writer({:?})", self.ty)
    }
}

/// The table's writer, without the lifetimes of its buffer.
trait Out {
    fn depth(&self) -> u16;
    fn number(&mut self, target: Target<'_>, bits: u64) -> Result<(), Overflow>;
    fn bytes(&mut self, target: Target<'_>, bytes: &[u8]) -> Result<(), Overflow>;
    fn encoded(&mut self, target: Target<'_>, message: &[u8]) -> Result<(), Overflow>;
    fn open(&mut self, target: Target<'_>) -> Result<Opened, Overflow>;
    fn close(&mut self, opened: Opened) -> Result<(), Overflow>;
}

impl Out for writer::Writer<'_, '_> {
    fn depth(&self) -> u16 {
        self.depth()
    }

    fn number(&mut self, target: Target<'_>, bits: u64) -> Result<(), Overflow> {
        self.number(target, bits)
    }

    fn bytes(&mut self, target: Target<'_>, bytes: &[u8]) -> Result<(), Overflow> {
        self.bytes(target, bytes)
    }

    fn encoded(&mut self, target: Target<'_>, message: &[u8]) -> Result<(), Overflow> {
        self.message(target, |out| writer::Writer::encoded(out, message))
    }

    fn open(&mut self, target: Target<'_>) -> Result<Opened, Overflow> {
        self.open(target)
    }

    fn close(&mut self, opened: Opened) -> Result<(), Overflow> {
        self.close(opened)
    }
}
