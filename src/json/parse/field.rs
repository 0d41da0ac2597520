//! Writing one field: a value, a list or a map.

use super::tape::Json;
use super::{Parser, Target, scalar};
use crate::encode::{Sink, VecSink};
use crate::json::error::Quoted;
use crate::json::key::Key;
use crate::json::special::{Special, is_enum, is_null_enum};
use crate::json::{Error, Result};
use crate::schema::{Label, MessageRef, Type};
use crate::wire::{self, END_GROUP, START_GROUP};

impl Target<'_> {
    /// The wire bits of a number, a bool or an enum.
    #[inline]
    fn bits(self, json: Json<'_>) -> Option<u64> {
        let Self {
            message_type,
            field,
        } = self;
        let plain = || scalar::bits(field.ty, json.token);
        if !is_enum(self.field) {
            return plain();
        }
        if json.is_null() {
            return is_null_enum(message_type, field).then_some(0);
        }
        let named = json
            .as_str()
            .and_then(|name| message_type.enum_of(field).number_of(name));
        (named.map(|number| i64::from(number) as u64))
            .or_else(|| plain().filter(|&bits| message_type.admits(field, bits)))
    }

    #[cold]
    fn refuse(self, json: Json<'_>) -> Error {
        if is_enum(self.field) {
            json.instead_of(format_args!(
                "a value of {}",
                self.message_type.enum_of(self.field).name()
            ))
        } else {
            json.instead_of(scalar::describe(self.field.ty))
        }
    }
}

impl<'s, 't> Parser<'s, 't> {
    /// Whether the value sets its field. `null` does only where it is a value of the field's type.
    #[inline]
    pub(super) fn is_set(&self, target: Target<'s>, json: Json<'t>) -> bool {
        let Target {
            message_type,
            field,
        } = target;
        if field.label.is_list() {
            !json.is_null()
        } else if json.is_null() {
            is_null_enum(message_type, field)
                || field.ty.is_message()
                    && Special::of(message_type.message_of(field)) == Some(Special::Value)
        } else {
            !self.is_ignored(target, json)
        }
    }

    /// Whether this is an enum value from a newer schema, and the options skip those.
    #[inline]
    fn is_ignored(&self, target: Target<'s>, json: Json<'t>) -> bool {
        self.scope.options.ignore_unknown
            && is_enum(target.field)
            && target.bits(json).is_none()
            && (json.as_str().is_some() || scalar::bits(Type::Int32, json.token).is_some())
    }

    /// Writes all that a field holds.
    #[inline]
    pub(super) fn field(
        &mut self,
        sink: &mut VecSink,
        target: Target<'s>,
        json: Json<'t>,
    ) -> Result<()> {
        match target.field.label {
            Label::Repeated => self.list(sink, target, json),
            Label::Map => self.map(sink, target, json),
            label => self.value(sink, target, json, label != Label::Implicit),
        }
    }

    /// Writes one value with its tag.
    fn value(
        &mut self,
        sink: &mut VecSink,
        target: Target<'s>,
        json: Json<'t>,
        keeps_zero: bool,
    ) -> Result<()> {
        let Target {
            message_type,
            field,
        } = target;
        let refuse = || target.refuse(json);
        let bytes = match field.ty {
            Type::Message => {
                let mark = sink.open(field.number)?;
                self.below(|this| this.message(sink, message_type.message_of(field), json))?;
                return Ok(sink.close(mark)?);
            }
            Type::Group => {
                sink.varint(wire::tag(field.number, START_GROUP).into())?;
                self.below(|this| this.message(sink, message_type.message_of(field), json))?;
                return Ok(sink.varint(wire::tag(field.number, END_GROUP).into())?);
            }
            Type::String | Type::Text => json.as_str().ok_or_else(refuse)?.as_bytes(),
            Type::Bytes => {
                let decoded = json
                    .as_str()
                    .and_then(|text| scalar::base64(text, &mut self.scratch));
                decoded.ok_or_else(refuse)?;
                &self.scratch
            }
            ty => {
                let bits = target.bits(json).ok_or_else(refuse)?;
                if keeps_zero || bits != 0 {
                    sink.number(field.number, ty.wire_type(), bits)?;
                }
                return Ok(());
            }
        };
        if keeps_zero || !bytes.is_empty() {
            sink.payload(field.number, bytes)?;
        }
        Ok(())
    }

    fn list(&mut self, sink: &mut VecSink, target: Target<'s>, json: Json<'t>) -> Result<()> {
        let field = target.field;
        let mut run = None;
        for (count, element) in json.elements()?.enumerate() {
            if self.is_ignored(target, element) {
                continue;
            }
            if !field.packed {
                self.value(sink, target, element, true)
                    .map_err(|error| error.at(count))?;
                continue;
            }
            let bits = target
                .bits(element)
                .ok_or_else(|| target.refuse(element).at(count))?;
            if run.is_none() {
                run = Some(sink.open(field.number)?);
            }
            sink.element(field.ty.wire_type(), bits)?;
        }
        Ok(run.map_or(Ok(()), |mark| sink.close(mark))?)
    }

    #[inline(never)]
    fn map(&mut self, sink: &mut VecSink, target: Target<'s>, json: Json<'t>) -> Result<()> {
        let entry = target.message_type.message_of(target.field);
        let [key_field, field] = entry.fields() else {
            return Err(no_entry(entry));
        };
        let value = Target {
            message_type: entry,
            field,
        };
        let base = self.entries.len();
        self.gather_entries(key_field.ty, json)?;
        for at in base..self.entries.len() {
            let (key, bits, json) = self.entries[at];
            if self.is_ignored(value, json) {
                continue;
            }
            let mark = sink.open(target.field.number)?;
            match key {
                Key::Str(text) => sink.payload(key_field.number, text.as_bytes())?,
                _ => sink.number(key_field.number, key_field.ty.wire_type(), bits)?,
            }
            self.below(|this| this.value(sink, value, json, true))
                .map_err(|error| error.at(key))?;
            sink.close(mark)?;
        }
        self.entries.truncate(base);
        Ok(())
    }

    /// Puts the entries of a map on the stack, in key order.
    fn gather_entries(&mut self, key_type: Type, json: Json<'t>) -> Result<()> {
        let base = self.entries.len();
        for (text, value) in json.members()? {
            let (key, bits) = key(key_type, text).ok_or_else(|| {
                Error::data(format_args!(
                    "expected {} as a key, found {}",
                    scalar::describe(key_type),
                    Quoted(text)
                ))
            })?;
            self.entries.push((key, bits, value));
        }
        let entries = &mut self.entries[base..];
        entries.sort_unstable_by_key(|entry| entry.0);
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(Error::data("expected this key only once").at(pair[0].0)),
            None => Ok(()),
        }
    }
}

/// The key of a map, and its wire bits unless it is a string.
fn key(ty: Type, text: &str) -> Option<(Key<'_>, u64)> {
    Some(match ty {
        Type::String | Type::Text => (Key::Str(text), 0),
        Type::Bool => text
            .parse()
            .map(|truth| (Key::Bool(truth), truth.into()))
            .ok()?,
        _ => {
            let number = scalar::quoted_integer(text)?;
            let key = u64::try_from(number).map_or(Key::Signed(number as i64), Key::Unsigned);
            (key, scalar::integer_bits(ty, number)?)
        }
    })
}

#[cold]
fn no_entry(entry: MessageRef<'_>) -> Error {
    Error::data(format_args!(
        "expected a key and a value in {}",
        entry.name()
    ))
}
