//! Reading the well-known types.

use core::str::FromStr;

use super::json::Json;
use super::object::unknown_key;
use super::parser::{Parser, encode};
use super::tape::Token;
use super::target::Target;
use crate::Encode;
use crate::encode::{Sink, VecSink};
use crate::json::error::{Error, Result};
use crate::json::field_mask;
use crate::json::special::Special;
use crate::schema::MessageRef;
use crate::well_known::{Duration, ParseTimeError, Timestamp};

const FIELD_MASK: &str = "paths in lowerCamelCase like \"user.displayName,photo\"";

impl<'s, 't> Parser<'s, 't> {
    #[inline(never)]
    pub(super) fn special(
        &mut self,
        sink: &mut VecSink,
        message_type: MessageRef<'s>,
        special: Special,
        json: Json<'t>,
    ) -> Result<()> {
        match special {
            Special::Any => self.any(sink, message_type, json),
            Special::Transparent => self.field(sink, Target::at(message_type, 0), json),
            Special::Value => {
                let position = match json.token {
                    Token::Null => return Ok(sink.number(1, crate::wire::VARINT, 0)?),
                    Token::Signed(_) | Token::Unsigned(_) | Token::Double(_) => 1,
                    Token::Str(_) => 2,
                    Token::Bool(_) => 3,
                    Token::Object(_) => 4,
                    Token::Array(_) => 5,
                };
                self.field(sink, Target::at(message_type, position), json)
            }
            Special::Timestamp => Ok(time::<Timestamp>(json)?.__visit(sink)?),
            Special::Duration => Ok(time::<Duration>(json)?.__visit(sink)?),
            Special::FieldMask => {
                let refuse = || json.instead_of(FIELD_MASK);
                let text = json.as_str().ok_or_else(refuse)?;
                for path in text.split(',').filter(|_| !text.is_empty()) {
                    sink.payload(1, field_mask::parse(path).ok_or_else(refuse)?.as_bytes())?;
                }
                Ok(())
            }
        }
    }

    #[inline(never)]
    fn any(&mut self, sink: &mut VecSink, any: MessageRef<'s>, json: Json<'t>) -> Result<()> {
        if json.members()?.next().is_none() {
            return Ok(());
        }
        let type_url = only(json, "@type")?;
        let type_url = type_url
            .as_str()
            .ok_or_else(|| type_url.instead_of("a type URL").within("@type"))?;
        let message_type = self.scope.resolve(type_url)?;
        let mut others = json.members()?.filter(|member| member.0 != "@type");
        // An empty payload is left out, which is known only once it is written.
        let payload = encode(|sink| {
            self.below(|this| {
                let Some(special) = Special::of(message_type) else {
                    return this.object(sink, message_type, others);
                };
                match others.find(|member| member.0 != "value") {
                    Some((key, _)) if !this.scope.options.ignore_unknown => {
                        Err(unknown_key(any, key))
                    }
                    _ => this
                        .special(sink, message_type, special, only(json, "value")?)
                        .map_err(|error| error.within("value")),
                }
            })
        })?;
        sink.payload(1, type_url.as_bytes())?;
        if !payload.is_empty() {
            sink.payload(2, &payload)?;
        }
        Ok(())
    }
}

/// A timestamp or a duration. What is no string is refused as the empty string is.
fn time<T: FromStr<Err = ParseTimeError>>(json: Json<'_>) -> Result<T> {
    T::from_str(json.as_str().unwrap_or_default()).map_err(|error| json.instead_of(error.expected))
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
