//! From JSON to wire bytes.
//!
//! serde_json records the text on a tape. Each object's keys are then matched to fields, sorted by
//! number and written, so the bytes are those that encoding the owned message would give.

mod field;
mod names;
mod scalar;
mod special;
mod tape;

use alloc::vec::Vec;

use self::names::Names;
use self::tape::{Json, Token};
use super::error::Quoted;
use super::key::Key;
use super::scope::Scope;
use super::special::Special;
use super::{Error, ErrorKind, Result};
use crate::encode::{Stop, VecSink};
use crate::schema::{Field, Label, MessageRef};

impl<'s> Scope<'s> {
    /// The wire bytes of a message that is given as text.
    pub(crate) fn parse_str(self, message_type: MessageRef<'s>, json: &str) -> Result<Vec<u8>> {
        let mut reader =
            serde_json::Deserializer::from_str(json.strip_prefix('\u{feff}').unwrap_or(json));
        // The tape has a limit of its own, which follows ours.
        reader.disable_recursion_limit();
        let tape = tape::record(&mut reader, self.options.limits)?;
        reader
            .end()
            .map_err(|error| Error::new(ErrorKind::Syntax, error))?;
        self.parse(message_type, &tape)
    }

    /// The wire bytes of a message that is given in the dictionary form.
    pub(crate) fn parse_value(
        self,
        message_type: MessageRef<'s>,
        json: &serde_json::Value,
    ) -> Result<Vec<u8>> {
        self.parse(message_type, &tape::record(json, self.options.limits)?)
    }

    fn parse(self, message_type: MessageRef<'s>, tape: &[Token<'_>]) -> Result<Vec<u8>> {
        let mut parser = Parser {
            scope: self,
            names: Names::new(self.options.proto_names),
            depth: self.options.limits.max_depth(),
            members: Vec::new(),
            oneofs: Vec::new(),
            entries: Vec::new(),
            scratch: Vec::new(),
        };
        encode(|sink| {
            Json::each(tape).try_for_each(|root| parser.message(sink, message_type, root))
        })
    }
}

/// Collects the message that `write` writes.
fn encode(write: impl FnOnce(&mut VecSink) -> Result<()>) -> Result<Vec<u8>> {
    let (mut out, mut failure) = (Vec::with_capacity(128), None);
    let finished = VecSink::run(&mut out, |sink| {
        failure = write(sink).err();
        failure.as_ref().map_or(Ok(()), |_| Err(Stop))
    });
    failure.map_or(finished.map_err(Error::from), Err)?;
    Ok(out)
}

/// A `VecSink` stops by itself for only one reason.
#[doc(hidden)]
impl From<Stop> for Error {
    fn from(_: Stop) -> Self {
        crate::Error::new(crate::ErrorKind::TooLarge, crate::wire::MAX_LEN).into()
    }
}

/// A field, and the message or the struct of extensions that declares it.
#[derive(Clone, Copy)]
struct Target<'s> {
    message_type: MessageRef<'s>,
    field: &'s Field,
}

impl<'s> Target<'s> {
    fn at(message_type: MessageRef<'s>, position: usize) -> Self {
        let field = &message_type.fields()[position];
        Self {
            message_type,
            field,
        }
    }
}

