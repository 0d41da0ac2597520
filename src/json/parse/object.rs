//! Writing a message: matching the keys of an object to its fields.

use super::json::Json;
use super::parser::{Member, Parser};
use crate::convert::Quoted;
use crate::convert::{Target, Writer};
use crate::index::SlotId;
use crate::json::error::{Error, Result};
use crate::json::special::Special;
use crate::json::types::require_names;
use crate::schema::{Field, Label, MessageRef};

impl<'s, 't> Parser<'s, 't> {
    /// Writes the fields of a message.
    pub(super) fn message(
        &mut self,
        writer: &mut Writer<'_, '_>,
        message_type: MessageRef<'s>,
        json: Json<'t>,
    ) -> Result<()> {
        match Special::of(message_type) {
            Some(special) => self.special(writer, message_type, special, json),
            None => self.object(writer, message_type, json.members()?),
        }
    }

    pub(super) fn object(
        &mut self,
        writer: &mut Writer<'_, '_>,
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
            if target.field.slot.is_oneof() {
                self.choose(oneofs, target.field.slot, key)?;
            }
            self.field(writer, target, json)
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
        require_names(message_type)?;
        let (base, mut guess) = (self.members.len(), 0);
        let most = base + message_type.fields().len();
        for (key, json) in members {
            // One member more than there are fields is enough to find one that is repeated.
            if self.members.len() > most {
                break;
            }
            if let Some(position) = self.names.field(message_type, key, guess) {
                self.members
                    .push((key, Target::at(message_type, position), json));
                guess = position + 1;
            } else if !self.options.skips_unknown() {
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
    fn choose(&mut self, base: usize, slot: SlotId, key: &'t str) -> Result<()> {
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
pub(super) fn unknown_key(message_type: MessageRef<'_>, key: &str) -> Error {
    Error::data(format_args!(
        "expected a field of {}, found the key {}",
        message_type.name(),
        Quoted(key)
    ))
}
