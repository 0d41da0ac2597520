//! Writing one field: a value or a list.

use super::json::Json;
use super::parser::Parser;
use super::scalar;
use super::target::Target;
use crate::encode::{Sink, VecSink};
use crate::json::error::Result;
use crate::json::special::{Special, is_enum, is_null_enum};
use crate::schema::{Label, Type};
use crate::wire::{self, END_GROUP, START_GROUP};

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
    pub(super) fn is_ignored(&self, target: Target<'s>, json: Json<'t>) -> bool {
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
    pub(super) fn value(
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
}
