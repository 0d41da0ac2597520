//! Finding what the name before a value stands for.

use alloc::string::String;
use core::fmt::Display;

use super::parser::Parser;
use super::scanner::Scanner;
use crate::encode::writer::Target;
use crate::format::find_type;
use crate::schema::MessageRef;
use crate::text::error::{Error, ErrorKind, Result};
use crate::text::names;

/// Up to this many fields, comparing each name beats hashing.
const NARROW: usize = 24;

/// What a name in a message stands for.
pub(super) enum Named<'s> {
    /// The field at this position.
    Field(usize),
    /// The type in an expanded `Any`, and its URL.
    Type(MessageRef<'s>, String),
    /// Nothing: its values are passed over.
    Skipped,
}

impl<'s, 't> Parser<'s, 't> {
    /// Takes the name of a field. It is mostly the one at `last` again, or the one after that.
    #[inline]
    pub(super) fn name(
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
        let fields = message_type.fields();
        let mut names = fields.iter().map(|field| field.names.field);
        if fields.len() <= NARROW {
            return names.position(|known| known == name);
        }
        let positions = self.wide.entry(fields.as_ptr());
        positions
            .or_insert_with(|| names.zip(0..).collect())
            .get(name)
            .copied()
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
            false => Err(Error::new(ErrorKind::Data, problem).at_byte(start.pos)),
        };
        if let Some(word) = word {
            let group = self.position(message_type, &word.to_ascii_lowercase());
            let group =
                group.filter(|&at| names::of_group(Target::at(message_type, at)) == Some(word));
            if let Some(position) = group {
                return Ok(Named::Field(position));
            } else if is_lenient || message_type.table.reserved.contains(&word) {
                return Ok(Named::Skipped);
            }
            return match (message_type.fields().iter()).find(|field| field.json_name == word) {
                Some(field) => refuse(&format_args!(
                    "expected `{}`, found its name in JSON",
                    field.names.field
                )),
                None => refuse(&format_args!(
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
            return expanded(message_type, inside).map_err(|error| error.at_byte(start.pos));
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
