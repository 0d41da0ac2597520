//! Writing a message by its table.
//!
//! A caller hands over values, and the table decides their form: the wire type, whether a zero is
//! left out, whether numbers are packed, and whether a message is a group or an item of a MessageSet.

use alloc::vec::Vec;

use crate::encode::{Sink, Stop, VecSink, item};
use crate::schema::integer::integer_bits;
use crate::schema::{Field, Label, Layout, MessageRef, Type};
use crate::table::{Node, Value};
use crate::wire::{self, END_GROUP, MAX_LEN, START_GROUP};
use crate::{Error, ErrorKind};

#[cfg(feature = "json")]
pub(crate) mod prepared;

/// A field, and the message that has it.
#[derive(Clone, Copy)]
pub(crate) struct Target<'s> {
    pub(crate) message_type: MessageRef<'s>,
    pub(crate) field: &'s Field<'s>,
}

impl<'s> Target<'s> {
    #[inline]
    pub(crate) fn at(message_type: MessageRef<'s>, position: usize) -> Self {
        let field = &message_type.fields()[position];
        Self {
            message_type,
            field,
        }
    }

    /// The type of its messages, or of its entries.
    #[cfg(feature = "_registry")]
    #[inline]
    pub(crate) fn inner(self) -> MessageRef<'s> {
        self.message_type.message_of(self.field)
    }

    /// Whether a zero or an empty string is written. Only a field without presence leaves it out, and
    /// even that not as the key or the value of a map's entry.
    #[inline]
    pub(crate) fn keeps_zero(self) -> bool {
        self.field.label != Label::Implicit || self.message_type.table.layout == Layout::MapEntry
    }
}

/// The limit that writing has passed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Overflow {
    Depth,
    Size,
}

/// A `VecSink` stops by itself only when the message reaches 2 GiB.
impl From<Stop> for Overflow {
    fn from(_: Stop) -> Self {
        Self::Size
    }
}

impl From<Overflow> for Error {
    fn from(overflow: Overflow) -> Self {
        match overflow {
            Overflow::Depth => Self::new(ErrorKind::TooDeep, 0),
            Overflow::Size => Self::new(ErrorKind::TooLarge, MAX_LEN),
        }
    }
}

/// Writes fields in the order in which it gets them.
pub(crate) struct Writer<'w, 'v> {
    sink: &'w mut VecSink<'v>,
    /// How many levels may still lie below the message that is being written.
    depth: u16,
    /// The field whose packed run is open, or zero. The run ends when anything else is written.
    run_of: u32,
    run_start: usize,
}

impl Writer<'_, '_> {
    /// Collects the message that `write` writes, which may have `depth` levels below it.
    pub(crate) fn collect<E: From<Overflow>>(
        depth: u16,
        write: impl FnOnce(&mut Writer<'_, '_>) -> Result<(), E>,
    ) -> Result<Vec<u8>, E> {
        let mut out = Vec::with_capacity(128);
        Self::append(&mut out, depth, write).map(|()| out)
    }

    /// As [`Writer::collect`], at the end of `out`.
    #[inline]
    pub(crate) fn append<E: From<Overflow>>(
        out: &mut Vec<u8>,
        depth: u16,
        write: impl FnOnce(&mut Writer<'_, '_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut failure = None;
        let finished = VecSink::run(out, |sink| {
            let mut writer = Writer {
                sink,
                depth,
                run_of: 0,
                run_start: 0,
            };
            failure = write(&mut writer).err();
            failure.as_ref().map_or(writer.end_run(), |_| Err(Stop))
        });
        match (failure, finished) {
            (Some(error), _) => Err(error),
            (None, Err(_)) => Err(Overflow::Size.into()),
            (None, Ok(())) => Ok(()),
        }
    }

    /// About how many bytes have been written.
    #[cfg(feature = "json")]
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.sink.len()
    }

    /// How many levels may still lie below the message that is being written.
    #[cfg(feature = "_registry")]
    pub(crate) fn depth(&self) -> u16 {
        self.depth
    }

    #[inline(always)]
    pub(crate) fn end_run(&mut self) -> Result<(), Stop> {
        match core::mem::take(&mut self.run_of) {
            0 => Ok(()),
            _ => self.sink.close(self.run_start),
        }
    }

    #[inline(always)]
    fn join_run(&mut self, number: u32) -> Result<(), Stop> {
        if self.run_of != number {
            self.end_run()?;
            (self.run_of, self.run_start) = (number, self.sink.open(number)?);
        }
        Ok(())
    }

