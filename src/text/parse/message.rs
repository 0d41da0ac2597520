//! Reading the fields of a message, and checking that they fit together.

use alloc::vec::Vec;
use core::mem;

use super::name::Named;
use super::parser::Parser;
use crate::encode::writer::{Overflow, Target, Writer};
use crate::format::require_names;
use crate::index::Slot;
use crate::schema::{Field, Label, Layout, MessageRef};
use crate::table::Node;
use crate::table::rewrite::{self, Entries};
use crate::text::error::{Error, ErrorKind, Result};

impl<'s> Parser<'s, '_> {
    /// The bytes of a message that stands alone: the outermost, or the one in an `Any`.
    pub(super) fn whole(
        &mut self,
        message_type: MessageRef<'s>,
        depth: u16,
        close: Option<u8>,
    ) -> Result<Vec<u8>> {
        let around = mem::replace(&mut self.is_ordered, true);
        let bytes = Writer::collect(depth, |writer| self.message(writer, message_type, close))?;
        if mem::replace(&mut self.is_ordered, around) {
            return Ok(bytes);
        }
        Ok(rewrite::sorted(
            message_type,
            &bytes,
            depth,
            Entries::InWireOrder,
        )?)
    }

    /// Reads fields up to the bracket `close`, or else to the end of the text.
    pub(super) fn message(
        &mut self,
        writer: &mut Writer<'_, '_>,
        message_type: MessageRef<'s>,
        close: Option<u8>,
    ) -> Result<()> {
        require_names(message_type, "text")?;
        let (base, mut last) = (self.slots.len(), 0);
        self.slots
            .resize(base + message_type.table.slots as usize, Slot::EMPTY);
        while self.scanner.peek() != close {
            let start = self.scanner.pos;
            match self.name(message_type, last, close)? {
                Named::Field(position) => {
                    self.is_ordered &= mem::replace(&mut last, position) <= position;
                    let target = Target::at(message_type, position);
                    if self.field(writer, target)? {
                        self.mark(base, target)
                            .map_err(|error| error.at_byte(start))?;
                    }
                }
                Named::Type(inner, url) => {
                    self.any(writer, base, (message_type, inner), &url)
                        .map_err(|error| error.at_byte(start))?;
                }
                Named::Skipped => self.scanner.skip_values(writer.depth())?,
            }
            self.scanner.end_field();
        }
        if message_type.required() > 0 || message_type.table.layout == Layout::MapEntry {
            self.complete(writer, base, message_type)?;
        }
        self.slots.truncate(base);
        if let Some(close) = close {
            self.scanner.eat(close);
        }
        Ok(())
    }

    /// Notes that a field of the message whose index starts at `base` is set.
    #[inline]
    fn mark(&mut self, base: usize, target: Target<'s>) -> Result<()> {
        let (index, field) = (&mut self.slots[base..], target.field);
        if field.label.is_list() {
            return Ok(());
        }
        let earlier = match field.slot.is_oneof() {
            true => field.slot.member(index),
            false => u32::from(field.slot.is_present(index, field.number)) * field.number,
        };
        if !mem::take(&mut self.is_absent) {
            field.slot.mark_present(index, field.number);
        }
        if earlier == 0 {
            Ok(())
        } else {
            Err(second_value(target, earlier))
        }
    }

    /// Reads the message in an expanded `Any`, and writes both of its fields.
    #[inline(never)]
    fn any(
        &mut self,
        writer: &mut Writer<'_, '_>,
        base: usize,
        (any, inner): (MessageRef<'s>, MessageRef<'s>),
        url: &str,
    ) -> Result<()> {
        let (url_field, value_field) = (Target::at(any, 0), Target::at(any, 1));
        self.mark(base, url_field)?;
        self.mark(base, value_field)?;
        self.scanner.eat(b':');
        let Some(close) = self.scanner.open_message() else {
            return Err(self
                .scanner
                .expected(ErrorKind::Syntax, "a message in `{ }`"));
        };
        let depth = writer.depth().checked_sub(1).ok_or(Overflow::Depth)?;
        let payload = self.whole(inner, depth, Some(close))?;
        writer.bytes(url_field, url.as_bytes())?;
        Ok(writer.bytes(value_field, &payload)?)
    }

    /// At the end of a message: refuses an absent required field, and writes the zero that an absent
    /// key or value of a map stands for.
    #[inline(never)]
    fn complete(
        &mut self,
        writer: &mut Writer<'_, '_>,
        base: usize,
        message_type: MessageRef<'s>,
    ) -> Result<()> {
        let is_required = |field: &&Field<'_>| field.label == Label::Required;
        let missing = |field: &Field<'_>| {
            let (message, name) = (field.names.message, field.names.field);
            (self.scanner).expected(
                ErrorKind::Data,
                format_args!("the required field {name} of {message}"),
            )
        };
        let fields = message_type.fields().iter();
        for field in fields.filter(|field| Node::slot(&self.slots[base..], field).is_none()) {
            let target = Target {
                message_type,
                field,
            };
            if is_required(&field) {
                return Err(missing(field));
            } else if message_type.table.layout != Layout::MapEntry {
                continue;
            }
            self.is_ordered &= field.number > 1;
            if let Some(field) = target.inner().fields().iter().find(is_required) {
                return Err(missing(field));
            } else if field.ty.is_message() {
                writer.message(target, |_| Ok::<_, Overflow>(()))?;
            } else if field.ty.is_number() {
                writer.number(target, 0)?;
            } else {
                writer.bytes(target, &[])?;
            }
        }
        Ok(())
    }
}

/// The error for setting a field when the one with the number `earlier` has taken its place.
#[cold]
fn second_value(target: Target<'_>, earlier: u32) -> Error {
    let name = target.field.names.field;
    let rival = target
        .message_type
        .position(earlier)
        .filter(|_| earlier != target.field.number);
    match rival.map(|at| target.message_type.field_name(at)) {
        Some(rival) => Error::new(
            ErrorKind::Data,
            format_args!("expected one member of a oneof, found {rival} and {name}"),
        ),
        None => Error::new(
            ErrorKind::Data,
            format_args!("expected {name} only once, since it is not repeated"),
        ),
    }
}
