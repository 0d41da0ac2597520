//! Reading the fields of a message: matching their names, and checking that they fit together.

use alloc::vec::Vec;
use core::fmt::Display;
use core::mem;

use super::scanner::Scanner;
use crate::Limits;
use crate::convert::{Names, Overflow, Target, Writer, find_type, flatten};
use crate::dynamic::Node;
use crate::index::Slot;
use crate::schema::{Field, Label, Layout, MessageRef};
use crate::source::Source;
use crate::text::error::{Error, ErrorKind, Result};
use crate::text::names;
use crate::text::options::Options;

pub(super) struct Parser<'s, 't> {
    pub(super) options: &'s Options,
    pub(super) scanner: Scanner<'t>,
    names: Names<'s>,
    /// An index for each open message, of which only the marks of presence are used.
    slots: Vec<Slot>,
    /// Whether all fields so far came in number order.
    is_ordered: bool,
    /// Whether the value that was just read leaves its field as if it had not been given.
    pub(super) is_absent: bool,
    /// Room for a string with escapes.
    pub(super) scratch: Vec<u8>,
}

/// What a name in a message stands for.
enum Named<'s> {
    /// The field at this position.
    Field(usize),
    /// The type in an expanded `Any`, and its URL.
    Type(MessageRef<'s>, alloc::string::String),
    /// Nothing: its values are passed over.
    Skipped,
}

impl<'s, 't> Parser<'s, 't> {
    pub(super) fn new(options: &'s Options, text: &'t str) -> Self {
        Self {
            options,
            scanner: Scanner::new(text),
            names: Names::new(true),
            slots: Vec::new(),
            is_ordered: true,
            is_absent: false,
            scratch: Vec::new(),
        }
    }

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
        let source = Source::root(&bytes, Limits::new().with_max_depth(depth))?;
        Ok(flatten(Node::new(message_type, source))?)
    }

    /// Reads fields up to the bracket `close`, or else to the end of the text.
    pub(super) fn message(
        &mut self,
        writer: &mut Writer<'_, '_>,
        message_type: MessageRef<'s>,
        close: Option<u8>,
    ) -> Result<()> {
        names::require_names(message_type)?;
        let (base, mut last) = (self.slots.len(), 0);
        self.slots.resize(base + message_type.slots(), Slot::EMPTY);
        while self.scanner.peek() != close {
            let start = self.scanner.pos;
            match self.name(message_type, last, close)? {
                Named::Field(position) => {
                    self.is_ordered &= mem::replace(&mut last, position) <= position;
                    let target = Target::at(message_type, position);
                    if self.field(writer, target)? {
                        self.mark(base, target).map_err(|error| error.at(start))?;
                    }
                }
                Named::Type(inner, url) => {
                    self.any(writer, base, (message_type, inner), &url)
                        .map_err(|error| error.at(start))?;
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

    /// Takes the name of a field. It is mostly the one at `last` again, or the one after that.
    #[inline]
    fn name(
        &mut self,
        message_type: MessageRef<'s>,
        last: usize,
        close: Option<u8>,
    ) -> Result<Named<'s>> {
        for (field, position) in message_type.fields().iter().zip(0..).skip(last).take(2) {
            if !field.is_extension() && self.scanner.eat_word(field.names.field) {
                return Ok(Named::Field(position));
            }
        }
        let start = self.scanner;
        let name = self.scanner.identifier();
        let position = name.and_then(|name| self.position(message_type, name));
        match position {
            Some(position) => Ok(Named::Field(position)),
            None => self.unusual_name(message_type, start, name, close),
        }
    }

    /// The field with this name in the schema. Its name in JSON does not count.
    fn position(&mut self, message_type: MessageRef<'s>, name: &str) -> Option<usize> {
        let position = self.names.field(message_type, name, usize::MAX)?;
        (message_type.field_name(position) == name).then_some(position)
    }

    /// Takes a name in brackets or a number, or finds what else the `word` at `start` may be.
    #[inline(never)]
    fn unusual_name(
        &mut self,
        message_type: MessageRef<'s>,
        start: Scanner<'t>,
        word: Option<&str>,
        close: Option<u8>,
    ) -> Result<Named<'s>> {
        let (owner, is_lenient) = (message_type.name(), self.options.ignore_unknown);
        let refuse = |problem: &dyn Display| match is_lenient {
            true => Ok(Named::Skipped),
            false => Err(Error::new(ErrorKind::Data, problem).at(start.pos)),
        };
        if let Some(word) = word {
            let group = self.position(message_type, &word.to_ascii_lowercase());
            let group =
                group.filter(|&at| names::of_group(Target::at(message_type, at)) == Some(word));
            return match (group, self.names.field(message_type, word, usize::MAX)) {
                (Some(position), _) => Ok(Named::Field(position)),
                _ if message_type.table.reserved.contains(&word) => Ok(Named::Skipped),
                (_, Some(position)) => refuse(&format_args!(
                    "expected `{}`, found its name in JSON",
                    message_type.field_name(position)
                )),
                _ => refuse(&format_args!(
                    "expected a field of {owner}, found `{word:.120}`"
                )),
            };
        }
        if let Some((_, number)) = self.scanner.number()? {
            return refuse(&format_args!(
                "expected a field of {owner}, found the number {number:.120}: the text of an unknown field does not tell its type"
            ));
        }
        let Some(name) = self.scanner.bracketed()? else {
            return Err(start.expected_field(close));
        };
        let inside = &name[1..name.len() - 1];
        if names::is_any(message_type) {
            return expanded(message_type, inside).map_err(|error| error.at(start.pos));
        }
        let is_item = |&at: &usize| names::of_item(Target::at(message_type, at)) == Some(inside);
        let position = self.position(message_type, &name);
        match position.or_else(|| (0..message_type.fields().len()).find(is_item)) {
            Some(position) => Ok(Named::Field(position)),
            None => refuse(&format_args!(
                "expected an extension of {owner}, found `{name:.120}`"
            )),
        }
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

/// The type that a URL in the brackets of an expanded `Any` names.
fn expanded<'s>(any: MessageRef<'s>, url: &str) -> Result<Named<'s>> {
    let Some(name) = names::type_in(url) else {
        let problem = alloc::format!(
            "expected a type URL like `type.googleapis.com/pkg.Name`, found `{url:.120}`"
        );
        return Err(Error::new(ErrorKind::Syntax, problem));
    };
    let unknown = || {
        Error::new(
            ErrorKind::UnknownType,
            format_args!("unknown type `{name:.120}` in an Any"),
        )
    };
    Ok(Named::Type(
        find_type(any.registry, name).ok_or_else(unknown)?,
        url.into(),
    ))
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