    /// Writes a number, a bool or an enum, given as its bits on the wire. In a list it is one element.
    #[inline]
    pub(crate) fn number(&mut self, target: Target<'_>, bits: u64) -> Result<(), Overflow> {
        let field = target.field;
        if field.packed {
            self.join_run(field.number)?;
            self.sink.element(field.ty.wire_type(), bits)?;
        } else if bits != 0 || target.keeps_zero() {
            self.end_run()?;
            self.sink.number(field.number, field.ty.wire_type(), bits)?;
        }
        Ok(())
    }

    /// Adds the elements of a well-formed run to a packed list.
    pub(crate) fn run(&mut self, target: Target<'_>, run: &[u8]) -> Result<(), Overflow> {
        if !run.is_empty() {
            self.join_run(target.field.number)?;
            self.sink.bytes(run)?;
        }
        Ok(())
    }

    /// Writes a string or bytes.
    #[inline]
    pub(crate) fn bytes(&mut self, target: Target<'_>, bytes: &[u8]) -> Result<(), Overflow> {
        if !bytes.is_empty() || target.keeps_zero() {
            self.end_run()?;
            self.sink.payload(target.field.number, bytes)?;
        }
        Ok(())
    }

    /// Writes a value that has the field's type, or one element of a list. A message is copied.
    pub(crate) fn value(&mut self, target: Target<'_>, value: Value<'_, '_>) -> Result<(), Error> {
        match value {
            Value::Str(text) => Ok(self.bytes(target, text.as_bytes())?),
            Value::Bytes(bytes) => Ok(self.bytes(target, bytes)?),
            Value::Message(node) => self.message(target, |writer| writer.copy(node)),
            number => Ok(self.number(target, bits_of(target.field.ty, number))?),
        }
    }

    /// Copies all the fields of a message.
    pub(crate) fn copy(&mut self, node: Node<'_, '_>) -> Result<(), Error> {
        // Each fragment must be well formed on its own. Otherwise copying could hide a fault: `08` and
        // `01` are both malformed, but joined they read as a field.
        node.each(|_, _, _| Ok(()))?;
        let mut fragments = node.source.fragments();
        Ok(fragments.try_for_each(|span| self.encoded(span.of(node.source.buffer)))?)
    }

    /// Copies whole fields, with their tags.
    pub(crate) fn encoded(&mut self, fields: &[u8]) -> Result<(), Overflow> {
        self.end_run()?;
        Ok(self.sink.bytes(fields)?)
    }

    /// Writes a message, a group or an entry of a map, whose fields `write` writes.
    #[inline]
    pub(crate) fn message<E: From<Overflow>>(
        &mut self,
        target: Target<'_>,
        write: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let opened = self.open(target)?;
        write(self)?;
        Ok(self.close(opened)?)
    }

    #[inline]
    pub(crate) fn open(&mut self, target: Target<'_>) -> Result<Opened, Overflow> {
        self.depth = self.depth.checked_sub(1).ok_or(Overflow::Depth)?;
        self.end_run()?;
        let number = target.field.number;
        Ok(if target.field.ty == Type::Group {
            self.sink.varint(wire::tag(number, START_GROUP).into())?;
            Opened::Group(number)
        } else if target.message_type.table.layout == Layout::MessageSet {
            Opened::Item(item::open(number, self.sink)?)
        } else {
            Opened::Message(self.sink.open(number)?)
        })
    }

    #[inline]
    pub(crate) fn close(&mut self, opened: Opened) -> Result<(), Overflow> {
        self.depth += 1;
        self.end_run()?;
        match opened {
            Opened::Message(start) => self.sink.close(start)?,
            Opened::Group(number) => self.sink.varint(wire::tag(number, END_GROUP).into())?,
            Opened::Item(start) => item::close(start, self.sink)?,
        }
        Ok(())
    }

    /// Collects the message that `write` writes, as the payload of an `Any` at this level.
    #[cfg(feature = "json")]
    pub(crate) fn payload<E: From<Overflow>>(
        &self,
        write: impl FnOnce(&mut Writer<'_, '_>) -> Result<(), E>,
    ) -> Result<Vec<u8>, E> {
        Writer::collect(self.depth.checked_sub(1).ok_or(Overflow::Depth)?, write)
    }
}

/// What it takes to end a message: where its fields start, or the number for its end tag.
pub(crate) enum Opened {
    Message(usize),
    Group(u32),
    Item(usize),
}

/// The bits on the wire of a number that has the type `ty`.
pub(crate) fn bits_of(ty: Type, number: Value<'_, '_>) -> u64 {
    match number {
        Value::F32(number) => number.to_bits().into(),
        Value::F64(number) => number.to_bits(),
        Value::Bool(truth) => truth.into(),
        integer => (integer.integer())
            .and_then(|number| integer_bits(ty, number))
            .unwrap_or_default(),
    }
}