/// A key of an object, its field and its value.
type Member<'s, 't> = (&'t str, Target<'s>, Json<'t>);

/// Its lists are stacks, which the open levels share.
struct Parser<'s, 't> {
    scope: Scope<'s>,
    names: Names<'s>,
    /// How many levels may still lie below the message that is being written.
    depth: u16,
    members: Vec<Member<'s, 't>>,
    /// The slot of each oneof that is set, and the key that set it.
    oneofs: Vec<(u32, &'t str)>,
    /// The entries of maps: the key, its wire bits if it is no string, and the value.
    entries: Vec<(Key<'t>, u64, Json<'t>)>,
    /// Room for decoded base64.
    scratch: Vec<u8>,
}

impl<'s, 't> Parser<'s, 't> {
    /// Writes the fields of a message.
    fn message(
        &mut self,
        sink: &mut VecSink,
        message_type: MessageRef<'s>,
        json: Json<'t>,
    ) -> Result<()> {
        match Special::of(message_type) {
            Some(special) => self.special(sink, message_type, special, json),
            None => self.object(sink, message_type, json.members()?),
        }
    }

    /// Runs `write` one level further down.
    #[inline]
    fn below<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth = self.depth.checked_sub(1).ok_or_else(Error::too_deep)?;
        let written = write(self);
        self.depth += 1;
        written
    }

    fn object(
        &mut self,
        sink: &mut VecSink,
        message_type: MessageRef<'s>,
        members: impl Iterator<Item = (&'t str, Json<'t>)>,
    ) -> Result<()> {
        let (base, oneofs) = (self.members.len(), self.oneofs.len());
        self.gather(message_type, members)?;
        let mut required = 0;
        for at in base..self.members.len() {
            let (key, target, json) = self.members[at];
            if !self.is_set(target, json) {
                continue;
            }
            if target.field.in_oneof {
                self.choose(oneofs, target.field.slot, key)?;
            }
            self.field(sink, target, json)
                .map_err(|error| error.within(key))?;
            required += u32::from(target.field.label == Label::Required);
        }
        if required < message_type.required() {
            return Err(self.missing(message_type, base));
        }
        self.members.truncate(base);
        self.oneofs.truncate(oneofs);
        Ok(())
    }

    /// Puts the members of an object on the stack, in number order.
    fn gather(
        &mut self,
        message_type: MessageRef<'s>,
        members: impl Iterator<Item = (&'t str, Json<'t>)>,
    ) -> Result<()> {
        let extensions = self.scope.extensions(message_type)?;
        let (base, mut guess) = (self.members.len(), 0);
        for (key, json) in members {
            if let Some(position) = self.names.field(message_type, key, guess) {
                self.members
                    .push((key, Target::at(message_type, position), json));
                guess = position + 1;
            } else if let Some((message_type, field)) = names::extension(extensions, key) {
                self.members.push((
                    key,
                    Target {
                        message_type,
                        field,
                    },
                    json,
                ));
            } else if !self.scope.options.ignore_unknown {
                return Err(unknown_key(message_type, key));
            }
        }
        let number = |member: &Member<'_, '_>| member.1.field.number;
        let members = &mut self.members[base..];
        members.sort_unstable_by_key(number);
        match members
            .windows(2)
            .find(|pair| number(&pair[0]) == number(&pair[1]))
        {
            Some(pair) => Err(Error::data("expected this field only once").within(pair[1].0)),
            None => Ok(()),
        }
    }

    /// Notes that `key` sets the oneof in `slot`. Those of this message start at `base`.
    fn choose(&mut self, base: usize, slot: u32, key: &'t str) -> Result<()> {
        if let Some((_, rival)) = self.oneofs[base..].iter().find(|oneof| oneof.0 == slot) {
            return Err(Error::data(format_args!(
                "expected one member of a oneof, found {} and {}",
                Quoted(rival),
                Quoted(key)
            )));
        }
        self.oneofs.push((slot, key));
        Ok(())
    }

    /// The error for the first required field that the members from `base` up do not set.
    #[cold]
    fn missing(&self, message_type: MessageRef<'s>, base: usize) -> Error {
        let is_absent = |field: &Field| {
            let sets = |&(_, target, json): &Member<'s, 't>| {
                target.field.number == field.number && self.is_set(target, json)
            };
            field.label == Label::Required && !self.members[base..].iter().any(sets)
        };
        let position = message_type.fields().iter().position(is_absent);
        Error::data(crate::ErrorKind::MissingRequired)
            .within(position.map_or("", |at| message_type.json_name(at)))
    }
}

#[cold]
fn unknown_key(message_type: MessageRef<'_>, key: &str) -> Error {
    Error::data(format_args!(
        "expected a field of {}, found the key {}",
        message_type.name(),
        Quoted(key)
    ))
}
