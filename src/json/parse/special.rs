//! Reading the well-known types.

use core::str::FromStr;

use super::json::Json;
use super::object::unknown_key;
use super::parser::Parser;
use super::tape::Token;
use crate::convert::{Target, Writer};
use crate::json::error::{Error, Result};
use crate::json::field_mask;
use crate::json::special::Special;
use crate::json::types::resolve;
use crate::schema::MessageRef;
use crate::well_known::{Duration, ParseTimeError, Timestamp};

const FIELD_MASK: &str = "paths in lowerCamelCase like \"user.displayName,photo\"";

impl<'s, 't> Parser<'s, 't> {
    #[inline(never)]
    pub(super) fn special(
        &mut self,
        writer: &mut Writer<'_, '_>,
        message_type: MessageRef<'s>,
        special: Special,
        json: Json<'t>,
    ) -> Result<()> {
        match special {
            Special::Any => self.any(writer, message_type, json),
            Special::Transparent => self.field(writer, Target::at(message_type, 0), json),
            Special::Value => {
                let position = match json.token {
                    Token::Null => return Ok(writer.number(Target::at(message_type, 0), 0)?),
                    Token::Signed(_) | Token::Unsigned(_) | Token::Double(_) => 1,
                    Token::Str(_) => 2,
                    Token::Bool(_) => 3,
                    Token::Object(_) => 4,
                    Token::Array(_) => 5,
                };
                self.field(writer, Target::at(message_type, position), json)
            }
            Special::Timestamp => {
                let Timestamp { seconds, nanos } = time(json)?;
                write_time(writer, message_type, seconds, nanos)
            }
            Special::Duration => {
                let Duration { seconds, nanos } = time(json)?;
                write_time(writer, message_type, seconds, nanos)
            }
            Special::FieldMask => {
                let refuse = || json.instead_of(FIELD_MASK);
                let text = json.as_str().ok_or_else(refuse)?;
                for path in text.split(',').filter(|_| !text.is_empty()) {
                    let path = field_mask::parse(path).ok_or_else(refuse)?;
                    writer.bytes(Target::at(message_type, 0), path.as_bytes())?;
                }
                Ok(())
            }
        }
    }

    #[inline(never)]
    fn any(
        &mut self,
        writer: &mut Writer<'_, '_>,
        any: MessageRef<'s>,
        json: Json<'t>,
    ) -> Result<()> {
        if json.members()?.next().is_none() {
            return Ok(());
        }
        let type_url = only(json, "@type")?;
        let type_url = type_url
            .as_str()
            .ok_or_else(|| type_url.instead_of("a type URL").within("@type"))?;
        if let (true, Ok(value), 2) = (
            self.options.opaque_any,
            only(json, "@value"),
            json.members()?.count(),
        ) {
            writer.bytes(Target::at(any, 0), type_url.as_bytes())?;
            return (self.value(writer, Target::at(any, 1), value))
                .map_err(|error| error.within("@value"));
        }
        let message_type = resolve(any, type_url)?;
        let mut others = json.members()?.filter(|member| member.0 != "@type");
        let payload = writer.payload(|writer| {
            let Some(special) = Special::of(message_type) else {
                return self.object(writer, message_type, others);
            };
            match others.find(|member| member.0 != "value") {
                Some((key, _)) if !self.options.skips_unknown() => Err(unknown_key(any, key)),
                _ => self
                    .special(writer, message_type, special, only(json, "value")?)
                    .map_err(|error| error.within("value")),
            }
        })?;
        writer.bytes(Target::at(any, 0), type_url.as_bytes())?;
        Ok(writer.bytes(Target::at(any, 1), &payload)?)
    }
}

/// A timestamp or a duration. What is no string is refused as the empty string is.
fn time<T: FromStr<Err = ParseTimeError>>(json: Json<'_>) -> Result<T> {
    T::from_str(json.as_str().unwrap_or_default()).map_err(|error| json.instead_of(error.expected))
}

/// Writes the two fields of a timestamp or a duration.
fn write_time(
    writer: &mut Writer<'_, '_>,
    of: MessageRef<'_>,
    seconds: i64,
    nanos: i32,
) -> Result<()> {
    writer.number(Target::at(of, 0), seconds as u64)?;
    Ok(writer.number(Target::at(of, 1), i64::from(nanos) as u64)?)
}

/// The value of a key that an `Any` must have exactly once.
fn only<'t>(any: Json<'t>, key: &str) -> Result<Json<'t>> {
    let mut found = any.members()?.filter(|member| member.0 == key);
    match (found.next(), found.next()) {
        (Some((_, json)), None) => Ok(json),
        _ => Err(Error::data(format_args!(
            "expected the key \"{key}\" once in this Any"
        ))),
    }
}
