//! Writing one field: a value or a list.

use super::json::Json;
use super::parser::Parser;
use super::scalar;
use crate::convert::{Target, Writer};
use crate::json::error::Result;
use crate::json::special::{Special, is_null_enum};
use crate::schema::{Label, Type};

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
        self.options.skips_unknown()
            && target.field.ty.is_enum()
            && target.bits(json).is_none()
            && (json.as_str().is_some() || scalar::bits(Type::Int32, json.token).is_some())
    }

    /// Writes all that a field holds.
    #[inline]
    pub(super) fn field(
        &mut self,
        writer: &mut Writer<'_, '_>,
        target: Target<'s>,
        json: Json<'t>,
    ) -> Result<()> {
        match target.field.label {
            Label::Repeated => self.list(writer, target, json),
            Label::Map => self.map(writer, target, json),
            _ => self.value(writer, target, json),
        }
    }

    /// Writes one value.
    pub(super) fn value(
        &mut self,
        writer: &mut Writer<'_, '_>,
        target: Target<'s>,
        json: Json<'t>,
    ) -> Result<()> {
        let refuse = || target.refuse(json);
        match target.field.ty {
            Type::Message | Type::Group => {
                writer.message(target, |writer| self.message(writer, target.inner(), json))?;
            }
            Type::String | Type::Text => {
                writer.bytes(target, json.as_str().ok_or_else(refuse)?.as_bytes())?;
            }
            Type::Bytes if self.options.is_hex(target.field) => {
                let decoded = json
                    .as_str()
                    .and_then(|text| scalar::hex(text, &mut self.scratch));
                decoded.ok_or_else(|| json.instead_of("an id in pairs of hex digits"))?;
                writer.bytes(target, &self.scratch)?;
            }
            Type::Bytes => {
                let decoded = json
                    .as_str()
                    .and_then(|text| scalar::base64(text, &mut self.scratch));
                decoded.ok_or_else(refuse)?;
                writer.bytes(target, &self.scratch)?;
            }
            _ => writer.number(target, target.bits(json).ok_or_else(refuse)?)?,
        }
        Ok(())
    }

    fn list(
        &mut self,
        writer: &mut Writer<'_, '_>,
        target: Target<'s>,
        json: Json<'t>,
    ) -> Result<()> {
        for (count, element) in json.elements()?.enumerate() {
            if !self.is_ignored(target, element) {
                self.value(writer, target, element)
                    .map_err(|error| error.at(count))?;
            }
        }
        Ok(())
    }
}
